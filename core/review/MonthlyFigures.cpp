#include "core/review/MonthlyFigures.h"

#include "core/indicators/PeerStatistics.h"
#include "core/support/Text.h"

namespace tickmark {
namespace {

constexpr size_t fewestPeriods = 3;
constexpr size_t fewestToJudge = 6;
constexpr double mostUsualDeviations = 3.5; ///< Iglewicz and Hoaglin's cut-off for the modified z-score.
constexpr double deviationPerMad = 1.4826;
constexpr double leastShareOfAmount = 0.2;
constexpr double leastPointsOfMargin = 0.05;

double medianOf(std::vector<double> values)
{
    std::erase_if(values, isMissing);
    if (values.size() < fewestToJudge)
        return missing;
    std::ranges::sort(values);
    return quantile(values, 0.5);
}

/// The rows of a length that end in the two years. Balances alone count as any length.
std::vector<int> rowsOfLength(const Panel& parts, int company, int year, int months)
{
    std::vector<int> rows;
    for (const int row : parts.rowsOf(company)) {
        const CompanyPeriod& period = parts.row(row);
        if (period.months == months && (period.year == year || period.year == year - 1))
            rows.push_back(row);
    }
    const bool isEnough = rows.size() >= fewestPeriods && parts.row(rows.back()).year == year;
    return isEnough ? rows : std::vector<int>();
}

void findStandouts(MonthlyFigures& figures, int measure, const CompanyReview& review)
{
    const auto& [name, unit, values] = figures.measures[measure];
    const double usual = medianOf(values);
    std::vector<double> distances;
    for (const double value : values)
        distances.push_back(std::abs(value - usual));
    const double leastDistance = unit == Unit::Money
                                     ? std::fmax(leastShareOfAmount * std::abs(usual),
                                                 review.materiality(review.position()).performance)
                                     : leastPointsOfMargin;
    const double limit = std::max(mostUsualDeviations * deviationPerMad * medianOf(distances), leastDistance);
    for (int at = 0; at < std::ssize(values) && !isMissing(usual); ++at) {
        const CompanyPeriod& period = figures.periods[at];
        const auto yearBefore =
            std::ranges::find(figures.periods, monthNumberOf(period.end) - monthsInYear,
                              [](const CompanyPeriod& each) { return monthNumberOf(each.end); });
        // A peak that came last year too is a season.
        const bool isSeasonal =
            yearBefore != figures.periods.end() &&
            (values[yearBefore - figures.periods.begin()] - usual) / (values[at] - usual) > 0.5;
        if (period.year != review.year() || !(distances[at] > limit) || isSeasonal)
            continue;
        const auto words = [&, shown = unit](double value) {
            return shown == Unit::Money ? review.money(value, review.position()) : formatValue(value, shown);
        };
        figures.standouts.push_back({measure, at,
                                     tr("%1 stands out in %2: %3 against a usual %4.")
                                         .arg(name, periodName(period), words(values[at]), words(usual))});
    }
}

} // namespace

MonthlyFigures monthlyFigures(const CompanyReview& review)
{
    const DatasetPtr& data = review.context().data().partYears();
    const int company = data ? data->panel().findCompany(review.company()) : -1;
    if (company < 0)
        return {};
    const Panel& parts = data->panel();
    std::vector<int> rows;
    for (const int months : {1, 3, 0})
        rows = rows.empty() ? rowsOfLength(parts, company, review.year(), months) : rows;
    const auto valueOf = [&](const char* id, int row) {
        return parts.item(id) ? parts.item(id)->values[row] : missing;
    };
    MonthlyFigures figures{
        .measures = {{tr("Revenue")}, {tr("Gross margin"), Unit::Percent}, {tr("Trade receivables")}}};
    for (const int row : rows) {
        const double revenue = valueOf("revenue", row);
        figures.periods.push_back(parts.row(row));
        figures.measures[0].values.push_back(revenue);
        figures.measures[1].values.push_back(revenue > 0 ? valueOf("gross_profit", row) / revenue : missing);
        figures.measures[2].values.push_back(valueOf("receivables", row));
    }
    std::erase_if(figures.measures, [](const MonthlyFigures::Measure& each) {
        return std::ranges::all_of(each.values, isMissing);
    });
    if (figures.measures.empty())
        return {};
    for (int measure = 0; measure < std::ssize(figures.measures); ++measure)
        findStandouts(figures, measure, review);
    return figures;
}

} // namespace tickmark
