#pragma once

#include "core/import/tables/PrintedTable.h"

namespace tickmark::importing {

/// A row of a table that has figures.
struct PrintedLine
{
    int row = 0;
    QString caption;
    QString code;                   ///< An account's number.
    QString heading;                ///< The last one above it.
    QStringList headings;           ///< Those that stand directly above it.
    std::vector<CellValue> figures; ///< One for each column that is read.
    bool isAmount = true;           ///< As opposed to a ratio, a count or a figure per share.
};

using Columns = std::vector<const PeriodColumn*>;

/// The lines of one statement that stand together. A table may hold several such runs.
struct LineRun
{
    Statement statement = Statement::Other;
    bool isTitled = false; ///< The table's title names this statement.
    std::vector<PrintedLine> lines;
};

/// Reads a table's rows, and divides them among the statements by their captions and the table's title.
[[nodiscard]] std::vector<LineRun> readLineRuns(const PrintedTable& table, const Columns& columns,
                                                NumberFormat format);

} // namespace tickmark::importing
