#pragma once

#include "core/import/tables/PrintedTable.h"

namespace tickmark::importing {

/// Gives each column its basis. A column is a forecast where it is marked so, where it has not ended by
/// `today`, or where the rest of the file shows that the actual figures stop before it.
void markBases(std::vector<PrintedTable>& tables, NumberFormat format, QDate today);

} // namespace tickmark::importing
