#pragma once

#include "core/support/Missing.h"
#include "core/support/Result.h"

#include <vector>

namespace tickmark {

/// The format that only aligns a cell to the right.
inline constexpr const char* wordsAtRight = "General";

/// One cell of a spreadsheet. Text is never run as a formula.
struct SheetEntry
{
    enum class Look { Plain, Title, Header, Strong, Note, Input };

    QString text;           ///< Shown where there is no value.
    double value = missing; ///< With a formula, the value or else the text is its result.
    QString formula;        ///< Without the leading "=".
    QByteArray format;      ///< A number format, such as "0.0%". It also aligns the cell to the right.
    Look look = Look::Plain;
};

struct Worksheet
{
    QString name;
    std::vector<double> widths; ///< In characters; the last serves the remaining columns too.
    std::vector<std::vector<SheetEntry>> rows;
    int frozenRows = 0;
};

/// The name of a cell, such as "C7", from its place counted from zero.
[[nodiscard]] QString cellName(int row, int column);

/// The bytes of an XLSX file.
Result<QByteArray> spreadsheetBytes(const std::vector<Worksheet>& sheets);

} // namespace tickmark
