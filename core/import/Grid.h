#pragma once

#include "core/support/Result.h"

#include <string>
#include <string_view>
#include <vector>

namespace tickmark::importing {

struct GridCell
{
    std::string_view text; ///< UTF-8, trimmed.
    bool isNumber = false; ///< Stored as a number, so `text` has a decimal point whatever the file's format.

    [[nodiscard]] bool isEmpty() const { return text.empty(); }
    [[nodiscard]] QString toString() const { return QString::fromUtf8(text.data(), qsizetype(text.size())); }
};

/// A sheet or a delimited file. Rows and columns count from 0 and keep the file's blank ones.
class Grid
{
public:
    explicit Grid(QString name = {}) : m_name(std::move(name)) {}

    /// Empty for a file that has no sheets.
    [[nodiscard]] const QString& name() const { return m_name; }
    [[nodiscard]] int rowCount() const { return int(m_rowStarts.size()) - 1; }
    [[nodiscard]] int columnCount() const { return m_columnCount; }
    /// Up to the row's last cell that is not empty.
    [[nodiscard]] int widthOf(int row) const { return int(m_rowStarts[row + 1] - m_rowStarts[row]); }
    [[nodiscard]] int filledCount(int row) const;

    /// Empty beyond the row's width.
    [[nodiscard]] GridCell at(int row, int column) const
    {
        if (column >= widthOf(row))
            return {};
        const size_t index = m_rowStarts[row] + size_t(column);
        const quint32 begin = m_ends[index] & ~numberBit;
        const quint32 end = m_ends[index + 1];
        return {{m_text.data() + begin, (end & ~numberBit) - begin}, (end & numberBit) != 0};
    }
    [[nodiscard]] QString textAt(int row, int column) const { return at(row, column).toString(); }

    /// As a spreadsheet names it, such as "Balance!C7".
    [[nodiscard]] QString cellName(int row, int column) const;

    /// Cells are set in reading order; one that goes back, or lies past the limits, is refused.
    Result<void> set(int row, int column, GridCell cell);
    void reserve(size_t bytes) { m_text.reserve(bytes); }

private:
    static constexpr quint32 numberBit = 1U << 31;

    QString m_name;
    std::string m_text;
    std::vector<quint32> m_ends{0}; ///< Where each cell's text ends, after a leading 0.
    std::vector<quint32> m_rowStarts{0};
    int m_columnCount = 0;
};

/// Where something stands in a file. A part that does not apply is -1.
struct Spot
{
    const Grid* grid = nullptr;
    int row = -1;
    int column = -1;
};

[[nodiscard]] Error tooManyCells(const QString& sheet);

/// "A" for 0, "AA" for 26.
[[nodiscard]] QString columnLetters(int column);

/// Without spaces at either end, no-break and ideographic ones included.
[[nodiscard]] std::string_view trimmed(std::string_view text);

} // namespace tickmark::importing
