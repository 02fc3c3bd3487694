#pragma once

#include "core/import/records/TableColumns.h"

namespace tickmark::importing {

/// Merged cells and pivot tables write a company once, and leave it blank on its other rows. Lets those rows
/// take what names and describes them from the rows above. Figures and labels are never filled.
void fillGroups(RecordTable& table, ImportLog& log);

} // namespace tickmark::importing
