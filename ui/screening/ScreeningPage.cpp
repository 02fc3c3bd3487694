#include "ui/screening/ScreeningPage.h"

#include "core/operations/Reporting.h"
#include "core/operations/RunChanges.h"
#include "core/report/RunTables.h"
#include "core/report/ScreeningReport.h"
#include "ui/report/PdfJob.h"
#include "ui/results/ExplanationView.h"
#include "ui/widgets/TableView.h"

#include <QComboBox>
#include <QSplitter>

namespace tickmark {
namespace {

constexpr int explainedRows = 200;

} // namespace

ScreeningPage::ScreeningPage(Shell& shell)
    : Page(shell), m_content(new ContentOrAdvice(this)), m_about(makeLabel({}, TextRole::Muted)),
      m_warnings(makeLabel({}, TextRole::Notice)), m_table(new TableView("ranked", tr("Ranked companies"))),
      m_model(new TableModel(this)), m_explanation(new ExplanationView(shell)), m_job(shell.workspace())
{
    m_table->setModel(m_model);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(new Card({}, m_table));
    splitter->addWidget(m_explanation);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({4500, 5500});
    QVBoxLayout* layout = pageLayout(m_content->content());
    layout->addLayout(buildHeader());
    layout->addWidget(m_about);
    layout->addWidget(m_warnings);
    layout->addWidget(splitter, 1);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { explain(index.row()); });
    connect(&workspace(), &Workspace::opened, this, [this] {
        m_scorer.reset();
        m_scope = {};
    });
}

QLayout* ScreeningPage::buildHeader()
{
    m_scorerBox = new QComboBox;
    m_scorerBox->setObjectName("scorer");
    m_scorerBox->setAccessibleName(tr("Model"));
    m_scorerBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_scorerBox, &QComboBox::activated, this, [this](int index) {
        m_scorer = m_scorers[index];
        rank();
    });
    m_scopeBox = new QComboBox;
    m_scopeBox->setAccessibleName(tr("Years"));
    connect(m_scopeBox, &QComboBox::activated, this, [this](int index) {
        m_scope = {Scope::Kind(std::min(index, int(Scope::Kind::OneYear))),
                   m_scopeBox->currentData().toInt()};
        rank();
    });
    auto* open = new QPushButton(tr("Open a model…"));
    connect(open, &QPushButton::clicked, this, [this] {
        askWhatToOpen(this, tr("Open a model"), tr("Tickmark models (*.tickmodel);;All files (*)"),
                      [this](const QString& path) { showModelFile(path); });
    });
    auto* list = new QPushButton(tr("Save the list…"));
    connect(list, &QPushButton::clicked, this, &ScreeningPage::saveList);
    QPushButton* pdf = makePrimaryButton(tr("Export PDF…"));
    connect(pdf, &QPushButton::clicked, this, &ScreeningPage::savePdf);

    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(tr("Screening"), TextRole::Title));
    header->addSpacing(12);
    header->addWidget(m_scorerBox, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_scopeBox, open, list, pdf})
        header->addWidget(widget);
    return header;
}

void ScreeningPage::showRun(int id)
{
    m_scorer = {Scorer::Kind::Run, id};
    m_analysis = {};
    refresh();
}

void ScreeningPage::showModelFile(const QString& path)
{
    m_scorer = {.kind = Scorer::Kind::File, .path = path};
    m_analysis = {};
    refresh();
}

void ScreeningPage::refresh()
{
    if (project().panel().rowCount() == 0) {
        m_job.cancel();
        m_content->showAdvice(tr("Nothing to screen yet"),
                              tr("Import the statements of the companies to rank."), tr("Import files…"),
                              [this] { shell().importFiles(); });
        return;
    }
    m_content->showContent();
    const std::optional<Scorer> before = m_scorer;
    listChoices();
    if (m_scorer != before || m_analysis != analysisDataOf(project())) {
        m_analysis = analysisDataOf(project());
        rank();
    }
}

void ScreeningPage::listChoices()
{
    m_scorers = scorersOf(project());
    if (m_scorer && m_scorer->kind == Scorer::Kind::File)
        m_scorers.push_back(*m_scorer);
    if (!m_scorer || std::ranges::count(m_scorers, *m_scorer) == 0)
        m_scorer = m_scorers.front();
    m_scorerBox->clear();
    for (const Scorer& scorer : m_scorers)
        m_scorerBox->addItem(describeScorer(project(), scorer));
    m_scorerBox->setCurrentIndex(int(std::ranges::find(m_scorers, *m_scorer) - m_scorers.begin()));

    m_scopeBox->clear();
    m_scopeBox->addItems({describeScope({Scope::Kind::LatestYear}), describeScope({Scope::Kind::EveryYear})});
    for (const int year : project().panel().years() | std::views::reverse)
        m_scopeBox->addItem(describeScope({Scope::Kind::OneYear, year}), year);
    m_scopeBox->setCurrentIndex(m_scope.kind == Scope::Kind::OneYear ? m_scopeBox->findData(m_scope.year)
                                                                     : int(m_scope.kind));
}

void ScreeningPage::rank()
{
    const auto work = [project = project(), scorer = *m_scorer,
                       scope = m_scope](Progress progress) -> Result<Ranked> {
        TRY_ASSIGN(Screening screening, screenProject(project, scorer, scope, progress.part(0.6)));
        TRY_ASSIGN(Shortlist list, shortlist(screening, explainedRows, progress.part(0.4)));
        return Ranked{std::make_shared<Screening>(std::move(screening)),
                      std::make_shared<Shortlist>(std::move(list))};
    };
    m_ranked = {};
    m_model->setTable({});
    m_explanation->clear();
    m_about->setText(tr("Working…"));
    m_warnings->hide();
    m_job.start<Ranked>(tr("Screening"), work, [this](const Result<Ranked>& ranked) { showRanked(ranked); });
}

void ScreeningPage::showRanked(const Result<Ranked>& ranked)
{
    if (!ranked) {
        m_about->setText(ranked.error().message());
        return;
    }
    m_ranked = *ranked;
    const Screening& screening = *m_ranked.screening;
    m_about->setText(describeScreening(screening));
    m_warnings->setText(screening.warnings.join(' '));
    m_warnings->setVisible(!screening.warnings.isEmpty());
    m_model->setRows(
        screeningShape(screening), int(m_ranked.list->rows.size()),
        [shown = m_ranked](int place) { return screeningRow(*shown.screening, *shown.list, place); });
    m_table->fitColumns(m_model->columnCount() - 1);
    m_table->selectRow(0);
}

void ScreeningPage::explain(int place)
{
    if (place < 0)
        return;
    const Panel& panel = m_ranked.screening->analysis.panel();
    const int row = m_ranked.list->rows[place];
    m_explanation->explain(
        {.title = companyYearText(panel.companyOf(row), panel.row(row).year),
         .panelRow = row,
         .isRisk = !m_ranked.screening->isAnomaly(),
         .work = [screening = m_ranked.screening, row](Progress) { return screening->explain(row); }});
}

void ScreeningPage::saveList()
{
    if (!m_ranked.list)
        return;
    askWhereToSave(this, tr("Save the list"), tr("Screening list"), tr("CSV table (*.csv)"),
                   [this, shown = m_ranked](const QString& path) {
                       saveInBackground(shell(), path, [shown](Progress) {
                           return shortlistCsv(*shown.screening, *shown.list);
                       });
                   });
}

void ScreeningPage::savePdf()
{
    if (m_ranked.list)
        askAndExportPdf(shell(),
                        {.kind = ReportSubject::Kind::Screening, .scorer = *m_scorer, .scope = m_scope});
}

} // namespace tickmark
