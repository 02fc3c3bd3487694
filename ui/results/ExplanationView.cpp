#include "ui/results/ExplanationView.h"

#include "core/report/RunCharts.h"
#include "ui/Page.h"
#include "ui/charts/ChartView.h"

namespace tickmark {
namespace {

constexpr int mostBars = 8;

} // namespace

ExplanationView::ExplanationView(Shell& shell, Place place)
    : m_shell(shell), m_place(place), m_job(shell.workspace()), m_chart(new ChartView),
      m_note(makeLabel({}, TextRole::Muted)), m_open(new QPushButton(tr("Open the company")))
{
    m_chart->setObjectName("waterfall");
    header()->addWidget(m_open);
    body()->addWidget(m_note);
    body()->addWidget(m_chart, 1);
    body()->addStretch();
    connect(m_open, &QPushButton::clicked, this, [this] { m_shell.showCompany(m_panelRow); });
    connect(m_chart, &ChartView::pointClicked, this, [this](int series, int index) {
        const auto bar = size_t(m_chart->chart().series[series].y[index]);
        if (m_panelRow >= 0 && bar < std::min<size_t>(mostBars, m_explanation.reasons.size()))
            m_shell.showCompany(m_panelRow, m_explanation.reasons[bar].id);
    });
    clear();
}

void ExplanationView::clear()
{
    m_job.cancel();
    setTitle(tr("Why this score"));
    m_note->setText(tr("Choose a company-year to see what makes up its score."));
    m_chart->hide();
    m_open->hide();
}

void ExplanationView::explain(const Request& request)
{
    m_job.start<Explanation>({}, request.work, [this, request](Result<Explanation> result) {
        const bool isShown = result && !isMissing(result->score);
        m_panelRow = request.panelRow;
        setTitle(request.title);
        m_open->setVisible(m_panelRow >= 0 && m_place != Place::CompanyPage);
        m_chart->setVisible(isShown);
        if (!isShown) {
            m_note->setText(result ? tr("Too few of its indicators are known for a score.")
                                   : result.error().message());
            return;
        }
        m_explanation = std::move(*result);
        m_chart->setChart(waterfallChart(m_explanation, request.isRisk, mostBars));
        m_note->setText(
            request.isRisk
                ? tr("From %1, the risk of a typical negative row, to %2. Click a bar for its working.")
                      .arg(formatPercent(m_explanation.start, 2), formatPercent(m_explanation.score, 2))
                : tr("Each indicator's part in the score of %1. Click a bar for its working.")
                      .arg(formatNumber(m_explanation.score, 2)));
    });
}

} // namespace tickmark
