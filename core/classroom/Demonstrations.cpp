#include "core/classroom/Demonstrations.h"

#include "core/learning/steps/Steps.h"
#include "core/metrics/Intervals.h"
#include "core/report/RunCharts.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr int foldCount = 5;
constexpr int gridSide = 70;

struct Trial
{
    double auc = missing;
    Series curve;
};

/// Folds of whole companies, or else of single rows.
Result<Trial> crossValidate(const Recipe& recipe, const TrainingSet& data, bool keepsCompanies,
                            Progress progress)
{
    const std::vector<int> groups =
        keepsCompanies ? data.frame.companies() : firstIndexes(data.frame.rowCount());
    TRY_ASSIGN(const std::vector<double> scores,
               outOfFoldScores(recipe, data, companyFolds(groups, data.labels, foldCount, Random(1)),
                               Random(2), progress));
    const Ranking ranking(scores, data.labels);
    return Trial{ranking.auc(), rocCurve(ranking)};
}

Figure contrast(const QString& title, Trial honest, Trial wrong, const QString& caption)
{
    honest.curve.name = tr("Honest: AUC %1").arg(formatNumber(honest.auc, 2));
    honest.curve.tone = Tone::Accent;
    wrong.curve.name = tr("Wrong: AUC %1").arg(formatNumber(wrong.auc, 2));
    wrong.curve.tone = Tone::Concern;
    Chart chart = rocFrame();
    chart.title = title;
    chart.series.insert(chart.series.end(), {wrong.curve, honest.curve});
    chart.stamp = tr("Wrong on purpose: not a result");
    return {chart, caption, 0.9, true};
}

Axis middleOf(const QString& title, const std::vector<float>& values)
{
    const std::vector<float> known = sortedKnown(values);
    const double low = known[known.size() / 100];
    const double high = known[known.size() - 1 - known.size() / 100];
    return {.title = title, .range = high > low ? Axis::Range{low, high} : Axis::Range{low - 1, high + 1}};
}

/// A flat strip for each stretch of a grid row that is flagged.
Series flaggedRegion(const Pipeline& pipeline, double threshold, const QStringList& ids, Axis::Range x,
                     Axis::Range y)
{
    const auto at = [](Axis::Range range, double step) {
        return range.low + (range.high - range.low) * step / gridSide;
    };
    std::vector<float> across;
    std::vector<float> up;
    for (int row = 0; row < gridSide; ++row) {
        for (int column = 0; column < gridSide; ++column) {
            across.push_back(float(at(x, column + 0.5)));
            up.push_back(float(at(y, row + 0.5)));
        }
    }
    const std::vector<double> scores = pipeline.score(
        {ids, {share(across), share(up)}, std::make_shared<std::vector<RowContext>>(across.size())});
    Series region{.kind = Series::Kind::Shade, .tone = Tone::Caution};
    for (int row = 0; row < gridSide; ++row) {
        for (int column = 0, start = 0; column <= gridSide; ++column) {
            if (column < gridSide && scores[row * gridSide + column] >= threshold)
                continue;
            if (column > start) {
                region.starts.push_back(at(x, start));
                region.x.push_back(at(x, column));
                region.y.push_back(at(y, row));
                region.yHigh.push_back(at(y, row + 1));
            }
            start = column + 1;
        }
    }
    return region;
}

} // namespace

Result<Blocks> wrongWayBlocks(const AnalysisData& analysis, Progress progress)
{
    TRY_ASSIGN(Method method, findMethod("forest"));
    Recipe& plain = method.recipe;
    plain.learner.settings.set("treeCount", 100);
    Recipe balanced = plain;
    const Configured<Step> smote = Configured<Step>::of(smoteStep());
    balanced.steps.push_back(smote);
    TRY_ASSIGN(const Experiment experiment, prepareExperiment(analysis, {method}, progress.part(0)));
    const TrainingSet data = experiment.trainingSet(experiment.finalFold());

    TrainingSet leaky = data;
    Remarks unread;
    for (const Configured<Step>& step : balanced.steps)
        TRY(step.part->fit(leaky, {step.settings, Random(3), progress.part(0), unread}));

    TRY_ASSIGN(const Trial smoteInside, crossValidate(balanced, data, true, progress.part(0.35)));
    TRY_ASSIGN(const Trial smoteBefore, crossValidate(plain, leaky, false, progress.part(0.35)));
    TRY_ASSIGN(const Trial wholeCompanies, crossValidate(plain, data, true, progress.part(0.15)));
    TRY_ASSIGN(const Trial singleRows, crossValidate(plain, data, false, progress.part(0.15)));
    return Blocks{Paragraph{tr("Wrong on purpose. The orange curves come from leaks, and are not results."),
                            Tone::Caution},
                  contrast(tr("SMOTE before the split"), smoteInside, smoteBefore,
                           tr("SMOTE makes rows between real positives. Made before the split, they carry "
                              "the test rows into training.")),
                  contrast(tr("One company on both sides"), wholeCompanies, singleRows,
                           tr("With single rows dealt into folds, the forest can meet other years of the "
                              "same scheme in training."))};
}

Result<Chart> boundaryChart(const AnalysisData& analysis, const Method& method, const QString& across,
                            const QString& up, Progress progress)
{
    if (across == up)
        return Error{.problem = tr("The two indicators are the same."),
                     .remedy = tr("Choose another for one axis.")};
    TRY_ASSIGN(const Experiment experiment,
               prepareExperiment(analysis, {method, {across, up}}, progress.part(0)));
    const TrainingSet all = experiment.trainingSet(experiment.finalFold());
    // Even classes put the boundary where it can be seen.
    std::vector<int> rows = thinned(all.rowsOf(1), 400);
    std::ranges::copy(thinned(all.rowsOf(0), std::max<size_t>(rows.size(), 100)), std::back_inserter(rows));
    std::ranges::sort(rows);
    const TrainingSet data = all.withRows(rows);
    if (std::ranges::any_of(data.frame.columns,
                            [](const Values& column) { return sortedKnown(*column).empty(); }))
        return Error{.problem = tr("One of the indicators is known for too few labelled rows."),
                     .remedy = tr("Choose another.")};
    TRY_ASSIGN(const Fitted fitted, fitPipeline(method.recipe, data, {Random(1), progress, true}));

    const std::vector<ModelInput> inputs = describeInputs(analysis, data.frame.ids);
    Chart chart{.title = tr("Where %1 flags").arg(method.name),
                .x = middleOf(inputs[0].name, data.frame.column(0)),
                .y = middleOf(inputs[1].name, data.frame.column(1))};
    const double threshold =
        Ranking(fitted.pipeline.score(data.frame), data.labels).thresholdFlagging(int(data.rowsOf(1).size()));
    chart.series.push_back(
        flaggedRegion(fitted.pipeline, threshold, data.frame.ids, *chart.x.range, *chart.y.range));
    for (const ClassLabel label : {0, 1}) {
        Series points{.kind = Series::Kind::Points,
                      .name = experiment.tested.target->levels.value(label, QString::number(label)),
                      .tone = label == 1 ? Tone::Concern : Tone::Accent};
        for (const int row : data.rowsOf(label)) {
            points.x.push_back(data.frame.column(0)[row]);
            points.y.push_back(data.frame.column(1)[row]);
        }
        chart.series.push_back(points);
    }
    return chart;
}

} // namespace tickmark
