#include "core/import/tables/Forecasts.h"

#include "core/import/words/Titles.h"
#include "core/import/words/Vocabulary.h"
#include "core/support/Text.h"

#include <ranges>

namespace tickmark::importing {
namespace {

constexpr int never = INT_MAX;
constexpr double mostInTypedColumn = 0.15;
constexpr double leastInCalculatedColumn = 0.4;

bool isWholeYear(const PeriodColumn& column)
{
    return column.candidate.whySkipped.isEmpty() && !column.candidate.period.isInterim() && !column.isChosen;
}

int yearOf(const PeriodColumn& column)
{
    return column.candidate.period.fiscalYear();
}

/// The share of a column's amounts that run to many decimals, as those that a model works out do.
double shareCalculated(const PrintedTable& table, const PeriodColumn& column, NumberFormat format)
{
    constexpr double smallestAmount = 10; // less may be a ratio
    constexpr double printedSteps = 1000;
    double amounts = 0;
    double calculated = 0;
    for (const int row : table.rows) {
        const CellValue figure = table.figureAt(row, column, format);
        const double fraction = std::fmod(std::abs(figure.value), 1) * printedSteps;
        if (figure.kind == CellValue::Kind::Number && std::abs(figure.value) >= smallestAmount) {
            ++amounts;
            calculated += std::abs(fraction - std::round(fraction)) > 0.01;
        }
    }
    return amounts < 4 ? missing : calculated / amounts;
}

/// The first year after those that were typed in, if all the later ones are calculated.
int firstCalculatedYear(const PrintedTable& table, NumberFormat format)
{

    std::map<int, double> shares;
    for (const PeriodColumn& column : table.columns) {
        if (isWholeYear(column))
            shares[yearOf(column)] = shareCalculated(table, column, format);
    }
    const auto first =
        std::ranges::find_if(shares, [](const auto& each) { return each.second > mostInTypedColumn; });
    const bool isModel = first != shares.begin() && std::distance(first, shares.end()) > 1 &&
                         !isMissing(std::prev(first)->second) &&
                         std::all_of(first, shares.end(),
                                     [](const auto& each) { return each.second >= leastInCalculatedColumn; });
    return isModel ? first->first : never;
}

bool liesAhead(const PeriodColumn& column, QDate today)
{
    const Period& period = column.candidate.period;
    // The month in progress has figures so far.
    return period.end.isValid() ? monthNumberOf(period.end) > monthNumberOf(today) + 1
                                : period.year > today.year();
}

/// The first year that the file shows to be forecast.
int firstForecastYear(const std::vector<PrintedTable>& tables, NumberFormat format, QDate today)
{
    int first = never;
    int lastActual = noYear;
    int lastHistoric = noYear; // in a table that stops short of the future
    bool hasFuture = false;
    for (const PrintedTable& table : tables) {
        const bool isProjection = std::ranges::any_of(table.columns, [&](const PeriodColumn& each) {
            return isWholeYear(each) && liesAhead(each, today);
        });
        hasFuture |= isProjection;
        first = std::min(first, firstCalculatedYear(table, format));
        for (const PeriodColumn& column : table.columns | std::views::filter(isWholeYear)) {
            const std::optional<Basis> marked = basisInHeading(column.words);
            first = std::min(first, marked == Basis::Forecast ? yearOf(column) : never);
            lastActual = std::max(lastActual, marked == Basis::Actual ? yearOf(column) : noYear);
            lastHistoric =
                std::max(lastHistoric, isProjection || marked > Basis::Draft ? noYear : yearOf(column));
        }
    }
    if (first == never && hasFuture)
        first = lastHistoric == noYear ? today.year() : std::min(lastHistoric + 1, today.year());
    return std::max(first, lastActual + 1);
}

} // namespace

void markBases(std::vector<PrintedTable>& tables, NumberFormat format, QDate today)
{
    const int firstForecast = firstForecastYear(tables, format, today);
    for (PrintedTable& table : tables) {
        std::optional<Basis> titled = basisInHeading(table.grid->name());
        if (titled == Basis::Actual && std::ranges::any_of(table.columns, [&](const PeriodColumn& each) {
                return liesAhead(each, today) || basisInHeading(each.words) == Basis::Forecast;
            }))
            titled.reset();
        // "Actual and forecast" leaves the matter to the columns, and so does a model's past.
        if (titled != Basis::Actual &&
            (says("actual", table.grid->name()) || (titled == Basis::Forecast && firstForecast != never)))
            titled.reset();
        if (std::ranges::any_of(table.titles, [](const QString& title) { return says("draft", title); }))
            titled = Basis::Draft;
        for (PeriodColumn& column : table.columns) {
            if (column.isChosen)
                continue;
            const bool isForecastYear = isWholeYear(column) && yearOf(column) >= firstForecast;
            const Basis unmarked = titled.value_or(isForecastYear ? Basis::Forecast : Basis::Actual);
            const Basis basis = basisInHeading(column.words).value_or(unmarked);
            column.candidate.basis =
                basis <= Basis::Draft && liesAhead(column, today) ? Basis::Forecast : basis;
        }
    }
}

} // namespace tickmark::importing
