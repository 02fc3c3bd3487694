#pragma once

#include <cmath>
#include <limits>

namespace tickmark {

/// Stands for an unknown figure in every column and matrix. It is never read as zero.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

[[nodiscard]] inline bool isMissing(double value)
{
    return std::isnan(value);
}

} // namespace tickmark
