#pragma once

#include "core/statements/CompanyRegister.h"
#include "core/statements/Correction.h"

#include <map>
#include <span>

namespace tickmark {

/// One row of one source, as it bears on a row of the panel.
struct Contribution
{
    enum class Standing : quint8 { Usable, OtherCurrency, OtherPeriod, UnknownUnit };
    enum class Share : quint8 {
        Whole,    ///< It is for the same period.
        Balances, ///< It is for a period of another length that ends on the same day.
        Summand,  ///< It is one of the shorter periods that add up to this one.
    };

    int source = 0;
    int row = 0;
    Standing standing = Standing::Usable;
    quint8 replacedStatements = 0; ///< A bit per Statement that a newer file gives afresh.
    Share share = Share::Whole;

    /// Whether the row has anything to say of a column. `item` is null for a column that is no line item.
    [[nodiscard]] bool bearsOn(ColumnKind kind, const LineItem* item) const;
    /// Whether its figures of a statement may be used.
    [[nodiscard]] bool supplies(Statement statement) const;
};

/// Which rows of the sources stand behind each row of the panel, the preferred one first.
struct Lineage
{
    std::vector<int> starts{0}; ///< By panel row, with the total last.
    std::vector<Contribution> contributions;
    std::vector<std::vector<int>> unmatchedRows; ///< By source: annotations that found no company-year.

    [[nodiscard]] std::span<const Contribution> of(int row) const
    {
        return std::span(contributions).subspan(starts[row], starts[row + 1] - starts[row]);
    }
};

/// The rows that a panel will have, before any figure is read. Companies have their numbers in the register.
struct RowPlan
{
    std::vector<CompanyPeriod> rows;
    Lineage lineage;
    /// By row: the rows, in the plan of parts of years, whose flows add up to it.
    std::map<int, std::vector<int>> summands;
};

/// What the rows of one basis are planned from. Drafts count as actual.
struct PlanInputs
{
    const std::vector<SourcePtr>& sources;
    const CompanyRegister& companies;
    Basis basis = Basis::Actual;
};

/// Both plans of a basis. The first report of a period is preferred to later ones, a newer file for the same
/// report to an older, and any of them to a draft.
struct RowPlans
{
    RowPlan years;
    /// The months and quarters that sources give, the years to date that they add up to, and the balances at
    /// the year ends of those companies.
    RowPlan partYears;
};

/// `typed` only adds the company-years that it names.
[[nodiscard]] RowPlans planRows(const PlanInputs& inputs, const std::vector<Correction>& typed);

} // namespace tickmark
