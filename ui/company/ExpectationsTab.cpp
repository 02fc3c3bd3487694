#include "core/report/ReviewCharts.h"
#include "ui/charts/ChartCard.h"
#include "ui/company/Dialogs.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"

namespace tickmark {
namespace {

class ExpectationsTab : public ReviewTab
{
public:
    explicit ExpectationsTab(ReviewHost& host)
        : ReviewTab(host), m_analytics(makeSchedule("expectations", tr("Expectations"),
                                                    [this](const QString& id) { showAnalytic(id); }))
    {
        connect(m_basis, &QComboBox::activated, this, [this](int basis) {
            saveEngagement(shell(), review(), tr("Change the expectation"), [basis](Engagement& engagement) {
                engagement.planning.basis = ExpectationBasis(basis);
            });
        });
        QPushButton* budget = makeButton(
            tr("Enter a budget…"), this, [this] { editBudget(shell(), review()); }, "budget");
        QPushButton* thresholds = makeButton(tr("Materiality and thresholds…"), this,
                                             [this] { editMateriality(shell(), review()); });
        m_explain = makeButton(tr("What would explain it?"), this,
                               [this] { this->host().explain(m_analytics->currentTopic()); });
        m_explain->setProperty("role", "link");
        m_chart->header()->addWidget(m_explain);
        QVBoxLayout* layout = makeLayout();
        layout->addLayout(makeRow({makeLabel(tr("Expect from")), m_basis, nullptr, budget, thresholds}));
        layout->addWidget(m_rule);
        layout->addWidget(scheduleCard(m_analytics), 8);
        layout->addWidget(m_chart, 5);
    }

    bool showTopic(const QString& topic) override
    {
        m_analytics->setSchedule(expectationSchedule(review()));
        return m_analytics->chooseTopic(topic);
    }

private:
    void refresh() override
    {
        m_basis->setCurrentIndex(int(review()->planning().basis));
        m_rule->setText(describeThresholds(*review()));
        m_analytics->setSchedule(expectationSchedule(review()));
        m_analytics->chooseCurrent();
    }

    void showAnalytic(const QString& id)
    {
        const Analytic& analytic = *review()->context().findAnalytic(id);
        m_chart->setChart(expectationChart(*review(), analytic));
        m_explain->setEnabled(analytic.hasExpectation());
    }

    QComboBox* m_basis = makeChoice("basis", tr("Expect from"), expectationBasisNames());
    QLabel* m_rule = makeLabel({}, TextRole::Muted);
    ScheduleView* m_analytics;
    ChartCard* m_chart = new ChartCard;
    QPushButton* m_explain;
};

} // namespace

ReviewTab* makeExpectationsTab(ReviewHost& host)
{
    return new ExpectationsTab(host);
}

} // namespace tickmark
