#include "core/operations/RunChanges.h"
#include "core/operations/Scoring.h"
#include "core/report/RunTables.h"
#include "core/report/ScreeningReport.h"
#include "ui/company/ReviewTab.h"
#include "ui/results/ExplanationView.h"
#include "ui/widgets/BlockView.h"

namespace tickmark {
namespace {

/// The built-in distress model's view of the company.
class OpinionTab : public ReviewTab
{
public:
    explicit OpinionTab(ReviewHost& host)
        : ReviewTab(host), m_card(new BlockView),
          m_explanation(new ExplanationView(shell(), ExplanationView::Place::CompanyPage)),
          m_job(shell().workspace())
    {
        m_card->setObjectName("opinion");
        auto* columns = new QHBoxLayout;
        columns->addWidget(m_card, 4);
        columns->addWidget(m_explanation, 5);
        makeLayout()->addLayout(columns, 1);
    }

private:
    void refresh() override
    {
        const Project& project = shell().workspace().project();
        if (m_screening && m_screening->analysis == analysisDataOf(project)) {
            showOpinion();
            return;
        }
        if (std::exchange(m_awaited, analysisDataOf(project)) == analysisDataOf(project))
            return;
        m_card->setBlocks({Paragraph{tickmark::tr("Working…"), Tone::Muted}});
        m_explanation->hide();
        m_job.start<Screening>(
            {},
            [project](Progress progress) {
                return screenProject(project, {Scorer::Kind::Distress}, {Scope::Kind::EveryYear}, progress);
            },
            [this](Result<Screening> screening) {
                m_awaited = {};
                if (!screening) {
                    m_card->setBlocks({Paragraph{screening.error().message(), Tone::Caution}});
                    return;
                }
                m_screening = std::make_shared<Screening>(std::move(*screening));
                showOpinion();
            });
    }

    void showOpinion()
    {
        if (&m_screening->analysis.panel() != &shell().workspace().project().panel())
            return; // the review of the new figures is on its way
        // Models know only whole years.
        const int row = review()->rowIn(m_screening->analysis.panel());
        if (row < 0 || m_screening->analysis.panel().row(row).year != review()->year()) {
            m_card->setBlocks({Paragraph{tickmark::tr(
                "The model scores whole years only. Choose a finished year to see its opinion.")}});
            m_explanation->hide();
            return;
        }
        m_card->setBlocks(secondOpinion(*m_screening, row));
        m_explanation->show();
        m_explanation->explain(
            {.title = tickmark::tr("What makes up the risk"),
             .panelRow = row,
             .work = [screening = m_screening, row](Progress) { return screening->explain(row); }});
    }

    BlockView* m_card;
    ExplanationView* m_explanation;
    ScreeningPtr m_screening;
    AnalysisData m_awaited; ///< What the job in hand is screening.
    LatestJob m_job;
};

} // namespace

ReviewTab* makeOpinionTab(ReviewHost& host)
{
    return new OpinionTab(host);
}

} // namespace tickmark
