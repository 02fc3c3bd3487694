#pragma once

#include "core/import/choice/ReadStatement.h"

namespace tickmark::importing {

/// A statement as it was read from one table.
struct FoundStatement
{
    enum class Use {
        Whole,
        Extras, ///< It agrees with a better statement, and adds only the items that that one lacks.
        None,
    };

    const PrintedTable* table = nullptr;
    Columns columns;
    ReadStatement reading;
    StatedUnit unit;
    Use use = Use::Whole;
    QString whyNotUsed;

    /// The year that its report is for: its last actual one, or the next where later parts of a year follow.
    [[nodiscard]] int reportYear() const;
    [[nodiscard]] StatedUnit unitOf(const ReadLine& line, const PeriodColumn& column) const;
};

/// Sorts the statements, best first, and decides which are used. A statement goes before its notes, and a
/// table that gives another figure for the same item and period is about something else.
void chooseMainStatements(std::vector<FoundStatement>& found, const ImportOptions& options, ImportLog& log);

} // namespace tickmark::importing
