#include "core/report/RunCharts.h"

#include "core/indicators/Indicator.h"
#include "core/metrics/Splits.h"
#include "core/support/Moments.h"

#include <QPointF>

#include <algorithm>

namespace tickmark {
namespace {

using Kind = Series::Kind;
using Placing = QPointF (*)(const Confusion&);

constexpr size_t mostCurves = 7;
constexpr Axis::Range wholeShare{-0.01, 1.01};

Axis shareAxis(const QString& title)
{
    return {title, Axis::Format::Percent, wholeShare};
}

/// A point for each distinct score, less those too close to the last one to be seen.
Series curveOf(const Ranking& ranking, Placing place)
{
    Series curve;
    const auto add = [&](const Ranking::Cut& cut, bool mustShow) {
        const QPointF point = place(ranking.confusionOf(cut));
        if (isMissing(point.y()))
            return;
        if (!mustShow && !curve.x.empty() &&
            std::abs(point.x() - curve.x.back()) +
                    std::abs(point.y() - curve.y.back()) / std::max(1.0, point.y()) <
                0.004)
            return;
        curve.x.push_back(point.x());
        curve.y.push_back(point.y());
    };
    const std::vector<Ranking::Cut>& cuts = ranking.cuts();
    add({}, true);
    for (size_t index = 0; index < cuts.size(); ++index) {
        const auto flagged = [&](size_t at) { return cuts[at].caught + cuts[at].falseAlarms; };
        // The last point before a long tie starts a diagonal.
        add(cuts[index],
            index + 1 == cuts.size() || flagged(index + 1) - flagged(index) > flagged(cuts.size() - 1) / 250);
    }
    return curve;
}

std::vector<Series> curvesOf(const Comparison& comparison, const Threshold& threshold, Placing place)
{
    std::vector<Series> curves;
    for (const Standing& standing : *comparison.board) {
        const Run* run = comparison.runOf(standing);
        if (run && run->id != comparison.run->id && curves.size() >= mostCurves - 1)
            continue;
        if (!run && standing.pooled.cuts().size() < 2)
            continue;
        Series& curve = curves.emplace_back(curveOf(standing.pooled, place));
        curve.name = comparison.nameOf(standing);
        if (!run) {
            curve.tone = Tone::Muted;
            break;
        }
        curve.colour = int(std::ranges::find(comparison.runs, run, &RunPtr::get) - comparison.runs.begin());
    }
    const QPointF point = place(comparison.run->predictions->confusionAt(threshold));
    curves.push_back({.kind = Kind::Marker,
                      .x = {point.x()},
                      .y = {point.y()},
                      .tone = Tone::Concern,
                      .labels = {tr("%1 at the threshold").arg(comparison.run->name)}});
    return curves;
}

QPointF rocPlace(const Confusion& at)
{
    return {at.falseAlarmRate(), at.recall()};
}

Series diagonal(double end)
{
    return {.kind = Kind::DashedLine, .x = {0, end}, .y = {0, end}, .tone = Tone::Muted};
}

std::vector<int> countedRowsByScore(const Predictions& predictions)
{
    std::vector<int> rows = firstIndexes(predictions.firstRound);
    std::erase_if(rows, [&](int row) { return predictions.labels[row] == unknownLabel; });
    std::ranges::stable_sort(rows, {}, [&](int row) { return predictions.scores[row]; });
    return rows;
}

/// Flat bars, or points, each with a whisker `spreads` long on either side where that is known.
Chart flatChart(Kind kind, const QStringList& names, const std::vector<double>& values,
                const std::vector<double>& spreads)
{
    Series marks{.kind = kind, .x = values, .tone = Tone::Accent};
    Series whiskers{.kind = Kind::Whiskers, .tone = Tone::Muted};
    for (size_t place = 0; place < values.size(); ++place) {
        marks.y.push_back(double(place));
        if (place < spreads.size() && !isMissing(spreads[place] + values[place])) {
            whiskers.starts.push_back(values[place] - spreads[place]);
            whiskers.x.push_back(values[place] + spreads[place]);
            whiskers.y.push_back(double(place));
        }
    }
    Chart chart{.y = {.categories = names}, .series = {marks}};
    if (!whiskers.x.empty())
        chart.series.push_back(whiskers);
    return chart;
}

/// The root stands at the left, and each level a step to the right.
Chart treeChart(const Exhibit& exhibit, const std::function<QString(const QString&)>& nameOf)
{
    const auto placeOf = [](int number) {
        const int level = int(std::bit_width(unsigned(number))) - 1;
        return QPointF(level, 1 - (number + 0.5 - (1 << level)) / (1 << level));
    };
    Chart chart{.x = {.range = Axis::Range{-0.5, 3.35}, .isHidden = true},
                .y = {.range = Axis::Range{0, 1}, .isHidden = true}};
    Series boxes{.kind = Kind::Boxes, .tone = Tone::Accent};
    constexpr int lastBox = 15;
    constexpr int longestName = 26;
    for (const Exhibit::TreeBox& box : exhibit.boxes) {
        const int number = std::clamp(box.number, 1, lastBox);
        const QPointF place = placeOf(number);
        QString name = nameOf(box.indicator);
        if (name.size() > longestName)
            name = name.left(longestName - 1) + u'…';
        const QString rows = tr("%1 rows, %2").arg(formatNumber(box.rows), formatPercent(box.positiveShare));
        boxes.x.push_back(place.x());
        boxes.y.push_back(place.y());
        boxes.labels << (name.isEmpty()
                             ? rows
                             : tr("%1\nat most %2?\n%3").arg(name, formatBrief(box.threshold), rows));
        if (number > 1) {
            const QPointF parent = placeOf(number / 2);
            chart.series.push_back({.x = {parent.x(), parent.x(), place.x()},
                                    .y = {parent.y(), place.y(), place.y()},
                                    .tone = Tone::Muted});
        }
    }
    chart.series.push_back(boxes);
    return chart;
}

Table exhibitTable(const Exhibit& exhibit, const QStringList& names, const QStringList& traceNames)
{
    Table table{.header = QStringList{exhibit.xTitle} + traceNames};
    for (size_t row = 0; const QString& name : names) {
        std::vector<Cell>& cells = table.rows.emplace_back(1, Cell{name});
        for (const Exhibit::Trace& trace : exhibit.traces) {
            const double value = row < trace.y.size() ? trace.y[row] : missing;
            cells.push_back({value == std::trunc(value) ? formatNumber(value) : formatBrief(value)});
        }
        ++row;
    }
    return table;
}

} // namespace

Chart rocFrame()
{
    return {.title = tr("ROC curves"),
            .x = shareAxis(tr("False alarms, of all negatives")),
            .y = shareAxis(tr("Caught, of all positives")),
            .series = {diagonal(1)},
            .legend = Chart::Legend::LowerRight};
}

Series rocCurve(const Ranking& ranking)
{
    return curveOf(ranking, rocPlace);
}

Chart rocChart(const Comparison& comparison, const Threshold& threshold)
{
    Chart chart = rocFrame();
    std::ranges::move(curvesOf(comparison, threshold, rocPlace), std::back_inserter(chart.series));
    return chart;
}

Chart precisionRecallChart(const Comparison& comparison, const Threshold& threshold)
{
    return {.title = tr("Precision and recall"),
            .x = shareAxis(tr("Recall")),
            .y = shareAxis(tr("Precision")),
            .series = curvesOf(comparison, threshold,
                               [](const Confusion& at) { return QPointF(at.recall(), at.precision()); })};
}

Chart liftChart(const Comparison& comparison, const Threshold& threshold)
{
    const auto place = [](const Confusion& at) {
        const double reviewed = double(at.flagged()) / at.total();
        return QPointF(reviewed, at.flagged() > 0 ? at.recall() / reviewed : missing);
    };
    return {.title = tr("Lift"),
            .x = shareAxis(tr("Rows reviewed, riskiest first")),
            .y = {tr("Times better than chance")},
            .series = curvesOf(comparison, threshold, place),
            .guides = {{Qt::Horizontal, 1}}};
}

Chart calibrationChart(const Run& run)
{
    const Predictions& predictions = *run.predictions;
    const std::vector<int> rows = countedRowsByScore(predictions);
    Series groups{.kind = Kind::LineWithPoints, .tone = Tone::Accent};
    constexpr size_t leastRows = 20;
    size_t start = 0;
    for (const double upTo : {0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 1.0}) {
        const auto end = size_t(upTo * double(rows.size()));
        if (upTo < 1 && (end - start < leastRows || rows.size() - end < leastRows))
            continue;
        const std::span group = std::span(rows).subspan(start, end - start);
        start = end;
        groups.x.push_back(momentsOf(gather(predictions.scores, group)).mean());
        groups.y.push_back(momentsOf(gather(predictions.labels, group)).mean());
        groups.labels << tr("%1 rows").arg(formatNumber(double(group.size())));
    }
    return {.title = tr("Calibration"),
            .x = {tr("Predicted risk"), Axis::Format::Percent},
            .y = {tr("Share found positive"), Axis::Format::Percent},
            .series = {diagonal(std::max(groups.x.back(), std::ranges::max(groups.y))), groups}};
}

Chart distributionChart(const Run& run, const Threshold& threshold)
{
    constexpr int binCount = 25;
    const Predictions& predictions = *run.predictions;
    const std::vector<int> rows = countedRowsByScore(predictions);
    const double width = std::max(predictions.scores[rows.back()], 1e-9) / binCount;
    Chart chart{.title = tr("Scores by class"),
                .x = {tr("Predicted risk"), Axis::Format::Percent},
                .y = {tr("Share of the class"), Axis::Format::Percent},
                .guides = {{Qt::Vertical, threshold.risk,
                            threshold.byFold.empty() ? tr("Threshold") : tr("Middle threshold")}}};
    for (const ClassLabel label : {0, 1}) {
        std::vector<double> counts(binCount);
        double total = 0;
        for (const int row : rows) {
            const bool isOfClass = predictions.labels[row] == label;
            counts[std::clamp(int(predictions.scores[row] / width), 0, binCount - 1)] += isOfClass;
            total += isOfClass;
        }
        Series steps{.name = label == 1 ? tr("Positive") : tr("Negative"),
                     .tone = label == 1 ? Tone::Concern : Tone::Accent};
        for (int bin = 0; bin < binCount; ++bin) {
            steps.x.insert(steps.x.end(), {bin * width, (bin + 1) * width});
            steps.y.insert(steps.y.end(), 2, counts[bin] / total);
        }
        chart.series.push_back(steps);
    }
    return chart;
}

Chart importanceChart(const Run& run, int mostBars)
{
    QStringList names;
    QStringList notes;
    std::vector<double> falls;
    std::vector<double> spreads;
    for (const Importance& each :
         std::span(run.importance).first(std::min<size_t>(mostBars, run.importance.size()))) {
        names << run.nameOf(each.id);
        notes << (each.keptShare < 1 ? tr("Kept in %1 of the folds").arg(formatPercent(each.keptShare, 0))
                                     : QString());
        falls.push_back(each.fall);
        spreads.push_back(each.spread);
    }
    Chart chart = flatChart(Kind::Bars, names, falls, spreads);
    chart.title = tr("Importance");
    chart.x.title = tr("Fall in AUC when shuffled");
    chart.series.front().labels = notes;
    return chart;
}

Chart dependenceChart(const Dependence& dependence)
{
    return {.title = tr("Risk by %1").arg(dependence.name),
            .x = {dependence.name},
            .y = {tr("Mean predicted risk"), Axis::Format::Percent},
            .series = {{.kind = Kind::LineWithPoints,
                        .x = dependence.values,
                        .y = dependence.risks,
                        .tone = Tone::Accent}}};
}

Chart waterfallChart(const Explanation& explanation, bool isRisk, int mostBars)
{
    const auto figure = [&](double value) {
        return isRisk ? formatPercent(value, 2) : formatNumber(value, 2);
    };
    Chart chart{
        .title = tr("What makes up the score"),
        .x = {isRisk ? tr("Predicted risk") : tr("Anomaly score"),
              isRisk ? Axis::Format::Percent : Axis::Format::Number},
        .series = {{.kind = Kind::Bars, .tone = Tone::Concern}, {.kind = Kind::Bars, .tone = Tone::Accent}},
        .guides = {{Qt::Vertical, explanation.score}}};
    double reached = explanation.start;
    const auto addBar = [&](const QString& name, double effect) {
        Series& bars = chart.series[effect < 0];
        bars.starts.push_back(reached);
        bars.x.push_back(reached += effect);
        bars.y.push_back(double(chart.y.categories.size()));
        bars.labels
            << (effect < 0 ? tr("Lowers it by %1") : tr("Raises it by %1")).arg(figure(std::abs(effect)));
        chart.y.categories << name;
    };
    const int shown = std::min(mostBars, int(explanation.reasons.size()));
    for (const Reason& reason : std::span(explanation.reasons).first(shown))
        addBar(describeReason(reason), reason.effect);
    if (shown < std::ssize(explanation.reasons))
        addBar(tr("The other %1").arg(explanation.reasons.size() - shown), explanation.score - reached);
    std::erase_if(chart.series, [](const Series& bars) { return bars.x.empty(); });
    return chart;
}

QString describeReason(const Reason& reason)
{
    if (isMissing(reason.value))
        return tr("%1: no value").arg(reason.name);
    // Models hold values to seven digits, so the last digits of a large one are noise.
    return tr("%1: %2").arg(reason.name, std::abs(reason.value) < 1e6 ? formatBrief(reason.value)
                                                                      : formatMoney(reason.value, {}));
}

Blocks exhibitBlocks(const Exhibit& exhibit, const Run* run)
{
    const auto nameOf = [&](const QString& id) { return run ? run->nameOf(id) : id; };
    QStringList names;
    QStringList traceNames;
    std::ranges::transform(exhibit.names, std::back_inserter(names), nameOf);
    for (const Exhibit::Trace& trace : exhibit.traces)
        traceNames << nameOf(trace.name);

    if (exhibit.kind == Exhibit::Kind::Table)
        return {Heading{exhibit.title, 2}, Paragraph{exhibit.caption, Tone::Muted},
                exhibitTable(exhibit, names, traceNames)};
    Figure figure{.caption = exhibit.caption, .aspect = 0.45, .id = exhibit.id};
    if (exhibit.kind == Exhibit::Kind::Lines || exhibit.kind == Exhibit::Kind::Points) {
        for (int index = 0; const Exhibit::Trace& trace : exhibit.traces) {
            figure.chart.series.push_back(
                {.kind = exhibit.kind == Exhibit::Kind::Lines ? Kind::Line : Kind::Points,
                 .name = traceNames[index],
                 .x = trace.x,
                 .y = trace.y,
                 .colour = index});
            ++index;
        }
        if (exhibit.kind == Exhibit::Kind::Points && !names.isEmpty()) {
            figure.chart.series.back().kind = Kind::Marker;
            figure.chart.series.back().tone = Tone::Concern;
            figure.chart.series.back().labels = names;
        }
    } else if (exhibit.kind == Exhibit::Kind::Tree) {
        figure.chart = treeChart(exhibit, nameOf);
        figure.aspect = 0.6;
    } else {
        const Exhibit::Trace& trace = exhibit.traces.front();
        const bool isBars = exhibit.kind == Exhibit::Kind::Bars;
        constexpr int mostBars = 30; // more would not fit a page
        std::vector<double> values = trace.y;
        if (isBars && names.size() > mostBars) {
            figure.caption =
                (figure.caption + ' ' + tr("The first %1 of %2 are shown.").arg(mostBars).arg(names.size()))
                    .trimmed();
            names.resize(mostBars);
            values.resize(mostBars);
        }
        figure.chart = flatChart(isBars ? Kind::Bars : Kind::Points, names, values,
                                 isBars ? std::vector<double>() : trace.x);
        figure.aspect = aspectOfBars(figure.chart);
    }
    figure.chart.title = exhibit.title;
    figure.chart.x.title = nameOf(exhibit.xTitle);
    // Curves of single indicators come in numbers, and need little room.
    if (exhibit.kind == Exhibit::Kind::Lines && exhibit.traces.size() == 1 &&
        exhibit.traces.front().name == exhibit.xTitle) {
        figure.chart.series.front().name.clear();
        figure.isHalf = true;
        figure.aspect = 0.62;
    }
    figure.chart.y.title = exhibit.yTitle;
    return {figure};
}

Blocks withExhibits(Blocks blocks, const Run& run)
{
    for (const Exhibit& exhibit : run.exhibits)
        std::ranges::move(exhibitBlocks(exhibit, &run), std::back_inserter(blocks));
    return blocks;
}

double aspectOfBars(const Chart& chart)
{
    return 0.09 + 0.027 * double(chart.y.categories.size());
}

} // namespace tickmark
