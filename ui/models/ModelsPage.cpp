#include "ui/models/ModelsPage.h"

#include "core/operations/Choices.h"
#include "core/operations/RunChanges.h"
#include "ui/models/IndicatorPicker.h"
#include "ui/models/MethodList.h"
#include "ui/models/ProtocolForm.h"

#include <QScrollArea>

namespace tickmark {

ModelsPage::ModelsPage(Shell& shell)
    : Page(shell), m_content(new ContentOrAdvice(this)), m_protocol(new ProtocolForm),
      m_indicators(new IndicatorPicker), m_methods(new MethodList(shell.workspace())),
      m_job(shell.workspace())
{
    auto* notes = new QWidget;
    m_outlook = new QVBoxLayout(notes);
    m_outlook->setContentsMargins({});
    auto* third = new QVBoxLayout;
    third->addWidget(m_protocol);
    third->addWidget(new Card(tr("Before you run"), scrolling(notes)), 1);
    auto* columns = new QHBoxLayout;
    columns->addWidget(m_indicators, 10);
    columns->addWidget(m_methods, 9);
    columns->addLayout(third, 9);
    QVBoxLayout* layout = pageLayout(m_content->content());
    layout->addLayout(buildHeader());
    layout->addLayout(columns, 1);

    connect(&m_settling, &QTimer::timeout, this, [this] {
        storeChoices();
        checkAhead();
    });
    const auto settle = [this] { m_settling.start(); };
    connect(m_protocol, &ProtocolForm::changed, this, settle);
    connect(m_indicators, &IndicatorPicker::changed, this, settle);
    connect(m_methods, &MethodList::changed, this, settle);
    connect(&workspace(), &Workspace::opened, &m_settling, &QTimer::stop);
}

QLayout* ModelsPage::buildHeader()
{
    m_shuffled = new QPushButton(tr("Check with shuffled labels"));
    m_shuffled->setObjectName("runShuffled");
    m_shuffled->setToolTip(tr("With the labels dealt at random, an honest method scores an AUC near 0.5."));
    m_run = makePrimaryButton(tr("&Run"), "run");
    m_run->setMinimumWidth(6 * fontMetrics().height());
    connect(m_shuffled, &QPushButton::clicked, this, [this] { run(true); });
    connect(m_run, &QPushButton::clicked, this, [this] { run(false); });
    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(tr("Models"), TextRole::Title), 1);
    header->addWidget(m_shuffled);
    header->addWidget(m_run);
    return header;
}

void ModelsPage::refresh()
{
    if (std::exchange(m_ownMethods, project().methods) != project().methods)
        m_methods->show(m_methods->tickedIds());
    if (std::exchange(m_analysis, analysisDataOf(project())) == analysisDataOf(project()))
        return;
    m_job.cancel();
    m_settling.stop();
    if (!project().panel().first(ColumnKind::Label)) {
        const bool hasRows = project().panel().rowCount() > 0;
        m_content->showAdvice(
            hasRows ? tr("This data has no labels") : tr("No data yet"),
            tr("A model learns from company-years that are marked, such as fraud or clean. Import "
               "a table with such a column, or a list of the known cases. Without labels, "
               "Screening can still rank the companies."),
            tr("Import files…"), [this] { shell().importFiles(); });
        return;
    }
    m_content->showAdvice(tr("Computing the indicators…"), {}, {}, {});
    m_job.start<std::vector<OfferedIndicator>>(
        {}, [analysis = m_analysis](Progress) { return offeredInputs(analysis); },
        [this](const Result<std::vector<OfferedIndicator>>& offered) {
            if (offered)
                showOffer(*offered);
            else
                shell().showError(offered.error());
        });
}

void ModelsPage::showOffer(const std::vector<OfferedIndicator>& offered)
{
    const ModelChoices stored =
        choicesOf(project()).models.value_or(ModelChoices{.methods = {"auto", "logistic", "forest"}});
    m_protocol->show(m_analysis.panel(), stored.protocol);
    m_indicators->setOffer(offered, m_analysis.catalogue->sets(), m_analysis.panel().rowCount());
    m_indicators->tick(stored.indicators);
    m_methods->show(stored.methods);
    m_content->showContent();
    checkAhead();
}

Result<RunBatch> ModelsPage::batch() const
{
    const QStringList indicators = m_indicators->ticked();
    RunBatch made{.trainingProject = m_protocol->trainingProject()};
    for (const Method& method : m_methods->ticked()) {
        const bool hasOwn = m_methods->keepsOwnIndicators() && !method.indicators.isEmpty();
        if (!hasOwn && indicators.isEmpty())
            return Error{.problem = tr("No indicator is ticked."), .remedy = tr("Tick at least one.")};
        made.requests.push_back({method, hasOwn ? QStringList() : indicators, m_protocol->protocol()});
    }
    if (made.requests.empty())
        return Error{.problem = tr("No method is ticked."), .remedy = tr("Tick at least one.")};
    std::ranges::stable_sort(made.requests, {},
                             [](const RunRequest& each) { return each.method.recipe.effort(); });
    return made;
}

void ModelsPage::checkAhead()
{
    const auto work = [project = project(), made = batch()](Progress progress) -> Result<RunOutlook> {
        return made ? lookAhead(project, *made, progress) : made.error();
    };
    m_job.start<RunOutlook>({}, work, [this](const Result<RunOutlook>& outlook) { showOutlook(outlook); });
}

void ModelsPage::showOutlook(const Result<RunOutlook>& outlook)
{
    clearLayout(m_outlook);
    if (outlook) {
        const FunnelStage& counted = outlook->funnel.back();
        m_outlook->addWidget(
            makeLabel(tr("Of %1 company-years, %2 will be tested and counted, and %3 of those are positive.")
                          .arg(formatNumber(outlook->funnel.front().rows), formatNumber(counted.rows),
                               formatNumber(counted.positives))));
        for (const QString& warning : outlook->warnings)
            m_outlook->addWidget(makeLabel(warning, TextRole::Notice));
        if (outlook->warnings.isEmpty())
            m_outlook->addWidget(
                makeLabel(tr("No indicator all but equals the label or numbers the rows, no blanks "
                             "predict it, and no rows are copies."),
                          TextRole::Muted));
    } else {
        m_outlook->addWidget(makeLabel(outlook.error().message(), TextRole::Problem));
    }
    m_outlook->addStretch();
}

void ModelsPage::storeChoices()
{
    const ModelChoices choices{.protocol = m_protocol->protocol(),
                               .indicators =
                                   m_indicators->isAtDefaults() ? QStringList() : m_indicators->ticked(),
                               .methods = m_methods->tickedIds()};
    workspace().perform({.apply = storeModelChoices(choices)});
}

void ModelsPage::run(bool shufflesLabels)
{
    Result<RunBatch> made = batch();
    if (!made) {
        shell().showError(made.error());
        return;
    }
    for (RunRequest& request : made->requests)
        request.protocol.shufflesLabels = shufflesLabels;
    // Only the first result turns the page, and only for a user who is still waiting here.
    startRuns(workspace(), std::move(*made), [self = QPointer(this), isFirst = true](int id) mutable {
        if (self && std::exchange(isFirst, false) && self->isVisible())
            self->shell().showRun(PageId::Results, id);
    });
}

} // namespace tickmark
