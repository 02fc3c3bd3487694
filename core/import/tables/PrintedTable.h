#pragma once

#include "core/import/tables/PeriodHeaders.h"
#include "core/import/tables/PeriodKinds.h"
#include "core/import/words/Units.h"

#include <QSet>

namespace tickmark::importing {

/// A column of a statement, under a heading that gives a period.
struct PeriodColumn
{
    int index = 0;
    int overflow =
        -1;          ///< A neighbour with no heading that holds some of the figures, as an inner column does.
    QString words;   ///< All its header rows.
    QString heading; ///< The same, with its letter where another column has those words.
    QString periodText; ///< Those of them that give the period.
    PeriodCandidate candidate;
    StatedUnit unit;
    bool isRestated = false;
    bool isChosen = false; ///< The user said what its period is.
};

/// A run of captioned rows under one header: a statement, a part of one, or some other schedule.
struct PrintedTable
{
    const Grid* grid = nullptr;
    int headerRow = 0;
    std::vector<int> rows;
    std::vector<int> captionColumns; ///< The main one first.
    std::vector<PeriodColumn> columns;
    QStringList titles; ///< The lone texts above it, the nearest first.
    QString company;    ///< Where a column names it.
    StatedUnit unit;
    std::optional<Statement> titledAs;
    std::optional<Error> problem; ///< Why its periods cannot be read.

    [[nodiscard]] Spot captionSpot(int row) const;
    [[nodiscard]] QString captionAt(int row) const;
    [[nodiscard]] Spot figureSpot(int row, const PeriodColumn& column) const;
    [[nodiscard]] CellValue figureAt(int row, const PeriodColumn& column, NumberFormat format) const;
    /// The line items that the dictionary finds among its captions.
    [[nodiscard]] QSet<const LineItem*> items() const;
};

/// Finds the header rows whose cells are periods, and what stands under each. Periods are not read yet.
[[nodiscard]] std::vector<PrintedTable> findTables(const Grid& grid);

} // namespace tickmark::importing
