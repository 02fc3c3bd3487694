#pragma once

#include "core/support/Progress.h"

#include <limits>
#include <memory>
#include <vector>

namespace tickmark {

/// A minimisation on HiGHS. Each solve starts from the basis of the last. For one thread.
class LinearProgramme
{
public:
    static constexpr double unbounded = std::numeric_limits<double>::infinity();

    struct Variable
    {
        double cost = 0;
        double lower = 0;
        double upper = unbounded;
        std::vector<double> coefficients; ///< By row.
    };

    /// Why this build cannot solve one, if so.
    [[nodiscard]] static QString unavailability();

    LinearProgramme(int rowCount, Progress progress);
    LinearProgramme(const LinearProgramme&) = delete;
    LinearProgramme& operator=(const LinearProgramme&) = delete;

    void add(const std::vector<Variable>& variables);
    /// The rows' dual values at the optimum, with each row held between its two bounds.
    Result<std::vector<double>> solveForDuals(const std::vector<double>& lower,
                                              const std::vector<double>& upper);

private:
    /// Takes what a call returned. The next solve fails if it was an error.
    void note(int status);

    bool m_wasRefused = false;
    Progress m_progress;
    std::shared_ptr<void> m_highs;
};

} // namespace tickmark
