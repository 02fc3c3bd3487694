#pragma once

#include "core/import/records/TableRows.h"
#include "core/statements/Source.h"
#include "core/support/Progress.h"

namespace tickmark::importing {

/// Reads a table with a row per company, period and caption.
Result<Source> readLongForm(const RecordTable& table, const Records& records, const ImportOptions& options,
                            ImportLog& log, Progress progress);

} // namespace tickmark::importing
