#include "ui/results/VerdictList.h"

#include "core/operations/Scoring.h"
#include "core/report/RunTables.h"
#include "ui/Page.h"
#include "ui/results/ExplanationView.h"
#include "ui/widgets/TableView.h"

#include <QComboBox>

namespace tickmark {

VerdictList::VerdictList(Shell& shell)
    : m_shell(shell), m_verdict(new QComboBox), m_table(new TableView("verdictRows", tr("Company-years"))),
      m_model(new TableModel(this)), m_explanation(new ExplanationView(shell))
{
    m_verdict->setAccessibleName(tr("Cell of the confusion matrix"));
    for (const Verdict verdict : {Verdict::Caught, Verdict::Missed, Verdict::FalseAlarm, Verdict::Cleared})
        m_verdict->addItem(verdictName(verdict));
    m_table->setModel(m_model);
    auto* card = new Card(tr("Company-years, riskiest first"), m_table);
    card->header()->addWidget(m_verdict);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 10, 0, 0);
    layout->addWidget(card, 2);
    layout->addWidget(m_explanation, 3);

    connect(m_verdict, &QComboBox::currentIndexChanged, this, &VerdictList::list);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { explain(index.row()); });
}

void VerdictList::show(const RunPtr& run, const Threshold& threshold)
{
    const bool isSame = m_run && m_run->predictions == run->predictions && m_threshold == threshold;
    m_run = run;
    m_threshold = threshold;
    if (!isSame)
        list();
}

void VerdictList::choose(Verdict verdict)
{
    m_verdict->setCurrentIndex(int(verdict));
}

void VerdictList::list()
{
    if (!m_run)
        return;
    m_rows = rowsWithVerdict(*m_run->predictions, m_threshold, Verdict(m_verdict->currentIndex()));
    m_model->setRows({.header = {tr("Company"), tr("Year"), tr("Risk")}}, int(m_rows.size()),
                     [rows = m_rows, predictions = m_run->predictions](int place) -> std::vector<Cell> {
                         const int row = rows[place];
                         return {{predictions->companyOf(row)},
                                 {yearText(predictions->years[row])},
                                 {formatPercent(predictions->scores[row], 2)}};
                     });
    m_table->fitColumns();
    m_explanation->clear();
    m_table->selectRow(0);
}

void VerdictList::explain(int place)
{
    if (place < 0)
        return;
    const Project& project = m_shell.workspace().project();
    const Predictions& predictions = *m_run->predictions;
    const int row = m_rows[place];
    m_explanation->explain(
        {.title = companyYearText(predictions.companyOf(row), predictions.years[row]),
         .panelRow = panelRowOf(project.panel(), predictions, row),
         .work = [project, run = m_run, row](Progress) { return explainPrediction(project, *run, row); }});
}

} // namespace tickmark
