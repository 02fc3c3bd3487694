// How much room text and tables take on paper, wherever on a page they come.
#pragma once

#include "core/report/Document.h"
#include "ui/Theme.h"

namespace tickmark {

inline constexpr double cellPadding = 6;
inline constexpr int tableSize = 11;

struct TextStyle
{
    QFont font;
    QColor colour = Theme::light().text;
    Qt::Alignment alignment = Qt::AlignLeft;

    [[nodiscard]] double leading() const { return 1.38 * font.pixelSize(); }
};

[[nodiscard]] QStringList wrap(const QString& text, const QFont& font, double width);

/// Some of a table's columns, with the width that each gets.
struct TableSlice
{
    std::vector<int> columns;
    std::vector<double> widths;
};

/// Figures are never wrapped. Words share what is left, and a table too wide for that is cut into slices
/// that each repeat the first column.
[[nodiscard]] std::vector<TableSlice> sliceTable(const Table& table, double room);

[[nodiscard]] std::vector<Cell> headerRow(const Table& table);
/// A row that only names the group of rows under it.
[[nodiscard]] bool isGroupHeading(const std::vector<Cell>& row);
[[nodiscard]] TextStyle cellStyle(const Cell& cell, bool isFigure);
/// The lines of the cell that stands at `place` in the slice.
[[nodiscard]] QStringList cellLines(const std::vector<Cell>& row, const TableSlice& slice, size_t place);
[[nodiscard]] double rowHeight(const std::vector<Cell>& row, const TableSlice& slice);

} // namespace tickmark
