#pragma once

#include "core/statements/LineItems.h"
#include "core/support/Missing.h"

#include <vector>

namespace tickmark {

struct Source;
struct SourceColumn;

/// One of the client's own lines: a row of a printed statement, an XBRL concept or an account.
///
/// Lines form a tree, in which a total is the parent of the lines that add up to it. A source's line items
/// are worked out from its lines, so a line can be mapped again without reading the file again.
struct ClientLine
{
    struct Amount
    {
        qint32 row = 0;         ///< Of the source.
        double value = missing; ///< With the sign that was printed, in whole units.
        qint32 place = 0;       ///< An index into the source's `places`.
        qint32 fileRow = 0;     ///< Counting from 1, where the place does not give it.
    };

    QString caption; ///< Unique within a company's statement in one source.
    QString code;    ///< An account's number, where the file has one.
    Statement statement = Statement::Other;
    bool isMoney = true; ///< As opposed to a ratio, a count or a figure per share.

    qint32 parent = -1;   ///< An index into the source's lines.
    qint8 sign = 1;       ///< Whether it is added to its parent or taken from it.
    bool isTotal = false; ///< Its children add up to it. Those of any other line are only "of which".
    /// The lines that include it by their definition, as one XBRL concept may lie within several.
    std::vector<qint32> within;

    const LineItem* item = nullptr;
    qint8 itemSign = 1; ///< Turns the printed sign into the item's.
    /// Of an item's lines, those of the lowest precedence that have an amount are added up.
    qint32 precedence = 0;
    bool isChosen = false;                ///< The item is the user's choice.
    const LineItem* suggestion = nullptr; ///< A better item perhaps, which is not used unless it is accepted.

    std::vector<Amount> amounts; ///< In order of row.

    /// Null where the line is blank in that row.
    [[nodiscard]] const Amount* amountIn(int row) const;
};

/// An item's figures, as the source's lines make them up. A line within another of the same item is not
/// counted twice, and one that belongs to another item is taken out of the line that includes it.
[[nodiscard]] SourceColumn sumOfLines(const Source& source, const LineItem& item);
/// The lines, as indexes, that make up their items in one row: the finest detail that there is.
[[nodiscard]] std::vector<int> countedLines(const Source& source, int row);
/// Makes a line of each Unmatched column, in its place. With `hasItemsToo`, adds one for each item that has
/// none.
void makeLinesOfColumns(Source& source, bool hasItemsToo);
/// Gives a line another item, or none, and works the items concerned out again. The lines under it that
/// shared its item go with it.
void mapLine(Source& source, int line, const LineItem* item);

} // namespace tickmark
