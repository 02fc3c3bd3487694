#pragma once

#include "core/learning/Dense.h"
#include "core/support/Progress.h"

namespace tickmark {

/// The linear programme of UTADIS. A row's utility is the sum over segments of the gain times the share
/// passed, and should clear each threshold next to its class by `margin`. Each class's errors are averaged.
struct UtilityProblem
{
    Dense passed;              ///< Rows by segments, each from 0 to 1.
    std::vector<int> criteria; ///< By segment: 0, 1 and so on, in order.
    std::vector<int> classes;  ///< By row. 0 is the soundest, and none is empty.
    double margin = 0.05;
};

struct Utilities
{
    std::vector<double> gains;      ///< By segment. They add up to 1.
    std::vector<double> thresholds; ///< Under each class but the last.
    double error = 0;

    /// By criterion.
    [[nodiscard]] std::vector<double> weights(const UtilityProblem& problem) const;
    [[nodiscard]] std::vector<double> ofRows(const UtilityProblem& problem) const;
};

struct UtilitySolution
{
    /// Each end of a weight's range is sought to within this.
    static constexpr double precision = 0.01;

    Utilities optimum;
    Utilities average; ///< Of the solutions at the ends of the ranges; the optimum where none were sought.
    std::vector<double> leastWeights; ///< By criterion; missing where the range was not sought.
    std::vector<double> mostWeights;
};

/// Solves it, and where `tolerance` is above zero finds how far each of the `mostRanges` largest weights can
/// move while the error stays within that share of the least.
Result<UtilitySolution> solveUtilities(const UtilityProblem& problem, double tolerance, int mostRanges,
                                       Progress progress = {});

} // namespace tickmark
