#pragma once

#include "core/evaluation/Explanation.h"
#include "core/operations/LatestJob.h"
#include "ui/widgets/Widgets.h"

namespace tickmark {

class ChartView;
class Shell;

/// The waterfall of one company-year's score. A click on a bar opens that indicator's working.
class ExplanationView : public Card
{
    Q_OBJECT

public:
    enum class Place { CompanyPage, Elsewhere };
    explicit ExplanationView(Shell& shell, Place place = Place::Elsewhere);

    struct Request
    {
        QString title;
        int panelRow = -1;
        bool isRisk = true;
        std::function<Result<Explanation>(Progress)> work; ///< Runs on a worker.
    };

    void explain(const Request& request);
    void clear();

private:
    Shell& m_shell;
    Place m_place;
    LatestJob m_job;
    ChartView* m_chart;
    QLabel* m_note;
    QPushButton* m_open;
    Explanation m_explanation;
    int m_panelRow = -1;
};

} // namespace tickmark
