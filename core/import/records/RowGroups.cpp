#include "core/import/records/RowGroups.h"

#include "core/support/Text.h"

#include <numeric>

namespace tickmark::importing {
namespace {

using Kind = Role::Kind;

/// Whether the column has blanks beside figures, and never repeats the value above. Where it does repeat, a
/// blank is an omission.
bool isWrittenOnce(const RecordTable& table, const TableColumn& column, const TableColumn* naming)
{
    const Grid& grid = *table.grid;
    bool hasBlanks = false;
    std::string_view above;
    for (int row = table.firstRow; row < grid.rowCount(); ++row) {
        const std::string_view text = grid.at(row, column.index).text;
        if (naming && naming != &column && !grid.at(row, naming->index).isEmpty())
            above = {};
        if (!text.empty() && std::exchange(above, text) == text)
            return false;
        hasBlanks |= text.empty() && grid.filledCount(row) > 1;
    }
    return hasBlanks;
}

} // namespace

void fillGroups(RecordTable& table, ImportLog& log)
{
    const Grid& grid = *table.grid;
    const bool isLong = table.has(Kind::Caption);
    const TableColumn* naming = table.naming();
    const bool hasRowsInCommon = isLong || table.dating();
    if (!hasRowsInCommon || (naming ? !isWrittenOnce(table, *naming, naming) : !isLong))
        return;
    static const std::set describing{Kind::Company, Kind::Code,  Kind::Industry,     Kind::Currency,
                                     Kind::Unit,    Kind::Basis, Kind::StatementName};
    QStringList filled;
    for (TableColumn& column : table.columns) {
        const bool isPeriod = column.role.kind == Kind::Year || column.role.kind == Kind::PeriodEnd;
        if (!(isPeriod ? isLong : describing.contains(column.role.kind)) ||
            !isWrittenOnce(table, column, naming))
            continue;
        filled << column.header;
        column.valueRows.resize(grid.rowCount());
        std::iota(column.valueRows.begin(), column.valueRows.end(), 0);
        for (int row = table.firstRow + 1; row < grid.rowCount(); ++row) {
            if (grid.at(row, column.index).isEmpty() && (!naming || grid.at(row, naming->index).isEmpty()))
                column.valueRows[row] = column.valueRows[row - 1];
        }
    }
    if (!filled.isEmpty())
        log.warn(tr("Blank cells under \"%1\" were read as the cell above them.").arg(filled.join("\", \"")));
}

} // namespace tickmark::importing
