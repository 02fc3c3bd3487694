#include "core/import/tables/PeriodKinds.h"

#include "core/support/Text.h"

#include <map>
#include <ranges>
#include <set>

namespace tickmark::importing {
namespace {

constexpr int monthsInHalf = 6;
constexpr int monthsInQuarter = 3;

bool isUnstated(const PeriodCandidate& candidate)
{
    return candidate.whySkipped.isEmpty() && candidate.period.months == 0 && candidate.period.end.isValid();
}

/// The months, as monthNumberOf() counts, that the dates of no stated length close.
std::vector<int> unstatedMonths(std::span<const PeriodCandidate> candidates)
{
    std::set<int> months;
    for (const PeriodCandidate& candidate : candidates) {
        if (isUnstated(candidate))
            months.insert(monthNumberOf(candidate.period.end));
    }
    return {months.begin(), months.end()};
}

bool areClose(int month, int next)
{
    return next - month < monthsInYear - 1;
}

/// A first of January beside year ends is an opening balance. A run of firsts is how spreadsheets hold
/// months.
void settleFirstDays(std::span<PeriodCandidate> candidates)
{
    int firsts = 0;
    int monthEnds = 0;
    int others = 0;
    for (const PeriodCandidate& each : candidates) {
        const QDate end = each.period.end;
        firsts += end.day() == 1;
        monthEnds += end.isValid() && end.day() == end.daysInMonth();
        others += end.day() > 1 && end.day() < end.daysInMonth();
    }
    const bool areMonths = firsts > 2 && monthEnds == 0 && hasCloseDates(candidates);
    for (PeriodCandidate& candidate : candidates) {
        QDate& end = candidate.period.end;
        if (others > 0 || end.day() != 1 || !isUnstated(candidate))
            continue;
        if (areMonths)
            end = end.addMonths(1).addDays(-1);
        else if (monthEnds > 0)
            candidate.whySkipped = tr("An opening balance");
    }
}

/// Whether revenue grows through the year as a running total does: the year's is well over the first half's.
bool isCumulative(std::span<const PeriodCandidate> candidates, int yearEndMonth)
{
    constexpr int weightOfException = 3;
    std::map<QDate, double> revenues;
    for (const PeriodCandidate& candidate : candidates) {
        if (isUnstated(candidate) && candidate.revenue > 0)
            revenues[candidate.period.end] = candidate.revenue;
    }
    int votes = 0;
    for (auto later = revenues.begin(); later != revenues.end(); ++later) {
        if (later == revenues.begin() ||
            monthNumberOf(later->first) - monthNumberOf(std::prev(later)->first) > monthsInHalf)
            continue;
        const double expected = double(monthsIntoYear(later->first, yearEndMonth)) /
                                monthsIntoYear(std::prev(later)->first, yearEndMonth);
        const double growth = later->second / std::prev(later)->second;
        votes += std::abs(std::log(growth / expected)) < std::abs(std::log(growth)) ? 1 : -weightOfException;
    }
    return votes > 0;
}

/// The length of the period that ends in `month`, where it is one of an even run of months, quarters or
/// halves.
int lengthInRun(const std::vector<int>& months, int month)
{
    const auto has = [&](int other) { return std::ranges::binary_search(months, other); };
    for (const int length : {1, monthsInQuarter, monthsInHalf}) {
        const bool isInRun = (has(month - length) && (has(month + length) || has(month - 2 * length))) ||
                             (has(month + length) && has(month + 2 * length));
        if (isInRun || (length == 1 && (has(month - 1) || has(month + 1))))
            return length;
    }
    return 0;
}

/// Dates a part that is only numbered, as "Q3 2024" is.
void dateNumberedPart(PeriodCandidate& candidate, int yearEndMonth, ImportLog& log)
{
    Period& period = candidate.period;
    if (period.monthsElapsed == 0 || period.year == noYear) {
        candidate.whySkipped = tr("Covers %1 months, and does not say which").arg(period.months);
        return;
    }
    if (yearEndMonth == 0)
        log.warn(tr("Quarters and halves that have no date are counted from January, unless you say when the "
                    "year ends."),
                 {}, Setting::YearEnd);
    candidate.yearEndMonth = yearEndMonth ? yearEndMonth : monthsInYear;
    const int lastOfYear = period.year * monthsInYear + candidate.yearEndMonth - 1;
    period.end = lastDayOfMonthNumber(lastOfYear - monthsInYear + period.monthsElapsed);
}

Result<void> classifyCloseDates(std::span<PeriodCandidate> candidates, PeriodClues clues)
{
    const std::vector<int> months = unstatedMonths(candidates);
    const auto close = std::ranges::adjacent_find(months, areClose);
    const auto addsUp = [&](int month) { return clues.isChinese || isCumulative(candidates, month); };
    if (clues.yearEndMonth == 0) {
        // Months need no year's end. Nor do quarters, if revenue shows that they are no running totals.
        const auto isMonth = [&](int month) { return lengthInRun(months, month) == 1; };
        const auto isInRun = [&](int month) { return lengthInRun(months, month) > 0; };
        const bool hasRevenue =
            std::ranges::any_of(candidates, [](const PeriodCandidate& each) { return each.revenue > 0; });
        const bool areQuarters = hasRevenue && std::ranges::all_of(months, isInRun) &&
                                 std::ranges::none_of(std::views::iota(1, monthsInYear + 1), addsUp);
        if (!areQuarters && !std::ranges::all_of(months, isMonth))
            return Error{{},
                         tr("The periods ending %1 and %2 are less than a year apart, and nothing says which "
                            "ends the fiscal year.")
                             .arg(lastDayOfMonthNumber(close[0]).toString("yyyy-MM"),
                                  lastDayOfMonthNumber(close[1]).toString("yyyy-MM")),
                         tr("Give the month in which the year ends."),
                         Setting::YearEnd};
    }
    const bool areRunningTotals = clues.yearEndMonth > 0 && addsUp(clues.yearEndMonth);
    for (PeriodCandidate& candidate : candidates) {
        if (!isUnstated(candidate))
            continue;
        Period& period = candidate.period;
        const int length = areRunningTotals ? monthsIntoYear(period.end, clues.yearEndMonth)
                                            : lengthInRun(months, monthNumberOf(period.end));
        const bool endsYear = yearEndMonthOf(period.end) == clues.yearEndMonth;
        candidate.isPartYear = !endsYear || (length > 0 && length < monthsInYear);
        period.months = candidate.isPartYear ? length : 0;
    }
    return {};
}

} // namespace

CompanyPeriod PeriodCandidate::keyFor(int company) const
{
    return {.company = company,
            .year = period.fiscalYear(),
            .end = period.end,
            .months = period.months,
            .basis = basis,
            .isPartYear = isPartYear,
            .yearEndMonth = quint8(isPartYear ? yearEndMonth : 0)};
}

bool hasCloseDates(std::span<const PeriodCandidate> candidates)
{
    const std::vector<int> months = unstatedMonths(candidates);
    return std::ranges::adjacent_find(months, areClose) != months.end();
}

int evidentYearEnd(std::span<const PeriodCandidate> candidates)
{
    const std::vector<int> unstated = unstatedMonths(candidates);
    Period longest;
    for (const PeriodCandidate& candidate : candidates) {
        const Period& period = candidate.period;
        if (candidate.whySkipped.isEmpty() && period.end.isValid() &&
            std::pair(period.months, period.end) > std::pair(longest.months, longest.end))
            longest = period;
    }
    if (longest.months > 0 && !longest.isInterim())
        return yearEndMonthOf(longest.end);
    // More than a quarter is a year to date. So is a quarter that starts from another statement's date.
    const int start = longest.months > 0 ? monthNumberOf(longest.end) - longest.months : 0;
    if (longest.months > monthsInQuarter || (longest.months == monthsInQuarter && unstated.size() <= 2 &&
                                             std::ranges::binary_search(unstated, start)))
        return yearEndMonthOf(lastDayOfMonthNumber(start));
    const auto yearApart = std::ranges::adjacent_find(
        unstated, [](int month, int next) { return next - month == monthsInYear; });
    return yearApart == unstated.end() ? 0 : yearEndMonthOf(lastDayOfMonthNumber(*yearApart));
}

Result<void> classifyPeriods(std::span<PeriodCandidate> candidates, PeriodClues clues, ImportLog& log)
{
    settleFirstDays(candidates);
    if (hasCloseDates(candidates)) {
        clues.yearEndMonth = clues.yearEndMonth ? clues.yearEndMonth : evidentYearEnd(candidates);
        TRY(classifyCloseDates(candidates, clues));
    }
    for (PeriodCandidate& candidate : candidates) {
        Period& period = candidate.period;
        candidate.yearEndMonth = clues.yearEndMonth;
        if (!candidate.whySkipped.isEmpty())
            continue;
        if (isUnstated(candidate) && !candidate.isPartYear && clues.yearEndMonth > 0 &&
            yearEndMonthOf(period.end) != clues.yearEndMonth) {
            candidate.isPartYear = true;
            period.months = clues.isChinese ? monthsIntoYear(period.end, clues.yearEndMonth) : 0;
        }
        candidate.isPartYear |= period.isInterim();
        if (candidate.isPartYear && !period.end.isValid())
            dateNumberedPart(candidate, clues.yearEndMonth, log);
        if (candidate.isPartYear && !clues.hasFlows) {
            period.months = 0;
            candidate.isPartYear = yearEndMonthOf(period.end) != candidate.yearEndMonth;
        }
    }
    return {};
}

} // namespace tickmark::importing
