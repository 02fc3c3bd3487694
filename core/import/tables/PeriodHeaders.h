#pragma once

#include "core/import/Grid.h"
#include "core/import/Numbers.h"

#include <span>

namespace tickmark::importing {

/// A row that heads columns of figures, and those columns.
struct Header
{
    int row = 0;
    std::vector<int> columns;
};

/// The rows whose cells are periods or, where there is none, the row over a statement's one column.
[[nodiscard]] std::vector<Header> findHeaders(const Grid& grid);

/// Of several columns for one period, the one that the others add up to or repeat; or else -1.
[[nodiscard]] int wholeAmong(const Grid& grid, std::span<const int> rows, const std::vector<int>& columns,
                             NumberFormat format);

/// Whether a caption is a line item's, and not the heading of a side of the balance sheet.
[[nodiscard]] bool namesLine(const QString& caption);
[[nodiscard]] bool holdsNumber(GridCell cell);
/// A number or a nil dash.
[[nodiscard]] bool holdsFigure(GridCell cell);
[[nodiscard]] bool holdsText(GridCell cell);
[[nodiscard]] bool hasNumbers(const Grid& grid, int row);

} // namespace tickmark::importing
