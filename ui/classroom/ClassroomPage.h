#pragma once

#include "core/evaluation/AnalysisData.h"
#include "core/operations/LatestJob.h"
#include "ui/Page.h"

class QComboBox;
class QLabel;
class QTabWidget;

namespace tickmark {

class BlockView;
class ChartView;
class ContentOrAdvice;

/// Views that teach: a fit in motion, a decision boundary and, from its lesson only, the wrong way.
class ClassroomPage : public Page
{
    Q_OBJECT

public:
    explicit ClassroomPage(Shell& shell);

    void showWrongWay(bool isWanted);

protected:
    void refresh() override;

private:
    QWidget* buildBoundary();
    void listIndicators(const std::vector<OfferedIndicator>& offered);
    void drawBoundary();

    ContentOrAdvice* m_content;
    QTabWidget* m_tabs;
    QComboBox* m_method;
    QComboBox* m_across;
    QComboBox* m_up;
    QLabel* m_note;
    ChartView* m_boundary;
    BlockView* m_wrongWay = nullptr;

    AnalysisData m_analysis;
    LatestJob m_job;
    LatestJob m_wrongWayJob;
};

} // namespace tickmark
