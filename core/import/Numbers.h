#pragma once

#include "core/import/Grid.h"
#include "core/statements/LineItems.h"
#include "core/support/Missing.h"

namespace tickmark::importing {

enum class NumberFormat { DecimalPoint, DecimalComma };

/// What a cell says, read as a number.
struct CellValue
{
    enum class Kind : quint8 {
        Blank, ///< Empty, or a mark for "unknown" such as n/a.
        Nil,   ///< A dash.
        Number,
        Percent, ///< `value` is the share: 0.05 for 5%.
        Scaled,  ///< Carried its own unit, as 1.5亿 does; `value` is in whole units.
        Text,
    };

    Kind kind = Kind::Blank;
    double value = missing;
    bool hasSide = false; ///< Marked DR or CR. `value` is then a ledger's, in which a credit is negative.

    [[nodiscard]] bool isNumber() const
    {
        return kind != Kind::Blank && kind != Kind::Nil && kind != Kind::Text;
    }
    /// In whole units, where bare numbers count `scale` each. Nil is 0. A debit or credit is positive on the
    /// side where `item` usually stands.
    [[nodiscard]] double amount(double scale, const LineItem* item = nullptr) const;
};

/// Reads parentheses, either end's minus, DR and CR, currency signs, percent and any digit grouping.
[[nodiscard]] CellValue readCell(GridCell cell, NumberFormat format);

/// For telling numbers from text before the format is known.
[[nodiscard]] CellValue readCellEitherWay(GridCell cell);

/// What a table's cells show of its number format. Each member is the first cell of its kind.
struct FormatClues
{
    Spot point;     ///< A number only with a decimal point, such as 1.5.
    Spot comma;     ///< A number only with a decimal comma.
    Spot ambiguous; ///< A different number each way, such as 1,286.
    Spot credit;    ///< Marked CR, which is also short for crore.
    Spot debit;

    void note(const Grid& grid, int row, int column);
    void add(const FormatClues& other);
};

} // namespace tickmark::importing
