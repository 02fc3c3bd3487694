#include "ui/results/ResultsPage.h"

#include "core/operations/RunChanges.h"
#include "core/operations/Scoring.h"
#include "core/report/RunCharts.h"
#include "core/report/RunTables.h"
#include "ui/charts/ChartView.h"
#include "ui/results/RunMenu.h"
#include "ui/results/ThresholdPanel.h"
#include "ui/results/VerdictList.h"
#include "ui/widgets/BlockView.h"
#include "ui/widgets/TableView.h"

#include <QComboBox>
#include <QSplitter>
#include <QTabWidget>

namespace tickmark {
namespace {

/// Whether the two lists hold the same scores, whatever their names and thresholds.
bool haveSameScores(const std::vector<RunPtr>& first, const std::vector<RunPtr>& second)
{
    return std::ranges::equal(
        first, second, [](const RunPtr& a, const RunPtr& b) { return a->predictions == b->predictions; });
}

} // namespace

ResultsPage::ResultsPage(Shell& shell)
    : Page(shell), m_content(new ContentOrAdvice(this)), m_finding(makeLabel()),
      m_warnings(makeLabel({}, TextRole::Notice)), m_board(new TableView("leaderboard", tr("Leaderboard"))),
      m_boardModel(new TableModel(this)), m_tabs(new QTabWidget), m_runs(new QComboBox),
      m_verdicts(new VerdictList(shell)), m_ranking(shell.workspace()), m_detail(shell.workspace())
{
    m_tabs->setObjectName("resultTabs");
    addTab(*m_tabs, "overview", buildOverview(), tr("Overview"));
    addTab(*m_tabs, "companies", m_verdicts, tr("Companies"));
    addTab(*m_tabs, "curves", new BlockView, tr("Curves"));
    addTab(*m_tabs, "breakdown", new BlockView, tr("Breakdown"));
    addTab(*m_tabs, "indicators", new BlockView, tr("Indicators"));
    addTab(*m_tabs, "method", new BlockView, tr("Method"));
    addTab(*m_tabs, "protocol", new BlockView, tr("Protocol"));
    m_tabs->widget(int(Tab::Method))->setObjectName("methodViews");
    m_runs->setAccessibleName(tr("Run"));
    m_runs->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_runs->setMinimumContentsLength(24);
    m_tabs->setCornerWidget(m_runs);

    QVBoxLayout* layout = pageLayout(m_content->content());
    layout->addLayout(buildHeader());
    layout->addWidget(m_tabs, 1);

    connect(&m_settling, &QTimer::timeout, this, &ResultsPage::storeThreshold);
    connect(m_runs, &QComboBox::activated, this, [this] { showRun(m_runs->currentData().toInt()); });
    connect(m_tabs, &QTabWidget::currentChanged, this, &ResultsPage::showTab);
    connect(m_board->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                const Run* run =
                    index.isValid() ? m_comparison.runOf((*m_comparison.board)[index.row()]) : nullptr;
                if (run && run->id != m_runId)
                    QTimer::singleShot(0, this, [this, id = run->id] { showRun(id); });
            });
    connect(&workspace(), &Workspace::opened, this, [this] {
        m_settling.stop();
        m_ranking.cancel();
        m_comparison = {};
        m_runId = 0;
    });
}

QLayout* ResultsPage::buildHeader()
{
    m_tests = new QComboBox;
    m_tests->setAccessibleName(tr("Test"));
    m_tests->setToolTip(tr("Runs are compared only with those that were tested on the same rows."));
    m_tests->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_tests, &QComboBox::activated, this, [this] { showRun(m_tests->currentData().toInt()); });
    QPushButton* report = makePrimaryButton(tr("Report…"), "toReport");
    connect(report, &QPushButton::clicked, this, [this] { shell().showRun(PageId::Report, m_runId); });

    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(tr("Results"), TextRole::Title));
    header->addSpacing(12);
    header->addWidget(m_tests, 1);
    header->addWidget(makeRunMenu(shell(), [this] { return m_comparison.run; }));
    header->addWidget(report);
    return header;
}

QWidget* ResultsPage::buildOverview()
{
    m_warnings->setObjectName("runWarnings");
    m_board->setToolTip(tr("AUC and average precision are means over the folds. Grey rows are baselines."));
    m_board->setModel(m_boardModel);
    m_board->setRowPadding(5);
    m_board->setMinimumHeight(6 * fontMetrics().height()); // enough rows to compare
    auto* boardCard = new Card({}, m_board);
    boardCard->header()->addWidget(m_finding, 1);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(boardCard);
    splitter->addWidget(buildCharts());
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({3300, 6700});
    auto* overview = new QWidget;
    auto* layout = new QVBoxLayout(overview);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(m_warnings);
    layout->addWidget(splitter, 1);
    return overview;
}

QWidget* ResultsPage::buildCharts()
{
    m_roc = new ChartView;
    m_roc->setObjectName("roc");
    m_importance = new ChartView;
    m_importance->setObjectName("importance");
    m_importanceCard = new Card(tr("Importance"), m_importance);
    m_threshold = new ThresholdPanel;
    connect(m_threshold, &ThresholdPanel::moved, this, [this] {
        m_roc->setChart(rocChart(m_comparison, m_threshold->threshold()));
        m_settling.start();
    });
    connect(m_threshold, &ThresholdPanel::verdictChosen, this, [this](Verdict verdict) {
        m_verdicts->choose(verdict);
        m_tabs->setCurrentIndex(int(Tab::Companies));
    });

    auto* charts = new QWidget;
    auto* layout = new QHBoxLayout(charts);
    layout->setContentsMargins({});
    layout->addWidget(new Card(tr("ROC curves, folds pooled"), m_roc), 9);
    layout->addWidget(m_threshold, 8);
    layout->addWidget(m_importanceCard, 10);
    return charts;
}

void ResultsPage::showRun(int id)
{
    if (m_settling.isActive())
        storeThreshold();
    m_runId = id;
    refresh();
}

void ResultsPage::hideEvent(QHideEvent* event)
{
    if (m_settling.isActive())
        storeThreshold();
    Page::hideEvent(event);
}

void ResultsPage::refresh()
{
    const std::vector<RunPtr>& runs = project().runs;
    if (runs.empty()) {
        m_ranking.cancel();
        m_content->showAdvice(tr("No results yet"), tr("Choose indicators and methods, and press Run."),
                              tr("Go to Models"), [this] { shell().showPage(PageId::Models); });
        return;
    }
    const Result<RunPtr> found = findRun(project(), m_runId);
    const RunPtr run = found ? *found : runs.back();
    m_runId = run->id;
    listTests(*run);
    if (const std::vector<RunPtr> rivals = comparableRuns(runs, *run);
        haveSameScores(rivals, m_comparison.runs)) {
        m_ranking.cancel();
        showComparison({run, rivals, m_comparison.board});
        return;
    }
    const bool isSameTest = m_comparison.run && m_comparison.run->signature == run->signature;
    if (!isSameTest)
        m_content->showAdvice(tr("Working out the intervals…"), {}, {}, {});
    m_ranking.start<Comparison>(
        {},
        [runs, run, known = isSameTest ? m_comparison.board : std::make_shared<Leaderboard>()](Progress) {
            return compareRuns(runs, run, *known);
        },
        [this](Result<Comparison> comparison) {
            if (comparison)
                showComparison(std::move(*comparison));
            else
                shell().showError(comparison.error());
        });
}

void ResultsPage::listTests(const Run& chosen)
{
    m_tests->clear();
    QSet<quint64> seen;
    for (const RunPtr& run : project().runs | std::views::reverse) {
        if (seen.contains(run->signature))
            continue;
        seen << run->signature;
        m_tests->addItem(describeProtocol(run->request.protocol), run->id);
        if (run->signature == chosen.signature)
            m_tests->setCurrentIndex(m_tests->count() - 1);
    }
}

void ResultsPage::showComparison(Comparison comparison)
{
    const bool isMoving = m_comparison.run && m_comparison.run->id == comparison.run->id &&
                          (m_settling.isActive() || m_threshold->isBeingDragged());
    m_comparison = std::move(comparison);
    const Run& run = *m_comparison.run;
    m_content->showContent();
    m_finding->setText(leaderboardFinding(m_comparison));
    m_warnings->setVisible(!run.warnings.isEmpty());
    m_warnings->setText(run.warnings.size() < 2
                            ? run.warnings.value(0)
                            : tr("%1 The Protocol tab lists the %2 warnings.")
                                  .arg(run.warnings.first(), QString::number(run.warnings.size())));
    m_runs->clear();
    for (const Standing& standing : *m_comparison.board) {
        if (const Run* each = m_comparison.runOf(standing))
            m_runs->addItem(m_comparison.nameOf(standing), each->id);
    }
    m_runs->setCurrentIndex(m_runs->findData(run.id));
    m_boardModel->setTable(leaderboardTable(m_comparison));
    m_board->fitColumns();
    m_board->selectRow(int(&m_comparison.standing() - m_comparison.board->data()));

    m_threshold->show(m_comparison, isMoving ? m_threshold->threshold() : run.threshold);
    m_roc->setChart(rocChart(m_comparison, m_threshold->threshold()));
    m_importance->setChart(importanceChart(run, 12));
    m_importanceCard->setTitle(run.isFinished() ? tr("Importance on held-out rows")
                                                : tr("Importance is not measured yet"));
    showTab();
}

void ResultsPage::showTab()
{
    const auto tab = Tab(m_tabs->currentIndex());
    m_detail.cancel();
    if (!m_comparison.run || tab == Tab::Overview)
        return;
    auto run = std::make_shared<Run>(*m_comparison.run);
    run->threshold = m_threshold->threshold();
    if (tab == Tab::Companies) {
        m_verdicts->show(run, run->threshold);
        return;
    }
    const auto work = [tab, run, comparison = Comparison{run, m_comparison.runs, m_comparison.board},
                       project = project()](Progress progress) -> Result<Blocks> {
        if (tab == Tab::Indicators) {
            TRY_ASSIGN(const IndicatorInsight insight, indicatorInsight(project, *run, progress));
            return indicatorBlocks(*run, insight);
        }
        if (tab == Tab::Protocol) {
            Blocks blocks = warningBlocks(*run);
            std::ranges::move(protocolBlocks(*run), std::back_inserter(blocks));
            return blocks;
        }
        if (tab == Tab::Curves)
            return curveBlocks(comparison);
        return tab == Tab::Breakdown ? breakdownBlocks(*run) : methodBlocks(*run);
    };
    auto* view = static_cast<BlockView*>(m_tabs->currentWidget());
    if (view->property("run") != run->id)
        view->setBlocks({Paragraph{tr("Working…"), Tone::Muted}});
    view->setProperty("run", run->id);
    m_detail.start<Blocks>({}, work, [view](const Result<Blocks>& blocks) {
        view->setBlocks(blocks ? *blocks : Blocks{Paragraph{blocks.error().message(), Tone::Concern}});
    });
}

void ResultsPage::storeThreshold()
{
    m_settling.stop();
    if (m_comparison.run && !m_threshold->isBeingDragged() &&
        m_threshold->threshold() != m_comparison.run->threshold)
        workspace().perform(setThreshold(*m_comparison.run, m_threshold->threshold()));
}

} // namespace tickmark
