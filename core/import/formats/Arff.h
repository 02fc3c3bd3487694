#pragma once

#include "core/import/Grid.h"
#include "core/support/Progress.h"

namespace tickmark::importing {

[[nodiscard]] bool isArff(std::string_view text);

/// Reads Weka's format, dense or sparse. The header stands on the row of @data, so rows keep their line
/// numbers.
Result<Grid> readArff(std::string_view text, Progress progress);

} // namespace tickmark::importing
