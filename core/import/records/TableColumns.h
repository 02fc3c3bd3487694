#pragma once

#include "core/import/meanings/Dictionary.h"
#include "core/import/words/Periods.h"
#include "core/import/words/Units.h"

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
    DatedName dated; ///< Where the headers give the years, this one's two parts. Otherwise the header alone.
    /// By row, the row that holds its value, where that is written once for a group of rows. Otherwise empty.
    std::vector<int> valueRows;

    [[nodiscard]] GridCell cell(const Grid& grid, int row) const
    {
        return grid.at(valueRows.empty() ? row : valueRows[row], index);
    }
    [[nodiscard]] bool holdsFigures() const;
};

/// A sheet with a header, and a record in each row below it.
struct RecordTable
{
    const Grid* grid = nullptr;
    int headerRow = 0;
    int firstRow = 0; ///< Of the records.
    std::vector<TableColumn> columns;
    NumberFormat format = NumberFormat::DecimalPoint;
    StatedUnit unit;     ///< From the titles.
    std::set<int> years; ///< Where headers such as "Revenue 2023" give them, and no column does.

    /// The first column of a role, or null.
    [[nodiscard]] const TableColumn* find(Role::Kind kind) const;
    [[nodiscard]] bool has(Role::Kind kind) const { return find(kind) != nullptr; }
    /// The column of names, or else of codes. Null where there is neither.
    [[nodiscard]] const TableColumn* naming() const
    {
        return find(has(Role::Kind::Company) ? Role::Kind::Company : Role::Kind::Code);
    }
    /// The column of years, or else of period ends. Null where there is neither.
    [[nodiscard]] const TableColumn* dating() const
    {
        return find(has(Role::Kind::Year) ? Role::Kind::Year : Role::Kind::PeriodEnd);
    }
    /// Empty where no column has the role.
    [[nodiscard]] GridCell cell(int row, Role::Kind kind) const;
};

/// The row that names the columns, or -1 where the sheet has none.
[[nodiscard]] int findHeaderRow(const Grid& grid);

/// Finds the header, the number format and the role of each column.
Result<RecordTable> surveyTable(const Grid& grid, bool isCommaSeparated, const ImportOptions& options,
                                ImportLog& log);

} // namespace tickmark::importing
