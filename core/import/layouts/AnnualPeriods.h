#pragma once

#include "core/import/Findings.h"

#include <span>

namespace tickmark::importing {

/// A column or row of one company's figures, which may or may not be a year's.
struct Candidate
{
    Period period;
    double revenue = missing;
    QString whySkipped;           ///< Set by pickAnnual(), unless it is already.
    bool hasBalancesOnly = false; ///< Ends a year, but its flows are not known to cover the year.
};

/// Whether any two dates of no stated length lie less than a year apart.
[[nodiscard]] bool hasCloseDates(std::span<const Candidate> candidates);

/// The month, 1 to 12, in which the stated lengths show the year to end; or 0.
[[nodiscard]] int evidentYearEnd(std::span<const Candidate> candidates);

/// Marks the interim and opening periods. `yearEndMonth` is needed only where dates of no stated length lie
/// less than a year apart; it is asked for if 0. Chinese reports always run from January, and add up as they
/// go.
Result<void> pickAnnual(std::span<Candidate> candidates, int yearEndMonth, bool isChinese,
                        Findings& findings);

} // namespace tickmark::importing
