#pragma once

#include "core/import/tables/PrintedTable.h"

namespace tickmark::importing {

/// Reads the period and the basis of every column, with the whole file as evidence, and reports them. Columns
/// that hold no period's figures are marked as skipped. A table whose periods need the user gets a `problem`.
Result<void> readColumnPeriods(std::vector<PrintedTable>& tables, NumberFormat format,
                               const ImportOptions& options, ImportLog& log);

} // namespace tickmark::importing
