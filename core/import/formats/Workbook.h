#pragma once

#include "core/import/Grid.h"

#include <QStringList>

namespace tickmark::importing {

struct Workbook
{
    std::vector<Grid> sheets; ///< The visible ones.
    QStringList warnings;
    qint64 cells = 0;

    void noteHidden(const QString& sheet);
    /// Counts the last sheet towards the limit on cells.
    Result<void> checkSize();
};

/// What a cell's number format changes about the meaning of its number.
struct CellStyle
{
    bool isDate = false;
    bool isPercent = false;
    int thousands = 0;      ///< How many times the format divides by 1,000.
    bool showsUnit = false; ///< As 0.0,,"m" does.
    int digits = 0;         ///< Of a code that is padded with zeros.

    /// `code` is empty for a format that is built in.
    [[nodiscard]] static CellStyle of(int formatId, const QString& code);
    [[nodiscard]] bool isPlain() const { return !isDate && !isPercent && thousands == 0 && digits == 0; }
};

/// Sets a numeric cell as the spreadsheet shows it, though unrounded.
Result<void> setNumber(Workbook& workbook, int row, int column, double value, CellStyle style, bool is1904);

} // namespace tickmark::importing
