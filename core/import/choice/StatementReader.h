#pragma once

#include "core/import/Input.h"
#include "core/import/tables/PrintedTable.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

/// Makes one source of a file's printed statements.
Result<Source> readStatements(const Input& input, std::vector<PrintedTable> tables,
                              const ImportOptions& options, ImportLog& log, Progress progress);

} // namespace tickmark::importing
