#include "core/report/MonthViews.h"

#include "core/report/Schedule.h"
#include "core/review/MonthlyFigures.h"
#include "core/support/Text.h"

namespace tickmark {
namespace {

bool standsOut(const MonthlyFigures& figures, int measure, int period)
{
    return std::ranges::any_of(figures.standouts, [&](const MonthlyFigures::Standout& each) {
        return each.measure == measure && each.period == period;
    });
}

Chart chartOf(const MonthlyFigures& figures, int measure, const AmountScale& scale)
{
    constexpr size_t mostLabels = 12;
    const auto& [name, unit, values] = figures.measures[measure];
    const bool isMoney = unit == Unit::Money;
    Chart chart{.title = name,
                .x = {.title = tr("Period ending")},
                .y = {.title = isMoney ? scale.caption : tr("Share of revenue"),
                      .format = isMoney ? Axis::Format::Number : Axis::Format::Percent}};
    Series usual{.kind = Series::Kind::Bars, .tone = Tone::Accent};
    Series unusual{.kind = Series::Kind::Bars, .name = tr("Stands out"), .tone = Tone::Caution};
    for (int at = 0; at < std::ssize(values); ++at) {
        const bool isLabelled = values.size() <= mostLabels || (values.size() - at) % 2 == 1;
        chart.x.categories << (isLabelled ? QLocale().toString(
                                                lastDayOfMonthNumber(monthNumberOf(figures.periods[at].end)),
                                                "MMM yy")
                                          : QString());
        Series& series = standsOut(figures, measure, at) ? unusual : usual;
        series.x.push_back(at);
        series.y.push_back(isMoney ? values[at] / scale.divisor : values[at]);
        series.labels << periodName(figures.periods[at]) + ": " + scale.format(values[at], unit);
    }
    chart.series = {usual};
    if (!unusual.x.empty())
        chart.series.push_back(unusual);
    return chart;
}

} // namespace

Blocks monthBlocks(const CompanyReview& review)
{
    const MonthlyFigures figures = monthlyFigures(review);
    if (figures.periods.empty())
        return {};
    const AmountScale scale(review);
    Blocks blocks;
    for (const MonthlyFigures::Standout& standout : figures.standouts)
        blocks.emplace_back(Paragraph{standout.sentence, Tone::Caution});
    if (figures.standouts.empty())
        blocks.emplace_back(Paragraph{tr("No period stands out. It takes six to tell."), Tone::Muted});
    Table table{.header = {scale.caption}};
    for (const CompanyPeriod& period : figures.periods)
        table.rows.push_back({{periodName(period)}});
    for (int measure = 0; const auto& [name, unit, values] : figures.measures) {
        blocks.emplace_back(Figure{.chart = chartOf(figures, measure, scale), .aspect = 0.3});
        table.header << name;
        for (int at = 0; at < std::ssize(values); ++at)
            table.rows[at].push_back({scale.format(values[at], unit),
                                      standsOut(figures, measure, at) ? Tone::Caution : Tone::Plain});
        ++measure;
    }
    blocks.emplace_back(std::move(table));
    return blocks;
}

} // namespace tickmark
