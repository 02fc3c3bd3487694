#include "core/report/ModelReport.h"

#include "core/report/Arrangement.h"
#include "core/report/RunCharts.h"
#include "core/report/RunTables.h"

#include <algorithm>

namespace tickmark {
namespace {

Figure half(Chart chart, const QString& caption, double aspect = 0.9)
{
    return {std::move(chart), caption, aspect, true};
}

Blocks summaryBlocks(const Comparison& comparison)
{
    const Run& run = *comparison.run;
    const Standing& standing = comparison.standing();
    const Confusion confusion = run.predictions->confusionAt(run.threshold);
    Blocks blocks{
        Paragraph{
            tr("%1 was tested on %2 company-years that it had not trained on, of which %3 are positive. Its "
               "AUC is %4 and its average precision is %5, as means over the folds. At a threshold of %6 it "
               "catches %7 of the positives, with %8 false alarms.")
                .arg(run.name, formatNumber(confusion.total()), formatNumber(confusion.positives()),
                     formatNumber(standing.skill.auc.value, 3),
                     formatNumber(standing.skill.averagePrecision.value, 3), run.threshold.describe(),
                     formatNumber(confusion.caught), formatNumber(confusion.falseAlarms))},
        Paragraph{tr("A high score is a reason to look at a company. It is not a finding about it."),
                  Tone::Muted}};
    if (run.isSimulated)
        blocks.push_back(Paragraph{tr("The data is simulated. These figures say nothing of real companies."),
                                   Tone::Caution});
    addWarnings(blocks, run.warnings);
    return blocks;
}

Blocks leaderboardBlocks(const Comparison& comparison)
{
    return {
        Paragraph{leaderboardFinding(comparison)}, leaderboardTable(comparison),
        Paragraph{
            tr("AUC and average precision are means over the folds; the Brier score pools them. Intervals "
               "and differences come from %1 resamples of the companies. Rows in grey are baselines that "
               "learn nothing; where one has no value, the row ranks as its median.")
                .arg(CompanyResamples::count),
            Tone::Muted}};
}

QString describeThresholdChoice(const Run& run)
{
    if (run.threshold != run.bestThreshold)
        return tr("That was chosen by the user; held-out training rows gave the best F1 at %1.")
            .arg(run.bestThreshold.describe());
    if (!run.threshold.byFold.empty())
        return tr("Each fold has its own, which gave the best F1 on that fold's held-out training rows, so "
                  "no test row had a say in it.");
    const std::vector<int>& folds = run.predictions->folds;
    if (std::ranges::count(folds, folds.front()) < std::ssize(folds))
        return tr("Tickmark %1 chose it from all the folds together, so the test rows had a say in it. Run "
                  "the method again for a threshold within each fold.")
            .arg(run.version);
    return tr("That gave the best F1 on training rows that were held out, so no test row had a say in it.");
}

Blocks thresholdBlocks(const Comparison& comparison)
{
    const Run& run = *comparison.run;
    const Confusion confusion = run.predictions->confusionAt(run.threshold);
    return {Paragraph{tr("A row is flagged where its risk reaches a threshold of %1. %2")
                          .arg(run.threshold.describe(), describeThresholdChoice(run))},
            Figure{rocChart(comparison, run.threshold),
                   tr("The folds are pooled. The dot marks %1 at its threshold.").arg(run.name), 0.62},
            Heading{tr("Confusion matrix"), 2}, confusionTable(confusion, run.positiveName),
            measuresTable(confusion)};
}

} // namespace

Blocks warningBlocks(const Run& run)
{
    Blocks blocks;
    addWarnings(blocks, run.warnings);
    return blocks;
}

Blocks curveBlocks(const Comparison& comparison)
{
    const Run& run = *comparison.run;
    return {
        half(precisionRecallChart(comparison, run.threshold), tr("The folds are pooled.")),
        half(liftChart(comparison, run.threshold), tr("How much richer in positives the riskiest rows are.")),
        half(calibrationChart(run),
             tr("On the diagonal, a risk from %1 can be read as a probability.").arg(run.name), 0.75),
        half(distributionChart(run, run.threshold), tr("As %1 gave them.").arg(run.name), 0.75)};
}

Blocks breakdownBlocks(const Run& run)
{
    Blocks blocks{
        Heading{tr("The top of the ranking"), 2},
        Paragraph{tr("The positives caught are a sum over the folds, and the rest are means."), Tone::Muted},
        topShareTable(*run.predictions)};
    for (const auto& [grouping, title] :
         {std::pair(Grouping::Year, tr("By year")), std::pair(Grouping::Industry, tr("By industry")),
          std::pair(Grouping::Fold, tr("By fold"))}) {
        if (const Table table = groupTable(*run.predictions, grouping, run.threshold); !table.rows.empty())
            blocks.insert(blocks.end(), {Heading{title, 2}, table});
    }
    return blocks;
}

Blocks indicatorBlocks(const Run& run, const IndicatorInsight& insight)
{
    constexpr int mostShown = 15;
    if (!run.isFinished())
        return {Paragraph{tr("The run stopped before importance was measured. Run it again for that.")}};
    const Chart bars = importanceChart(run, mostShown);
    Blocks blocks{
        Figure{bars,
               tr("How far AUC on held-out rows falls when one indicator is shuffled, with one standard "
                  "deviation either side. Indicators that can stand in for one another each look less "
                  "important than they are."),
               aspectOfBars(bars)}};
    if (std::ranges::any_of(run.importance, [](const Importance& each) { return each.keptShare < 1; }))
        blocks.push_back(importanceTable(run, 2 * mostShown));
    for (const Dependence& dependence : insight.dependences)
        blocks.push_back(half(dependenceChart(dependence),
                              tr("The final model's mean risk, with the indicator set to each value."),
                              0.62));
    if (insight.names.size() > 1)
        blocks.insert(blocks.end(), {Heading{tr("Rank correlations among the leading indicators"), 2},
                                     correlationTable(insight.names, insight.correlations)});
    return blocks;
}

Blocks methodBlocks(const Run& run)
{
    Blocks blocks{Paragraph{run.request.method.description}, settingsTable(run.request.method.recipe)};
    if (!run.exhibits.empty())
        blocks.push_back(
            Paragraph{tr("What follows is of the first fold's model and its training rows."), Tone::Muted});
    return withExhibits(std::move(blocks), run);
}

Blocks protocolBlocks(const Run& run)
{
    return {
        funnelTable(run), protocolTable(run),
        Paragraph{tr("Every step and the calibration were learned from training rows alone."), Tone::Muted},
        Heading{tr("The %1 indicators").arg(formatNumber(double(run.indicatorNames.size()))), 2},
        Paragraph{run.indicatorNames.isEmpty() ? tr("The method reads text alone.")
                                               : run.indicatorNames.join("; ") + '.',
                  Tone::Muted}};
}

Document modelReport(const QString& projectName, const Comparison& comparison,
                     const IndicatorInsight& insight)
{
    const Run& run = *comparison.run;
    QStringList stamps;
    if (run.isSimulated)
        stamps << tr("Simulated data");
    if (run.request.protocol.shufflesLabels)
        stamps << tr("Labels shuffled");
    Document document{
        .title = tr("Model report: %1").arg(run.name),
        .subtitle = tr("Project %1 · Label %2").arg(projectName, describeProtocol(run.request.protocol)),
        .stamp = stamps.join(", ")};
    addSection(document, section("summary", tr("Summary")), summaryBlocks(comparison));
    addSection(document, section("leaderboard", tr("Leaderboard")), leaderboardBlocks(comparison));
    addSection(document, section("threshold", tr("ROC curves and the threshold")),
               thresholdBlocks(comparison));
    addSection(document, section("importance", tr("Importance")), indicatorBlocks(run, insight));
    addSection(document, section("curves", tr("More curves")), curveBlocks(comparison));
    addSection(document, section("groups", tr("Results by group")), breakdownBlocks(run));
    addSection(document, section("method", tr("The method")), methodBlocks(run));
    addSection(document, section("protocol", tr("Data and protocol")), protocolBlocks(run));
    return document;
}

} // namespace tickmark
