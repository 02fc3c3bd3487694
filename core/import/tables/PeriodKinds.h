#pragma once

#include "core/import/ImportLog.h"

#include <span>

namespace tickmark::importing {

/// A column or row of one company's figures, which may be for a year or for a part of one.
struct PeriodCandidate
{
    Period period;
    double revenue = missing;
    QString whySkipped; ///< Empty for a period that is imported.
    Basis basis = Basis::Actual;
    bool isPartYear = false;
    int yearEndMonth = 0; ///< Of a part, where known.

    /// A part of unknown length, whose flows mean nothing.
    [[nodiscard]] bool hasBalancesOnly() const { return isPartYear && period.months == 0; }
    [[nodiscard]] CompanyPeriod keyFor(int company) const;
};

/// What is known of a company's periods, beyond their own headings.
struct PeriodClues
{
    int yearEndMonth = 0;   ///< 1 to 12, or 0 where unknown.
    bool isChinese = false; ///< Chinese reports run from January, and add up as they go.
    bool hasFlows = true;
};

/// Whether any two dates of no stated length lie less than a year apart.
[[nodiscard]] bool hasCloseDates(std::span<const PeriodCandidate> candidates);
/// The month, 1 to 12, in which lengths and spacing show the year to end; or 0.
[[nodiscard]] int evidentYearEnd(std::span<const PeriodCandidate> candidates);

/// Tells years from parts of years, and gives each part its end and its length. Asks for the year's end where
/// it takes that to tell.
Result<void> classifyPeriods(std::span<PeriodCandidate> candidates, PeriodClues clues, ImportLog& log);

} // namespace tickmark::importing
