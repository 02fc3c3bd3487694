#pragma once

#include "core/import/layouts/Blocks.h"

namespace tickmark::importing {

/// Reads each column's period, from its heading and its block's titles, and marks those that are not annual,
/// reported and consolidated. All the blocks are one file's, and share a date order and a year end.
Result<void> readBlockPeriods(std::vector<Block>& blocks, NumberFormat format, const ImportOptions& options,
                              Findings& findings);

} // namespace tickmark::importing
