#pragma once

#include "core/import/Grid.h"

#include <QStringList>

// Tables with a company a row, whose headers give the years.
namespace tickmark::importing {

/// Whether a header is a line item's name with a year.
[[nodiscard]] bool isDatedItem(const QString& header);

/// Where `row` and the next hold line items and years, either over the other, each column's header, such as
/// "Revenue 2023". Otherwise empty.
[[nodiscard]] QStringList stackedHeaders(const Grid& grid, int row);

} // namespace tickmark::importing
