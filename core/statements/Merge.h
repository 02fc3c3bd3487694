#pragma once

#include "core/statements/Correction.h"
#include "core/statements/Source.h"

#include <span>

namespace tickmark {

/// One row of one source, as it bears on a row of the panel.
struct Contribution
{
    enum class Standing : quint8 { Usable, OtherCurrency, OtherPeriod };

    int source = 0;
    int row = 0;
    Standing standing = Standing::Usable;
    quint8 replacedStatements = 0; ///< A bit per Statement that a newer file gives afresh.

    /// Whether the row may supply a column's figure. `item` is null for a column that is no line item.
    [[nodiscard]] bool supplies(const LineItem* item) const;
};

/// A figure that a source gives and that is not the one in use. Both are kept.
struct Revision
{
    enum class Kind {
        Replaced,      ///< A draft's figure, which a newer file for the same reporting period replaced.
        Restated,      ///< A later report's figure for the same year.
        OtherCurrency, ///< Never mixed with the year's other amounts.
        OtherPeriod,   ///< For a period that ends on another date of the same fiscal year.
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

/// Which rows of the sources stand behind each row of the panel, the preferred one first.
struct Lineage
{
    std::vector<int> starts; ///< By panel row, with the total last.
    std::vector<Contribution> contributions;
    std::vector<std::vector<int>> unmatchedRows; ///< By source: annotations that found no company-year.

    [[nodiscard]] std::span<const Contribution> of(int row) const
    {
        return std::span(contributions).subspan(starts[row], starts[row + 1] - starts[row]);
    }
};

struct Merged
{
    QStringList companies;
    std::vector<CompanyYear> rows;
    std::vector<Column> columns; ///< Without unmatched lines, which stay in their sources.
    Lineage lineage;
    std::vector<Revision> revisions;
};

/// Merges sources, oldest first, by company and period. The first report of a year is preferred to later
/// ones, and a newer file for the same report to an older. `typed` only adds the company-years that it names.
[[nodiscard]] Merged merge(const std::vector<SourcePtr>& sources, const std::vector<Correction>& typed);

} // namespace tickmark
