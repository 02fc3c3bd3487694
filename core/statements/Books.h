#pragma once

#include "core/statements/Dataset.h"

namespace tickmark {

/// One of the client's lines across some rows of a panel, from whichever source is in use for each.
struct BookLine
{
    struct Entry
    {
        double value = missing; ///< With the sign of its item, in which costs are positive.
        QString origin;
        bool isCounted = false; ///< It goes into its item, and is not a total of lines that do.
    };

    QString caption;
    QString code;
    Statement statement = Statement::Other;
    int depth = 0; ///< How many totals stand above it.
    bool isTotal = false;
    bool isMoney = true;
    const LineItem* item = nullptr;
    const LineItem* suggestion = nullptr;
    bool isChosen = false;
    std::vector<Entry> entries; ///< One for each of the rows asked for.
};

/// The client's lines, by statement and then as they were printed. The rows must be one company's. A table's
/// columns count as lines.
[[nodiscard]] std::vector<BookLine> booksOf(const Dataset& data, std::span<const int> rows);

} // namespace tickmark
