#include "core/import/layouts/AnnualPeriods.h"

#include "core/statements/Source.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

bool isUnstated(const Candidate& candidate)
{
    return candidate.whySkipped.isEmpty() && candidate.period.months == 0 && candidate.period.end.isValid();
}

void skipOpenings(std::span<Candidate> candidates)
{
    const bool hasYearEnds = std::ranges::any_of(candidates, [](const Candidate& each) {
        return each.period.end.isValid() && each.period.end.day() == each.period.end.daysInMonth();
    });
    const bool hasWeekYears = std::ranges::any_of(candidates, [](const Candidate& each) {
        return each.period.end.day() > 1 && each.period.end.day() < each.period.end.daysInMonth();
    });
    for (Candidate& candidate : candidates) {
        if (hasYearEnds && !hasWeekYears && isUnstated(candidate) && candidate.period.end.day() == 1)
            candidate.whySkipped = tr("An opening balance");
    }
}

/// The first two dates of no stated length that lie less than a year apart.
std::optional<std::pair<QDate, QDate>> closeDates(std::span<const Candidate> candidates)
{
    std::set<QDate> ends;
    for (const Candidate& candidate : candidates) {
        if (isUnstated(candidate))
            ends.insert(candidate.period.end);
    }
    const auto close = std::ranges::adjacent_find(ends, [](QDate first, QDate second) {
        return !isSamePeriodEnd(first, second) && first.daysTo(second) < 320;
    });
    return close == ends.end() ? std::nullopt : std::optional(std::pair(*close, *std::next(close)));
}

/// Whether revenue grows through the year as a running total does: the year's is well over the first half's.
bool isCumulative(std::span<const Candidate> candidates, int yearEndMonth)
{
    std::map<QDate, double> revenues;
    for (const Candidate& candidate : candidates) {
        if (isUnstated(candidate) && candidate.revenue > 0)
            revenues[candidate.period.end] = candidate.revenue;
    }
    int steps = 0;
    for (auto later = revenues.begin(); later != revenues.end(); ++later) {
        if (later == revenues.begin() || std::prev(later)->first.daysTo(later->first) > 200)
            continue;
        const auto monthsInto = [&](QDate end) {
            return (yearEndMonthOf(end) - yearEndMonth + 11) % 12 + 1.0;
        };
        const double expected = monthsInto(later->first) / monthsInto(std::prev(later)->first);
        const double growth = later->second / std::prev(later)->second;
        steps += std::abs(std::log(growth / expected)) < std::abs(std::log(growth)) ? 1 : -3;
    }
    return steps > 0;
}

} // namespace

bool hasCloseDates(std::span<const Candidate> candidates)
{
    return closeDates(candidates).has_value();
}

int evidentYearEnd(std::span<const Candidate> candidates)
{
    const Period* longest = nullptr;
    std::set<int> months;
    for (const Candidate& candidate : candidates) {
        const Period& period = candidate.period;
        if (period.months == 0 || !period.end.isValid())
            continue;
        months.insert(yearEndMonthOf(period.end));
        if (!longest || std::pair(period.months, period.end) > std::pair(longest->months, longest->end))
            longest = &period;
    }
    if (!longest || (longest->months <= 3 && months.size() > 1))
        return 0;
    return yearEndMonthOf(longest->isInterim() ? longest->end.addMonths(-longest->months) : longest->end);
}

Result<void> pickAnnual(std::span<Candidate> candidates, int yearEndMonth, bool isChinese, Findings& findings)
{
    for (Candidate& candidate : candidates) {
        if (candidate.whySkipped.isEmpty() && candidate.period.isInterim())
            candidate.whySkipped = tr("Covers %1 months, not a year").arg(candidate.period.months);
    }
    skipOpenings(candidates);
    const auto close = closeDates(candidates);
    if (!close && yearEndMonth == 0)
        return {};
    const bool isDense = close.has_value();
    if (yearEndMonth == 0 && isChinese)
        yearEndMonth = 12;
    if (yearEndMonth == 0)
        return findings.ask(
            Question::YearEnd,
            {{},
             tr("The periods ending %1 and %2 are less than a year apart, and nothing says which "
                "ends the fiscal year.")
                 .arg(close->first.toString(Qt::ISODate), close->second.toString(Qt::ISODate)),
             tr("Give the month in which the year ends (--year-end 1..12).")});
    const bool hasYearFlows = !isDense || isChinese || isCumulative(candidates, yearEndMonth);
    for (Candidate& candidate : candidates) {
        if (!isUnstated(candidate))
            continue;
        if (yearEndMonthOf(candidate.period.end) != yearEndMonth)
            candidate.whySkipped = tr("Not a fiscal year's end");
        candidate.hasBalancesOnly = !hasYearFlows;
    }
    return {};
}

} // namespace tickmark::importing
