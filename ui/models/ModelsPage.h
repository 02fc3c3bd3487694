#pragma once

#include "core/evaluation/AnalysisData.h"
#include "core/operations/LatestJob.h"
#include "core/operations/RunQueue.h"
#include "ui/Page.h"

class QPushButton;
class QVBoxLayout;

namespace tickmark {

class ContentOrAdvice;
class IndicatorPicker;
class MethodList;
class ProtocolForm;

/// Target, indicators, methods and validation, with the warnings that they raise, and Run.
class ModelsPage : public Page
{
    Q_OBJECT

public:
    explicit ModelsPage(Shell& shell);

protected:
    void refresh() override;

private:
    QLayout* buildHeader();
    void showOffer(const std::vector<OfferedIndicator>& offered);
    [[nodiscard]] Result<RunBatch> batch() const;
    void checkAhead();
    void showOutlook(const Result<RunOutlook>& outlook);
    void storeChoices();
    void run(bool shufflesLabels);

    ContentOrAdvice* m_content;
    ProtocolForm* m_protocol;
    IndicatorPicker* m_indicators;
    MethodList* m_methods;
    QVBoxLayout* m_outlook;
    QPushButton* m_run;
    QPushButton* m_shuffled;

    AnalysisData m_analysis;
    std::vector<std::shared_ptr<const Method>> m_ownMethods;
    LatestJob m_job;
    Delay m_settling{this, 250}; ///< Runs from a change until it is stored and checked.
};

} // namespace tickmark
