#pragma once

#include "core/import/records/TableColumns.h"

namespace tickmark::importing {

/// A table's row that holds figures.
struct Record
{
    int line = 0; ///< The row in the grid.
    CompanyPeriod key;

    [[nodiscard]] bool hasBalancesOnly() const { return key.isPartYear && key.months == 0; }
};

struct Records
{
    QStringList companies;
    QStringList codes; ///< By company, as Source has them.
    std::vector<Record> rows;
    bool hasYearsFromEnds = false;
};

/// Finds the company and period of each row, and reports the rows that it leaves out. A range of years, or
/// years in the headers, give a record for each. `name` stands in for companies that the table does not name.
Result<Records> readRecords(const RecordTable& table, const QString& name, const ImportOptions& options,
                            ImportLog& log);

/// The distinct texts of a column, in order of first use, and which of them each row has (-1 where blank).
struct Levels
{
    QStringList texts;
    std::vector<int> ofRow;
};

[[nodiscard]] Levels levelsOf(const Grid& grid, const TableColumn* column, const std::vector<int>& lines);

} // namespace tickmark::importing
