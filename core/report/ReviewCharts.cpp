#include "core/report/ReviewCharts.h"

#include "core/report/Schedule.h"
#include "core/review/Assessment.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

using Kind = Series::Kind;

Axis yearAxis()
{
    return {tr("Fiscal year"), Axis::Format::Year};
}

Axis valueAxis(const CompanyReview& review, Unit unit)
{
    const QString currency = review.results().facts().currency(review.row());
    if (unit == Unit::Money)
        return {currency.isEmpty() ? tr("Amount") : currency};
    return {unit == Unit::Number ? tr("Value") : unitName(unit),
            unit == Unit::Percent ? Axis::Format::Percent : Axis::Format::Number};
}

Series seriesOf(History history, Kind kind, const QString& name, Tone tone)
{
    return {.kind = kind,
            .name = name,
            .x = std::move(history.years),
            .y = std::move(history.values),
            .tone = tone};
}

/// Each line takes the colour of the graver zone beside it.
std::vector<Guide> cutOffs(const Score& score, Unit unit)
{
    std::vector<Guide> guides;
    for (auto zone = score.zones.begin(); zone + 1 != score.zones.end(); ++zone) {
        const ScoreZone& graver = zone->flag > zone[1].flag ? *zone : zone[1];
        if (zone->flag != zone[1].flag)
            guides.push_back({Qt::Horizontal, zone->upTo,
                              unit == Unit::Whole ? graver.name : formatValue(zone->upTo, unit),
                              toneOf(graver.flag)});
    }
    return guides;
}

void addPeerBand(Chart& chart, const CompanyReview& review, const Indicator& indicator)
{
    Series band{.kind = Kind::Band, .name = tr("Middle half of peers"), .tone = Tone::Muted};
    Series median{.kind = Kind::DashedLine, .name = tr("Peers' median"), .tone = Tone::Muted};
    for (const double year : chart.series.front().x) {
        const Quartiles quartiles = review.peers().quartiles(indicator, int(year));
        if (isMissing(quartiles.median))
            continue;
        band.x.push_back(year);
        band.y.push_back(quartiles.lower);
        band.yHigh.push_back(quartiles.upper);
        median.y.push_back(quartiles.median);
    }
    if (band.x.size() == 1) { // a band needs some width to be seen
        band.x = {band.x[0] - 0.25, band.x[0] + 0.25};
        for (std::vector<double>* values : {&band.y, &band.yHigh, &median.y})
            values->push_back(values->front());
    }
    median.x = band.x;
    if (band.x.empty())
        return;
    chart.series.front().name = review.company();
    chart.series.insert(chart.series.end(), {median, band});
}

/// Flat bars, coloured by whether each points the way of concern.
Chart pushBars(const QString& title, const Axis& axis, const std::vector<ScorePart>& parts, Concern concern)
{
    Chart chart{.title = title, .x = axis};
    chart.series = {{.kind = Kind::Bars, .tone = Tone::Concern}, {.kind = Kind::Bars, .tone = Tone::Accent}};
    for (const ScorePart& part : parts) {
        Series& series = chart.series[(part.points > 0) == (concern == Concern::Low)];
        series.x.push_back(part.points);
        series.y.push_back(double(chart.y.categories.size()));
        chart.y.categories << (isMissing(part.points) ? tr("(unknown) %1").arg(part.name) : part.name);
    }
    return chart;
}

FirstDigits digitsOf(const CompanyReview& review)
{
    return countFirstDigits(review.results().facts().amounts(review.row()));
}

Chart digitChart(const CompanyReview& review)
{
    const FirstDigits digits = digitsOf(review);
    Chart chart{.title = tr("First digits"),
                .x = {tr("First digit")},
                .y = {tr("Share of amounts"), Axis::Format::Percent}};
    chart.series = {{.kind = Kind::Bars, .name = tr("These statements"), .tone = Tone::Accent},
                    {.kind = Kind::LineWithPoints, .name = tr("Benford's law"), .tone = Tone::Caution}};
    for (int digit = 1; digit <= 9; ++digit) {
        chart.x.categories << QString::number(digit);
        for (Series& series : chart.series)
            series.x.push_back(digit - 1);
        chart.series[0].y.push_back(digits.share(digit));
        chart.series[1].y.push_back(FirstDigits::expectedShare(digit));
    }
    return chart;
}

/// Leaves out wild values, which would press all the others into a corner, but never the company's own.
std::optional<Axis::Range> rangeOfMost(const std::vector<double>& values, double own)
{
    const Quartiles quartiles = Quartiles::of(values, 12);
    const double reach = 4 * (quartiles.upper - quartiles.lower);
    if (!(reach > 0))
        return std::nullopt;
    Axis::Range range{std::fmin(own, quartiles.lower), std::fmax(own, quartiles.upper)};
    for (const double value : values) {
        if (value > quartiles.lower - reach && value < quartiles.upper + reach)
            range = {std::min(range.low, value), std::max(range.high, value)};
    }
    const double margin = 0.06 * (range.high - range.low);
    return Axis::Range{range.low - margin, range.high + margin};
}

} // namespace

Chart trendChart(const CompanyReview& review, const Indicator& indicator)
{
    Chart chart{.title = indicator.name, .x = yearAxis(), .y = valueAxis(review, indicator.unit)};
    const Score* score = review.catalogue().findScore(indicator.id);
    chart.series = {seriesOf(review.history(indicator.node), Kind::LineWithPoints, QString(), Tone::Accent)};
    if (score) {
        chart.y.title = tr("Score");
        chart.guides = cutOffs(*score, indicator.unit);
    } else {
        addPeerBand(chart, review, indicator);
    }
    return chart;
}

Chart contributionChart(const CompanyReview& review, const Score& score)
{
    if (score.terms.empty())
        return digitChart(review);
    const Indicator& indicator = review.catalogue().at(score.id);
    return pushBars(
        tr("%1: what each part adds").arg(indicator.name),
        {tr("Points in %1").arg(yearName(review.year())), valueAxis(review, indicator.unit).format},
        partsOf(review, score, review.position()), indicator.concern);
}

QString describeContributions(const CompanyReview& review, const Score& score)
{
    if (score.terms.empty())
        return tr("The first digits of %1 different amounts.").arg(digitsOf(review).total);
    return score.baseline() == 0 ? tr("What each part adds.")
                                 : tr("What each part adds to a baseline of %1.")
                                       .arg(formatValue(score.baseline(), Unit::Number));
}

Chart expectationChart(const CompanyReview& review, const Analytic& analytic)
{
    const History actual = review.history(analytic.actual);
    Chart chart{.title = analytic.name, .x = yearAxis(), .y = valueAxis(review, Unit::Money)};
    chart.series = {seriesOf(actual, Kind::LineWithPoints, tr("Actual"), Tone::Accent)};
    if (!analytic.hasExpectation()) {
        chart.series[0].kind = Kind::Bars;
        chart.series[0].name = tr("Amount, in the years when it holds");
    }
    History other = actual;
    for (std::size_t at = 0; at < other.years.size(); ++at) {
        if (const int position = review.positionOf(int(other.years[at])); position >= 0) {
            const Assessment found = assess(review, analytic, position);
            other.values[at] = analytic.hasExpectation() ? found.expected : found.difference;
        }
    }
    if (analytic.hasExpectation())
        chart.series.push_back(seriesOf(other, Kind::LineWithPoints, tr("Expected"), Tone::Muted));
    else
        chart.series[0].y = other.values;
    return chart;
}

Chart dupontChart(const CompanyReview& review)
{
    std::vector<ScorePart> parts;
    for (const char* id : {"margin_effect", "turnover_effect", "leverage_effect", "return_on_equity_change"})
        parts.push_back(
            {.name = review.catalogue().at(id).name, .points = review.value(id, review.position())});
    return pushBars(
        tr("What moved the return on equity"),
        {tr("Change in return on equity in %1").arg(yearName(review.year())), Axis::Format::Percent}, parts,
        Concern::Low);
}

PeerScatter peerScatter(const CompanyReview& review, const Indicator& x, const Indicator& y)
{
    const PeerGroup& peers = review.peers();
    PeerScatter scatter{.chart = {.title = tr("%1 against %2").arg(y.name, x.name),
                                  .x = {x.name, valueAxis(review, x.unit).format},
                                  .y = {y.name, valueAxis(review, y.unit).format}}};
    Series points{.kind = Kind::Points, .tone = Tone::Muted};
    for (const int position : peers.positions(x.dependsOnCurrency() ? x : y, review.year())) {
        const double across = peers.results().value(x.node, position);
        const double up = peers.results().value(y.node, position);
        if (isMissing(across) || isMissing(up))
            continue;
        points.x.push_back(across);
        points.y.push_back(up);
        points.labels << peers.results().panel().companyOf(peers.results().rows()[position]);
        scatter.positions.push_back(position);
    }
    const Series own{.kind = Kind::Marker,
                     .name = review.company(),
                     .x = {review.results().value(x.node, review.position())},
                     .y = {review.results().value(y.node, review.position())},
                     .tone = Tone::Accent};
    Chart& chart = scatter.chart;
    chart.x.range = rangeOfMost(points.x, own.x[0]);
    chart.y.range = rangeOfMost(points.y, own.y[0]);
    const auto isOff = [](const Axis& axis, double value) {
        return axis.range && (value < axis.range->low || value > axis.range->high);
    };
    int offChart = 0;
    for (std::size_t at = 0; at < points.x.size(); ++at)
        offChart += isOff(chart.x, points.x[at]) || isOff(chart.y, points.y[at]);
    if (!points.x.empty())
        points.name = (offChart ? tr("Peers: %1, with %2 off the chart").arg(points.x.size()).arg(offChart)
                                : tr("Peers: %1").arg(points.x.size()));
    chart.series = {points, own};
    for (const auto& [indicator, direction] : {std::pair{&x, Qt::Vertical}, {&y, Qt::Horizontal}}) {
        if (const double median = peers.quartiles(*indicator, review.year()).median; !isMissing(median))
            chart.guides.push_back({direction, median, tr("Peers' median")});
    }
    return scatter;
}

Chart responseChart(const CompanyReview& review, const Trial& trial)
{
    constexpr int steps = 24;
    Chart chart{.title = topicName(review.context(), trial.topic),
                .x = {trial.entry.amount < 0 ? tr("Amount reversed") : tr("Amount booked")},
                .y = {tr("Above expectation")}};
    Series curve{.kind = Kind::Line, .tone = Tone::Accent};
    const double limit = trial.limit(review);
    for (int step = 0; step <= steps; ++step) {
        curve.x.push_back(limit * step / steps);
        curve.y.push_back(trial.response(trial.at(review, curve.x.back())));
    }
    chart.series = {curve};
    chart.guides = {{Qt::Horizontal, 0, tr("As expected")}};
    if (const Score* score = review.catalogue().findScore(trial.topic)) {
        const Unit unit = review.catalogue().at(score->id).unit;
        chart.y = {tr("Score"), valueAxis(review, unit).format};
        chart.guides = cutOffs(*score, unit);
    }
    return chart;
}

} // namespace tickmark
