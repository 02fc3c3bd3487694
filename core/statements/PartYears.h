#pragma once

#include "core/statements/RowEntries.h"

namespace tickmark {

/// When one company's fiscal years end, and what they are called.
struct FiscalCalendar
{
    int endMonth = monthsInYear;
    bool isKnown = false; ///< Otherwise December is only assumed, and no parts are added up to a year.
    int offset = 0;       ///< -1 for a company that calls the year to May 2015 "2014".

    /// The fiscal year in which a part of a year ends.
    [[nodiscard]] int yearOf(QDate end) const;
    /// The number of a fiscal year's last month, as monthNumberOf() counts.
    [[nodiscard]] int lastMonthOf(int year) const { return (year - offset) * monthsInYear + endMonth - 1; }
};

using FiscalCalendars = QHash<int, FiscalCalendar>; ///< By company.

/// From each company's latest dated year or, failing that, from what its parts of years state.
[[nodiscard]] FiscalCalendars fiscalCalendars(const PlanInputs& inputs);

struct PartYearPlan
{
    RowPlan plan;
    /// What parts give to whole years: balances at a year's end, and the summands of a year.
    std::vector<RowEntry> yearEntries;
    std::map<std::pair<int, int>, std::vector<int>> summandsOfYears; ///< By company and year.
};

/// `years` are the entries of whole years, which lend their balances.
[[nodiscard]] PartYearPlan planPartYears(const std::vector<RowEntry>& parts,
                                         const std::vector<RowEntry>& years, const FiscalCalendars& calendars,
                                         const PlanInputs& inputs);

} // namespace tickmark
