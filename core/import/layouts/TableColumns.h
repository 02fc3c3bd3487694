#pragma once

#include "core/import/Captions.h"
#include "core/import/Units.h"

namespace tickmark::importing {

struct TableColumn
{
    int index = 0;
    QString header; ///< Unique within the table.
    Role role;
    Certainty certainty = Certainty::None;
    CaptionMatch match;
    StatedUnit unit;
    QString note;
};

/// A sheet with a header, and a record in each row below it.
struct RecordTable
{
    const Grid* grid = nullptr;
    int headerRow = 0;
    int firstRow = 0; ///< Of the records.
    std::vector<TableColumn> columns;
    NumberFormat format = NumberFormat::DecimalPoint;
    StatedUnit unit; ///< From the titles.

    /// The first column of a role, or null.
    [[nodiscard]] const TableColumn* find(Role::Kind kind) const;
    [[nodiscard]] bool has(Role::Kind kind) const { return find(kind) != nullptr; }
    /// Empty where no column has the role.
    [[nodiscard]] GridCell cell(int row, Role::Kind kind) const;
};

/// The row that names the columns, or -1 where the sheet has none.
[[nodiscard]] int findHeaderRow(const Grid& grid);

/// Finds the header, the number format and the role of each column.
Result<RecordTable> surveyTable(const Grid& grid, bool isCommaSeparated, const ImportOptions& options,
                                Findings& findings);

} // namespace tickmark::importing
