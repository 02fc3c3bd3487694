#include "core/import/choice/Conventions.h"

#include "core/import/choice/Amounts.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

Column& columnOf(Source& source, const QString& id)
{
    return source.columns[source.find(ColumnKind::Item, id) - source.columns.data()].column;
}

/// Tax lies between the profits before and after it. Where those are not both given, profits bear a charge.
void settleTaxSign(Source& source)
{
    const auto isSignedByTree = [](const ClientLine& line) {
        return line.item == findLineItem("income_tax") && line.parent >= 0;
    };
    if (std::ranges::any_of(source.clientLines, isSignedByTree))
        return;
    const auto tax = figuresOf(source, "income_tax");
    const auto before = figuresOf(source, "pretax_income");
    const auto after = figuresOf(source, "net_income");
    int votes = 0;
    for (size_t row = 0; row < source.rows.size(); ++row) {
        const double charge = before(row) - after(row);
        const double sign = (isMissing(charge) ? std::fmax(before(row), after(row)) : charge) * tax(row);
        votes += (sign < 0) - (sign > 0);
    }
    if (votes > 0)
        reverseItem(source, "income_tax");
}

/// A ledger prints credits as negatives. Negative sales show it for income, and the balance for equity.
void settleCredits(Source& source, ImportLog& log)
{
    const auto revenue = figuresOf(source, "revenue");
    const auto assets = figuresOf(source, "total_assets");
    const auto liabilities = figuresOf(source, "total_liabilities");
    const auto equity =
        figuresOf(source, source.find(ColumnKind::Item, "total_equity") ? "total_equity" : "equity");
    const auto reverseIf = [&](const QString& ids, const auto& signOf) {
        std::set<bool> areNegative;
        for (size_t row = 0; row < source.rows.size(); ++row) {
            if (std::abs(signOf(row)) > 0)
                areNegative.insert(signOf(row) < 0);
        }
        if (areNegative != std::set{true})
            return;
        log.warn(tr("Credits are printed as negatives, so their signs were reversed."));
        for (const QString& id : ids.split(' '))
            reverseItem(source, id);
    };
    reverseIf(
        "revenue gross_profit operating_income interest_income other_income pretax_income continuing_income "
        "net_income ebit ebitda",
        revenue);
    reverseIf(
        "preferred_stock share_capital retained_earnings other_equity equity minority_interest total_equity",
        [&](size_t row) {
            const double net = assets(row) - liabilities(row);
            return std::abs(net + equity(row)) < 0.01 * std::abs(net) ? -1 : std::abs(net * equity(row));
        });
    reverseIf("liabilities_and_equity", figuresOf(source, "liabilities_and_equity"));
}

/// Gives a total of expenses the item `toId` where most rows show that it counts cost of sales, or leaves it
/// out, against its caption.
void settleExpenses(Source& source, const QString& fromId, const QString& toId, ImportLog& log)
{
    const bool wouldCountCost = toId == "total_operating_costs";
    const auto expenses = figuresOf(source, fromId);
    const auto revenue = figuresOf(source, "revenue");
    const auto cost = figuresOf(source, "cost_of_sales");
    const std::array profits{figuresOf(source, "operating_income"), figuresOf(source, "ebit"),
                             figuresOf(source, "pretax_income"), figuresOf(source, "net_income")};
    int votes = 0;
    for (size_t row = 0; row < source.rows.size(); ++row) {
        const auto* profit =
            std::ranges::find_if(profits, [&](const auto& each) { return !isMissing(each(row)); });
        const double gap = profit == profits.end() ? missing : revenue(row) - expenses(row) - (*profit)(row);
        const bool countsCost = expenses(row) >= cost(row) && std::abs(gap) < std::abs(gap - cost(row));
        if (!isMissing(gap) && cost(row) > 0)
            votes += countsCost == wouldCountCost ? 1 : -1;
    }
    if (votes <= 0 || source.find(ColumnKind::Item, toId))
        return;
    const LineItem* from = findLineItem(fromId);
    const LineItem* to = findLineItem(toId);
    for (Mapping& mapping : log.mappings) {
        if (mapping.role.item == from && mapping.certainty == Certainty::Chosen)
            return;
        if (mapping.role.item == from)
            mapping = {mapping.caption,
                       mapping.key,
                       {Role::Kind::Item, to},
                       Certainty::Likely,
                       wouldCountCost ? tr("The figures include cost of sales")
                                      : tr("The figures leave out cost of sales"),
                       mapping.spot};
    }
    columnOf(source, from->id).id = to->id;
    for (ClientLine& line : source.clientLines)
        line.item = line.item == from ? to : line.item;
}

} // namespace

void reverseItem(Source& source, const QString& id)
{
    if (!source.find(ColumnKind::Item, id))
        return;
    for (double& value : columnOf(source, id).values)
        value = 0 - value;
    for (ClientLine& line : source.clientLines) {
        if (line.item && line.item->id == id)
            line.itemSign = qint8(-line.itemSign);
    }
}

void settleConventions(Source& source, ImportLog& log)
{
    settleCredits(source, log);
    settleTaxSign(source);
    settleExpenses(source, "operating_expenses", "total_operating_costs", log);
    settleExpenses(source, "total_operating_costs", "operating_expenses", log);
}

} // namespace tickmark::importing
