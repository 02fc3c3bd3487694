#pragma once

#include "core/review/CompanyReview.h"

namespace tickmark {

/// A company's months, or else its quarters, over the year under review and the one before.
struct MonthlyFigures
{
    struct Measure
    {
        QString name;
        Unit unit = Unit::Money;
        std::vector<double> values; ///< By period.
    };
    /// A period of the year under review that lies far from the others.
    struct Standout
    {
        int measure = 0;
        int period = 0;
        QString sentence;
    };

    std::vector<CompanyPeriod> periods; ///< Empty where there are fewer than three.
    std::vector<Measure> measures;      ///< Of revenue, gross margin and receivables, those that are known.
    std::vector<Standout> standouts;
};

[[nodiscard]] MonthlyFigures monthlyFigures(const CompanyReview& review);

} // namespace tickmark
