#pragma once

#include "core/import/Input.h"
#include "core/import/layouts/Blocks.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

/// Reads the blocks of one file as statements: picks the annual, consolidated columns, and leaves out notes
/// and blocks that repeat a statement.
Result<Source> readStatements(const Input& input, std::vector<Block> blocks, const ImportOptions& options,
                              Findings& findings, Progress progress);

} // namespace tickmark::importing
