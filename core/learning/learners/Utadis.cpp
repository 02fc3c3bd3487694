#include "core/learning/learners/Learners.h"
#include "core/learning/learners/LinearProgramme.h"
#include "core/learning/learners/UtilityProgramme.h"
#include "core/learning/steps/Selection.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <set>

namespace tickmark {
namespace {

constexpr int mostSegments = 2000;

/// Stretches of the indicators' ranges, each running towards the sounder end.
struct Segments
{
    std::vector<int> columns;
    std::vector<float> starts;
    std::vector<float> ends;

    [[nodiscard]] int count() const { return int(columns.size()); }
    [[nodiscard]] float passed(int segment, float value) const
    {
        return std::clamp((value - starts[segment]) / (ends[segment] - starts[segment]), 0.0F, 1.0F);
    }
};

/// The threshold less the utility.
struct Shortfall : Predictor
{
    Segments segments;
    std::vector<float> gains;
    double threshold = 0;

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        std::vector<double> scores(frame.rowCount(), threshold);
        for (int segment = 0; segment < segments.count(); ++segment) {
            const std::vector<float>& values = frame.column(segments.columns[segment]);
            for (size_t row = 0; row < values.size() && gains[segment] > 0; ++row)
                scores[row] -= gains[segment] * segments.passed(segment, values[row]);
        }
        return scores;
    }

    void save(ArchiveWriter& archive) const override
    {
        archive << segments.columns << segments.starts << segments.ends << gains << threshold;
    }
};

/// Quantiles, from the riskier end. Equal widths would let one outlier claim a segment for itself.
std::vector<float> breaksOf(const std::vector<float>& values, const std::vector<ClassLabel>& labels,
                            int segments)
{
    const std::vector<float> sorted = sortedKnown(values);
    std::vector<float> breaks;
    for (int place = 0; place <= segments; ++place) {
        const double share = std::clamp(double(place) / segments, 0.01, 0.99);
        breaks.push_back(sorted[std::lround(share * double(sorted.size() - 1))]);
    }
    if (breaks.front() == breaks.back())
        breaks = {sorted.front(), sorted.back()};
    breaks.erase(std::unique(breaks.begin(), breaks.end()), breaks.end());
    if (Ranking(std::vector<double>(values.begin(), values.end()), labels).auc() >= 0.5)
        std::ranges::reverse(breaks);
    return breaks;
}

Segments segmentsOf(const TrainingSet& data, const FitContext& context)
{
    std::vector<std::vector<float>> breaks(data.frame.columnCount());
    parallelFor(data.frame.columnCount(), [&](int column) {
        if (!context.progress.isCancelled())
            breaks[column] =
                breaksOf(data.frame.column(column), data.labels, context.settings.integer("segments"));
    });
    Segments segments;
    for (int column = 0; column < data.frame.columnCount(); ++column) {
        for (size_t place = 1; place < breaks[column].size(); ++place) {
            segments.columns.push_back(column);
            segments.starts.push_back(breaks[column][place - 1]);
            segments.ends.push_back(breaks[column][place]);
        }
    }
    return segments;
}

std::vector<int> classesOf(const TrainingSet& data, bool wantsMiddle)
{
    std::set<int> tainted;
    for (const int row : wantsMiddle ? data.rowsOf(1) : std::vector<int>())
        tainted.insert(data.frame.row(row).company);
    std::vector<int> classes(data.labels.size());
    for (int row = 0; row < std::ssize(classes); ++row)
        classes[row] = data.labels[row] + int(tainted.contains(data.frame.row(row).company));
    const bool hasThree = std::set(classes.begin(), classes.end()).size() == 3;
    return hasThree ? classes : std::vector<int>(data.labels.begin(), data.labels.end());
}

UtilityProblem problemOf(const TrainingSet& data, const Segments& segments, const Settings& settings)
{
    UtilityProblem problem{.passed = Dense(data.frame.rowCount(), segments.count()),
                           .classes = classesOf(data, settings.isOn("middleClass")),
                           .margin = settings.real("margin")};
    for (int segment = 0, criterion = -1; segment < segments.count(); ++segment) {
        criterion += segment == 0 || segments.columns[segment] != segments.columns[segment - 1];
        problem.criteria.push_back(criterion);
        std::ranges::transform(data.frame.column(segments.columns[segment]), problem.passed.column(segment),
                               [&](float value) { return segments.passed(segment, value); });
    }
    return problem;
}

void showWeights(const Frame& frame, const Segments& segments, const UtilityProblem& problem,
                 const UtilitySolution& solution, Remarks& remarks)
{
    std::vector<int> columns = segments.columns;
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    const std::vector<double> weights = solution.average.weights(problem);
    const std::vector<int> order = bestFirst(weights);
    const Frame used = frame.withColumns(columns);
    remarks.exhibits.push_back(meritBars(used, weights, tr("Weight of each indicator"), tr("Weight")));
    std::vector<int> ranged = order;
    std::erase_if(ranged, [&](int criterion) {
        return solution.mostWeights.empty() || isMissing(solution.mostWeights[criterion]);
    });
    QString caption =
        tr("Over the solutions that are almost as good as the best. The model is their average.");
    if (ranged.size() < order.size())
        caption += ' ' + tr("To save time, only the %1 largest of the %2 weights were moved.")
                             .arg(ranged.size())
                             .arg(order.size());
    if (!ranged.empty())
        remarks.exhibits.push_back({.kind = Exhibit::Kind::Table,
                                    .title = tr("Range of each weight"),
                                    .caption = caption,
                                    .xTitle = tr("Indicator"),
                                    .names = used.withColumns(ranged).ids,
                                    .traces = {{tr("Weight"), {}, gather(weights, ranged)},
                                               {tr("Least"), {}, gather(solution.leastWeights, ranged)},
                                               {tr("Most"), {}, gather(solution.mostWeights, ranged)}}});

    constexpr size_t mostCurves = 12;
    for (const int criterion : std::span(order).first(std::min(order.size(), mostCurves))) {
        const QString& id = frame.ids[columns[criterion]];
        auto segment = int(std::ranges::find(problem.criteria, criterion) - problem.criteria.begin());
        Exhibit::Trace curve{id, {segments.starts[segment]}, {0}};
        for (; segment < segments.count() && problem.criteria[segment] == criterion; ++segment) {
            curve.x.push_back(segments.ends[segment]);
            curve.y.push_back(curve.y.back() + solution.average.gains[segment]);
        }
        if (weights[criterion] > 0)
            remarks.exhibits.push_back(
                {.title = tr("Marginal utility, weight %1").arg(formatPercent(weights[criterion])),
                 .xTitle = id,
                 .yTitle = tr("Utility"),
                 .traces = {std::move(curve)},
                 .id = "marginal-utility"});
    }
}

void showSeparation(const TrainingSet& data, const std::vector<double>& utilities, double threshold,
                    Remarks& remarks)
{
    Exhibit chart{.title = tr("Utilities against the threshold"),
                  .caption = tr("Of the training rows. A row below the threshold is classed as positive."),
                  .xTitle = tr("Utility"),
                  .yTitle = tr("Share of the class below")};
    std::array<double, 2> below{};
    for (const ClassLabel label : {0, 1}) {
        std::vector<double> sorted = gather(utilities, data.rowsOf(label));
        std::ranges::sort(sorted);
        const auto size = double(sorted.size());
        below[label] = double(std::ranges::lower_bound(sorted, threshold) - sorted.begin()) / size;
        Exhibit::Trace& trace =
            chart.traces.emplace_back(Exhibit::Trace{label == 1 ? tr("Positive") : tr("Negative")});
        for (const int place : thinned(firstIndexes(int(sorted.size())), 200)) {
            trace.x.push_back(sorted[place]);
            trace.y.push_back((place + 1) / size);
        }
    }
    chart.traces.push_back({tr("Threshold"), {threshold, threshold}, {0, 1}});
    remarks.exhibits.push_back(std::move(chart));
    remarks.exhibits.push_back({.kind = Exhibit::Kind::Table,
                                .title = tr("Error rates at the utility threshold"),
                                .caption = tr("Of the training rows, so they flatter the model."),
                                .xTitle = tr("Error"),
                                .names = {tr("Type I: positives missed"), tr("Type II: negatives flagged")},
                                .traces = {{tr("Rate, %"), {}, {100 * (1 - below[1]), 100 * below[0]}}}});
}

/// As Yang and Jiang (2020) use it, with each class's errors averaged.
class Utadis : public Learner
{
public:
    Utadis()
        : Learner(
              {.id = "utadis",
               .name = tr("UTADIS"),
               .help = tr("Adds up a one-way utility curve for each indicator, found by a linear programme."),
               .parameters =
                   {{"segments", tr("Segments in a curve"), tr("More segments allow finer bends."),
                     IntegerRange{1, 20, 4}, SearchRange{1, 8}},
                    {"margin", tr("Margin"), tr("How far a utility should clear the threshold."),
                     RealRange{0.001, 0.25, 0.05}, SearchRange{0.01, 0.2, true}},
                    {"tolerance", tr("Post-optimality tolerance"),
                     tr("Solutions whose error is within this share of the least are averaged. 0 "
                        "takes one best solution."),
                     RealRange{0, 1, 0.005}},
                    {"mostRanges", tr("Most weights moved"),
                     tr("Post-optimality finds the range of this many of the largest weights. Each takes two "
                        "more programmes."),
                     IntegerRange{1, mostSegments, 20}},
                    {"middleClass", tr("A middle class"),
                     tr("The other years of a company with a positive year rank between the two classes."),
                     Toggle{false}},
                    mostRowsParameter(100'000)},
               .effort = 60,
               .unavailability = LinearProgramme::unavailability()})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& all, FitContext context) const override
    {
        const TrainingSet data = withinMostRows(all, context);
        auto model = std::make_shared<Shortfall>();
        model->segments = segmentsOf(data, context);
        TRY(context.progress.check());
        if (model->segments.count() == 0)
            return Error{.problem = tr("Every indicator is constant in the training rows."),
                         .remedy = tr("Choose indicators that vary.")};
        if (model->segments.count() > mostSegments)
            return Error{.problem = tr("UTADIS takes at most %1 segments over all indicators.")
                                        .arg(formatNumber(mostSegments)),
                         .remedy = tr("Choose fewer indicators, or put a selection step before it.")};
        const UtilityProblem problem = problemOf(data, model->segments, context.settings);
        TRY_ASSIGN(const UtilitySolution solution,
                   solveUtilities(problem, context.settings.real("tolerance"),
                                  context.settings.integer("mostRanges"), context.progress));
        model->gains.assign(solution.average.gains.begin(), solution.average.gains.end());
        model->threshold = solution.average.thresholds.back();
        showSeparation(data, solution.average.ofRows(problem), model->threshold, context.remarks);
        showWeights(data.frame, model->segments, problem, solution, context.remarks);
        return model;
    }

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const override
    {
        auto model = std::make_shared<Shortfall>();
        auto& [columns, starts, ends] = model->segments;
        archive >> columns >> starts >> ends >> model->gains >> model->threshold;
        const auto isStretch = [](float start, float end) {
            return start != end && std::isfinite(end - start);
        };
        const auto isShare = [](float gain) { return gain >= 0 && gain < 1.01F; };
        const bool isSound = columns.size() <= mostSegments && allBelow(columns, inputCount) &&
                             starts.size() == columns.size() && std::ranges::equal(starts, ends, isStretch) &&
                             model->gains.size() == columns.size() &&
                             std::ranges::all_of(model->gains, isShare) && std::isfinite(model->threshold);
        return isSound ? model : nullptr;
    }
};

} // namespace

const Learner& utadisLearner()
{
    static const Utadis learner;
    return learner;
}

} // namespace tickmark
