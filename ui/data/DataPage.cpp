#include "ui/data/DataPage.h"

#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/StatementsTab.h"
#include "ui/import/StartImport.h"
#include "ui/start/RecentProjects.h"
#include "ui/text/Reader.h"
#include "ui/widgets/Widgets.h"

#include <QTabWidget>

namespace tickmark {

DataPage::DataPage(Shell& shell)
    : Page(shell), m_content(new ContentOrAdvice(this)), m_summary(makeLabel({}, TextRole::Muted)),
      m_notice(makeLabel({}, TextRole::Notice)), m_tabs(new QTabWidget),
      m_statements(new StatementsTab(shell)), m_revisions(makeRevisionsTab(shell))
{
    auto* paste = new QPushButton(tr("Paste a range"));
    auto* import = new QPushButton(tr("Import files…"));
    QPushButton* next = makePrimaryButton(tr("Analyse"), "analyse");
    connect(paste, &QPushButton::clicked, this, [&shell] { startPaste(shell); });
    connect(import, &QPushButton::clicked, this, [&shell] { shell.importFiles(); });
    connect(next, &QPushButton::clicked, this, [&shell] { showNextPage(shell); });

    m_tabs->setObjectName("dataTabs");
    addTab(*m_tabs, "statements", m_statements, tr("Statements"));
    addTab(*m_tabs, "lines", makeLinesTab(shell), tr("Lines"));
    addTab(*m_tabs, "tie-out", makeTieOutTab(shell, [this](int row) { showRow(row); }), tr("Tie-out"));
    addTab(*m_tabs, "changes", m_revisions, tr("Changes"));
    addTab(*m_tabs, "companies", makeCompaniesTab(shell), tr("Companies"));
    addTab(*m_tabs, "labels", makeLabelsTab(shell), tr("Labels"));
    addTab(*m_tabs, "documents", makeDocumentsTab(shell), tr("Documents"));
    addTab(*m_tabs, "sources", makeSourcesTab(shell), tr("Sources"));
    addTab(*m_tabs, "log", makeLogTab(shell), tr("Log"));

    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(tr("Data"), TextRole::Title));
    header->addSpacing(8);
    header->addWidget(m_summary, 1);
    for (QPushButton* button : {paste, import, next})
        header->addWidget(button);
    QVBoxLayout* layout = pageLayout(m_content->content());
    layout->addLayout(header);
    layout->addWidget(m_notice);
    layout->addWidget(m_tabs, 1);
}

void DataPage::showRow(int row)
{
    m_tabs->setCurrentWidget(m_statements);
    m_statements->showRow(row);
}

void DataPage::refresh()
{
    if (!workspace().isOpen())
        return m_content->showAdvice(
            tr("No statements yet"),
            tr("Import a client's workbook, a filing, or a table of companies, as it stands. "
               "Files can also be dropped anywhere on this window."),
            tr("Import files…"), [this] { shell().importFiles(); });
    m_content->showContent();
    const Dataset& dataset = *project().data;
    const Panel& panel = dataset.panel();
    const QStringList companies = dataset.companiesWithActuals();
    QString summary = companies.size() == 1
                          ? companies.first()
                          : tr("%1 companies, %2 rows")
                                .arg(formatNumber(double(companies.size())), formatNumber(panel.rowCount()));
    if (panel.years().size() == 1)
        summary += QString(", %1").arg(panel.years().front());
    else if (!panel.years().empty())
        summary += QString(", %1–%2").arg(panel.years().front()).arg(panel.years().back());
    m_summary->setText(summary);

    QStringList notices;
    if (!std::ranges::all_of(dataset.sources(), &Source::isScaleConfirmed))
        notices += tr("A file states no unit. Set it under Sources before relying on amounts.");
    if (dataset.sources().size() > 1 && !dataset.companyRegister().lookalikes().empty())
        notices += tr("Some companies have nearly the same name. Say under Companies whether they are one.");
    if (dataset.hasMixedCurrencies())
        notices +=
            tr("The project holds several currencies: ratios are compared across them, amounts are not.");
    m_notice->setText(notices.join(' '));
    m_notice->setHidden(notices.isEmpty());
    const auto changes = double(dataset.revisions().size());
    m_tabs->setTabText(m_tabs->indexOf(m_revisions),
                       changes > 0 ? tr("Changes (%1)").arg(formatNumber(changes)) : tr("Changes"));
}

} // namespace tickmark
