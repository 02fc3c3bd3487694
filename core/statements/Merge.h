#pragma once

#include "core/statements/RowPlan.h"

#include <span>

namespace tickmark {

/// A figure that a source gives and that is not the one in use. Both are kept.
struct Revision
{
    enum class Kind {
        Replaced,      ///< A draft's figure, or one that a newer file for the same report replaced.
        Restated,      ///< A later report's figure for the same year.
        OtherCurrency, ///< Never mixed with the year's other amounts.
        OtherPeriod,   ///< For a period that ends on another date of the same fiscal year.
        UnknownUnit,   ///< From a file with no unit, where the company's others are in thousands or the like.
    };

    Kind kind = Kind::Replaced;
    int row = 0; ///< In the panel.
    ColumnKind columnKind = ColumnKind::Item;
    QString id;
    double preferred = missing; ///< What the sources give by default; missing where the line was dropped.
    double other = missing;
    Contribution otherFrom;
};

/// Such as "Restated later".
[[nodiscard]] QString revisionName(Revision::Kind kind);

struct Merged
{
    std::vector<Column> columns;
    std::vector<Revision> revisions; ///< In order of row.
};

/// Fills each column from the preferred source that has a figure, or from a finer one that agrees with it.
[[nodiscard]] Merged merge(const std::vector<SourcePtr>& sources, const Lineage& lineage);

} // namespace tickmark
