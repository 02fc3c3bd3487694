#pragma once

#include "core/learning/Dense.h"
#include "core/support/Progress.h"

#include <array>

namespace tickmark {

/// Rows laid out so that one matrix product gives the exponent of the kernel exp(-gamma |x - c|^2).
class RbfRows
{
public:
    explicit RbfRows(const Frame& frame);

    /// Rows of a frame in the form that addSums() takes: frame.columnCount() + 2 values each.
    [[nodiscard]] static std::vector<float> centres(const Frame& frame, std::span<const int> rows,
                                                    double gamma);

    /// Adds to each row's sum its kernel with every centre, times that centre's coefficient.
    void addSums(std::span<const float> centres, std::span<const float> coefficients,
                 std::span<double> sums) const;

private:
    std::vector<Dense> m_blocks;
};

struct SvmProblem
{
    const TrainingSet& data;
    double gamma = 1;
    std::array<double, 2> costs{}; ///< The bound on the multipliers of each class.
};

struct SvmSolution
{
    std::vector<double> coefficients; ///< Each row's multiplier, signed by its class.
    double bias = 0;
};

/// Solves the soft-margin dual to LIBSVM's tolerance. Working sets of the worst violators are solved by
/// sequential minimal optimisation (Fan, Chen and Lin 2005), so memory grows only with the rows.
Result<SvmSolution> solveSvm(const SvmProblem& problem, Progress progress);

} // namespace tickmark
