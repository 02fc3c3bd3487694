#include "ui/company/CompanyPage.h"

#include "core/operations/ReviewChanges.h"
#include "core/review/MonthlyFigures.h"
#include "core/statements/Documents.h"
#include "ui/charts/ChartView.h"
#include "ui/company/Dialogs.h"
#include "ui/company/WorkingPanel.h"
#include "ui/report/PdfJob.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QSplitter>
#include <QTabWidget>

namespace tickmark {

CompanyPage::CompanyPage(Shell& shell) : Page(shell), m_stack(new ContentOrAdvice(this))
{
    m_working = new WorkingPanel([this](const Working& working) {
        editFinding(windowShell(), m_review, working.topic, working.year);
    });
    m_working->setMinimumWidth(15 * fontMetrics().height());
    m_tabs = new QTabWidget;
    m_tabs->setObjectName("companyTabs");
    addTabs();

    auto* splitter = new QSplitter;
    splitter->setHandleWidth(10);
    splitter->addWidget(m_tabs);
    splitter->addWidget(m_working);
    // Text has no working, and needs the room.
    connect(m_tabs, &QTabWidget::currentChanged, this,
            [this] { m_working->setHidden(m_tabs->currentWidget() == m_text); });
    splitter->setCollapsible(0, false);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({800, 20 * fontMetrics().height()});

    QPushButton* confirm =
        makeButton(tr("Confirm the unit"), this, [this] { windowShell().showPage(PageId::Data); });
    m_unitNotice = new QWidget;
    m_unitNotice->setLayout(
        makeRow({makeLabel(tr("The file does not state its unit, so amounts are shown as they stand. "
                              "Fixed thresholds and size-based scores wait until it is confirmed."),
                           TextRole::Notice),
                 confirm},
                0));

    QVBoxLayout* layout = pageLayout(m_stack->content());
    layout->setSpacing(6);
    layout->addLayout(buildHeader());
    layout->addWidget(m_unitNotice);
    layout->addWidget(splitter, 1);
    connect(&workspace(), &Workspace::opened, this, [this] { choose({}, std::nullopt); });
}

void CompanyPage::addTabs()
{
    addTab(*m_tabs, "overview", makeOverviewTab(*this), tr("Overview"));
    addTab(*m_tabs, "statements", makeAmountsTab(*this), tr("Statements"));
    addTab(*m_tabs, "months", m_months = makeMonthsTab(*this), tr("Months"));
    addTab(*m_tabs, "ratios", makeRatiosTab(*this), tr("Ratios"));
    addTab(*m_tabs, "dupont", makeDupontTab(*this), tr("DuPont"));
    addTab(*m_tabs, "scores", makeScoresTab(*this), tr("Scores"));
    addTab(*m_tabs, "distress", makeOpinionTab(*this), tr("Distress"));
    addTab(*m_tabs, "expectations", makeExpectationsTab(*this), tr("Expectations"));
    addTab(*m_tabs, "peers", makePeersTab(*this), tr("Peers"));
    addTab(*m_tabs, "text", m_text = makeTextTab(*this), tr("Text"));
    addTab(*m_tabs, "what-if", m_whatIf = makeWhatIfTab(*this), tr("What-if"));
    addTab(*m_tabs, "findings", makeFindingsTab(*this), tr("Findings"));
}

QLayout* CompanyPage::buildHeader()
{
    m_companies = new CompanyChoice("company", 22);
    m_companies->setProperty("role", "title");
    m_companies->setToolTip(tr("Type to search the companies (%1)")
                                .arg(QKeySequence(QKeySequence::Find).toString(QKeySequence::NativeText)));

    connect(m_companies, &QComboBox::activated, this, [this](int index) {
        choose(m_companies->itemText(index), std::nullopt);
        showReview();
    });
    new QShortcut(QKeySequence::Find, this, this, [this] {
        m_companies->setFocus();
        m_companies->lineEdit()->selectAll();
    });

    m_years = makeChoice("year", tr("Year under review"));
    m_years->setProperty("role", "title");
    m_years->setMinimumContentsLength(5);
    connect(m_years, &QComboBox::activated, this, [this] {
        m_year = m_years->currentData().toInt();
        showReview();
    });
    m_details = makeLabel({}, TextRole::Muted);
    m_materiality = makeButton(
        {}, this, [this] { editMateriality(shell(), m_review); }, "materiality");
    m_materiality->setToolTip(tr("Set materiality and thresholds"));
    return makeRow({m_companies, m_years, m_details, m_materiality, buildPaperButton()}, 2);
}

QPushButton* CompanyPage::buildPaperButton()
{
    const auto subject = [this] {
        return ReportSubject{.kind = ReportSubject::Kind::Company,
                             .company = m_review->company(),
                             .scope = {Scope::Kind::OneYear, m_review->year()}};
    };
    auto* button = new QPushButton(tr("Work paper"));
    button->setMenu(new QMenu(button));
    button->menu()->addAction(tr("Conclude and sign…"), this, [this] { editCover(shell(), m_review); });
    button->menu()->addAction(tr("Preview and arrange"), this,
                              [this] { shell().showWorkPaper(m_review->company(), m_review->year()); });
    button->menu()->addAction(tr("Export PDF…"), this,
                              [this, subject] { askAndExportPdf(shell(), subject()); });
    button->menu()->addAction(tr("Export workbook with live formulas…"), this,
                              [this, subject] { askAndExportWorkbook(shell(), subject()); });
    return button;
}

void CompanyPage::refresh()
{
    if (project().data != m_data || project().catalogue != m_catalogue)
        prepare();
    else if (m_context &&
             (!m_review || m_review->engagement() != engagementOf(project(), m_review->company())))
        showReview();
}

void CompanyPage::prepare()
{
    m_data = project().data;
    m_catalogue = project().catalogue;
    m_context.reset();
    m_stack->content()->setEnabled(false);
    m_preparing.cancel();
    if (m_data->companiesWithActuals().isEmpty()) {
        m_stack->showAdvice(tr("No company to review yet"),
                            tr("Import a company's statements, or drop the file on this window. Two years "
                               "are enough, and no labels are needed."),
                            tr("Import files…"), [this] { shell().importFiles(); });
        return;
    }
    if (!m_review)
        m_stack->showAdvice(tr("Working out the ratios…"), {}, tr("See the data"),
                            [this] { shell().showPage(PageId::Data); });
    m_preparing.start<ReviewContextPtr>(
        {},
        [figures = m_data, catalogue = m_catalogue](Progress progress) {
            return std::make_shared<const ReviewContext>(figures, *catalogue, progress);
        },
        [this](Result<ReviewContextPtr> made) {
            if (!made) {
                m_data.reset();
                shell().showError(made.error());
                m_stack->showAdvice(tr("The ratios were not worked out"), {}, tr("Try again"),
                                    [this] { refresh(); });
                return;
            }
            m_context = *made;
            const Panel& panel = m_context->panel();
            m_names = m_context->data().companiesWithActuals();
            m_companies->setCompanies(m_names);
            if (!panel.first(ColumnKind::Item) && !panel.first(ColumnKind::Indicator) &&
                !panel.documents().all().empty())
                m_tabs->setCurrentWidget(m_text);
            showReview();
        });
}

void CompanyPage::choose(const QString& company, std::optional<int> year)
{
    m_company = company;
    m_year = year;
    m_review.reset();
}

void CompanyPage::showRow(int row)
{
    choose(project().panel().companyOf(row), project().panel().row(row).year);
    refresh();
}

void CompanyPage::showReview()
{
    m_company = m_context->panel().presentNames().value(m_company, m_company);
    m_company = m_names.contains(m_company) ? m_company : m_names.front();
    const std::vector<int> years = reviewableYears(m_context->data(), m_company);
    const int year = m_year && std::ranges::count(years, *m_year) > 0 ? *m_year : years.back();
    m_review = reviewOf(m_context, m_company, year, engagementOf(project(), m_company));
    // Showing a tab lays them all out again, even if it was shown already.
    if (const bool hasMonths = !monthlyFigures(*m_review).periods.empty();
        hasMonths != m_tabs->isTabVisible(m_tabs->indexOf(m_months)))
        m_tabs->setTabVisible(m_tabs->indexOf(m_months), hasMonths);
    setProperty(ChartView::companyProperty, m_company);
    showHeader();
    for (int index = 0; index < m_tabs->count(); ++index)
        static_cast<ReviewTab*>(m_tabs->widget(index))->setReview(m_review);
    m_stack->content()->setEnabled(true);
    m_stack->showContent();
    showWantedTopic();
}

void CompanyPage::showHeader()
{
    const FormulaResults& results = m_review->results();
    m_companies->showCompany(m_company);
    m_years->clear();
    const std::vector<int> years = reviewableYears(m_context->data(), m_company);
    const std::vector<int> unfinished = m_context->data().unfinishedYears(m_company);
    for (const int year : years | std::views::reverse)
        m_years->addItem(
            std::ranges::count(unfinished, year) > 0 ? tr("%1 so far").arg(year) : yearName(year), year);
    m_years->setMinimumContentsLength(unfinished.empty() ? 5 : 11);
    m_years->setCurrentIndex(m_years->findData(m_review->year()));
    m_details->setText(describeCompany(*m_review));
    m_materiality->setText(describeMateriality(*m_review).replace('&', "&&"));
    m_unitNotice->setVisible(!m_review->isUnitConfirmed() &&
                             !results.panel().columns(ColumnKind::Item).empty());
}

void CompanyPage::showTopic(const QString& topic)
{
    m_wantedTopic = topic;
    if (m_context && m_review)
        showWantedTopic();
}

void CompanyPage::showWantedTopic()
{
    QString topic = std::exchange(m_wantedTopic, {});
    if (const QString imported = '[' + topic + ']'; m_context->findIndicator(imported))
        topic = imported;
    if (!m_context->findIndicator(topic) && !m_context->findAnalytic(topic))
        return;
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (auto* tab = static_cast<ReviewTab*>(m_tabs->widget(index));
            tab != m_whatIf && tab->showTopic(topic)) {
            m_tabs->setCurrentIndex(index);
            break;
        }
    }
    m_working->show();
    showWorking(topicWorking(*m_review, topic, m_review->position()));
}

void CompanyPage::showWorking(Working working)
{
    m_working->setWorking(std::move(working));
}

void CompanyPage::explain(const QString& topic)
{
    m_tabs->setCurrentWidget(m_whatIf);
    m_whatIf->showTopic(topic);
}

} // namespace tickmark
