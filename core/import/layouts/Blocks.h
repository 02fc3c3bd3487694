#pragma once

#include "core/import/Units.h"
#include "core/import/layouts/AnnualPeriods.h"

namespace tickmark::importing {

/// A column of a statement, under a heading that gives a period.
struct PeriodColumn
{
    int index = 0;
    int overflow =
        -1;          ///< A neighbour with no heading that holds some of the figures, as an inner column does.
    QString heading; ///< All its header rows.
    QString periodText; ///< Those of them that give the period.
    Candidate candidate;
    StatedUnit unit;
    bool isRestated = false;
};

/// A run of captioned rows under one header: a statement, a part of one, or some other schedule.
struct Block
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

    [[nodiscard]] Spot captionSpot(int row) const;
    [[nodiscard]] QString captionAt(int row) const;
    [[nodiscard]] Spot figureSpot(int row, const PeriodColumn& column) const;
};

/// Finds the header rows whose cells are periods, and what stands under each. Periods are not read yet.
[[nodiscard]] std::vector<Block> findBlocks(const Grid& grid);

} // namespace tickmark::importing
