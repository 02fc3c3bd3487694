#pragma once

#include "core/import/layouts/Blocks.h"
#include "core/import/layouts/SourceBuilder.h"

namespace tickmark::importing {

/// A row of a block: a heading, or a line with a figure for each of the block's annual columns.
struct PrintedLine
{
    int row = 0;
    QString caption;
    QString heading;             ///< The last one above it.
    std::vector<Figure> figures; ///< Empty for a heading.
    Line line;                   ///< Without entries.
    bool isAmount = true;        ///< As opposed to a ratio, a count or a figure per share.
};

/// A printed total and the sum of the lines above it, for each annual column, as printed.
struct PrintedSum
{
    size_t line = 0;
    std::vector<double> sums;
    int terms = 0;
    bool isEvident =
        true; ///< False where the total only ever repeats one line, which shows nothing of the rest.
};

struct BlockLines
{
    std::vector<PrintedLine> lines;
    std::vector<PrintedSum> sums;
};

/// The note on a line that could not be confirmed as the parent's net income.
[[nodiscard]] QString parentIncomeNote();

/// Reads the rows, finds what each total adds up, and matches each caption within its statement and section.
/// `statement` is empty where the block mixes several.
[[nodiscard]] BlockLines readLines(const Block& block, const std::vector<const PeriodColumn*>& columns,
                                   std::optional<Statement> statement, NumberFormat format,
                                   const Roles& roles);

} // namespace tickmark::importing
