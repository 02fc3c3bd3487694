#pragma once

#include <span>

namespace tickmark {

/// Vectorised sorts. No value may be missing.
void sortAscending(std::span<float> values);
void sortAscending(std::span<double> values);

} // namespace tickmark
