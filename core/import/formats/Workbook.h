#pragma once

#include "core/import/Grid.h"
#include "core/import/ImportLog.h"

#include <QStringList>

namespace tickmark::importing {

struct Workbook
{
    std::vector<Grid> sheets; ///< The visible ones.
    ImportLog log;            ///< Only its warnings.
    qint64 cells = 0;
    std::map<size_t, QString> uncalculated; ///< By sheet, its first such cell.

    void noteHidden(const QString& sheet);
    void noteHiddenColumn(int column);
    /// For a formula of the last sheet that was saved without its result.
    void noteUncalculated(int row, int column);
    /// Leaves out the sheets that have such formulas. Fails where none would be left.
    Result<void> dropUncalculated();
    /// Counts the last sheet towards the limit on cells.
    Result<void> checkSize();
};

/// What a cell's number format changes about the meaning of its number.
struct CellStyle
{
    bool isDate = false;
    bool isPercent = false;
    int shift = 0;          ///< By how many places the format moves the decimal point to the left.
    bool showsUnit = false; ///< As 0.0,,"m" does.
    int digits = 0;         ///< Of a code that is padded with zeros.

    /// `code` is empty for a format that is built in.
    [[nodiscard]] static CellStyle of(int formatId, const QString& code);
    [[nodiscard]] bool isPlain() const { return !isDate && !isPercent && shift == 0 && digits == 0; }
};

/// Sets a numeric cell as the spreadsheet shows it, though unrounded.
Result<void> setNumber(Workbook& workbook, int row, int column, double value, CellStyle style, bool is1904);

} // namespace tickmark::importing
