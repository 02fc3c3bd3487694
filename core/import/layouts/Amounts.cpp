#include "core/import/layouts/Amounts.h"

#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

/// Gives an item's figure by row.
auto figuresOf(const Source& source, const QString& id)
{
    return [found = source.find(ColumnKind::Item, id)](size_t row) {
        return found ? found->column.values[row] : missing;
    };
}

Column& columnOf(Source& source, const QString& id)
{
    return source.columns[source.find(ColumnKind::Item, id) - source.columns.data()].column;
}

void reverseSigns(std::span<double> values)
{
    std::ranges::transform(values, values.begin(), [](double value) { return 0 - value; });
}

/// Tax lies between the profits before and after it. Where those are not both given, profits bear a charge.
void settleTaxSign(Source& source)
{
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
        reverseSigns(columnOf(source, "income_tax").values);
}

/// A ledger prints credits as negatives. Negative sales show it for income, and the balance for equity.
void settleCredits(Source& source, Findings& findings)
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
        findings.warnings.append(tr("Credits are printed as negatives, so their signs were reversed."));
        for (const QString& id : ids.split(' ')) {
            if (source.find(ColumnKind::Item, id))
                reverseSigns(columnOf(source, id).values);
        }
    };
    reverseIf(
        "revenue gross_profit operating_income interest_income other_income pretax_income continuing_income "
        "net_income ebit ebitda",
        revenue);
    reverseIf("preferred_stock share_capital retained_earnings equity minority_interest total_equity",
              [&](size_t row) {
                  const double net = assets(row) - liabilities(row);
                  return std::abs(net + equity(row)) < 0.01 * std::abs(net) ? -1
                                                                            : std::abs(net * equity(row));
              });
    reverseIf("liabilities_and_equity", figuresOf(source, "liabilities_and_equity"));
}

/// Gives a total of expenses the item `toId` where most rows show that it counts cost of sales, or leaves it
/// out, against its caption.
void settleExpenses(Source& source, const QString& fromId, const QString& toId, Findings& findings)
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
    for (Mapping& mapping : findings.mappings) {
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
}

} // namespace

double moneyScale(const StatedUnit& unit, const ImportOptions& options)
{
    return options.forcedScale.value_or(unit.scale.value_or(options.scale.value_or(1)));
}

double scaleFor(const LineItem& item, const StatedUnit& unit, const ImportOptions& options)
{
    if (item.id == "shares_outstanding")
        return unit.shareScale.value_or(moneyScale(unit, options));
    return item.measure == Measure::Money ? moneyScale(unit, options) : 1;
}

void noteUnit(const StatedUnit& unit, const ImportOptions& options, Source& source, Findings& findings)
{
    if (unit.scale)
        findings.statedScales.insert(*unit.scale);
    if (source.isScaleConfirmed)
        source.scale = moneyScale(unit, options);
    if (!unit.scale && !options.scale && !options.forcedScale)
        source.isScaleConfirmed = false;
}

void normaliseSigns(std::span<double> values, const LineItem& item, const CaptionMatch& match)
{
    const auto negatives = std::ranges::count_if(values, [](double value) { return value < 0; });
    const auto positives = std::ranges::count_if(values, [](double value) { return value > 0; });
    // Tax, and the net finance cost of Chinese statements, are often truly credits.
    const bool isSigned = item.id == "income_tax" || (item.id == "interest_expense" && match.isChinese);
    const bool isOwed = (item.id.endsWith("_liabilities") && !item.id.startsWith("assets")) ||
                        item.id.endsWith("_debt") || item.id.contains("payable") ||
                        item.id == "deferred_revenue";
    if (match.isNegated ? negatives == 0 || item.id == "other_income"
                        : (item.isCost || isOwed) && !isSigned && negatives > positives)
        reverseSigns(values);
}

void normaliseSigns(Line& line)
{
    if (!line.mapping.role.item)
        return;
    std::vector<double> values;
    for (const Line::Entry& entry : line.entries)
        values.push_back(entry.value);
    normaliseSigns(values, *line.mapping.role.item, line.match);
    for (size_t index = 0; Line::Entry & entry : line.entries)
        entry.value = values[index++];
}

void settleByArithmetic(Source& source, Findings& findings)
{
    settleCredits(source, findings);
    settleTaxSign(source);
    settleExpenses(source, "operating_expenses", "total_operating_costs", findings);
    settleExpenses(source, "total_operating_costs", "operating_expenses", findings);
}

double addParts(double first, double second)
{
    return isMissing(first) ? second : isMissing(second) ? first : first + second;
}

void setCurrencies(Source& source, const ImportOptions& options, const std::function<QString(size_t)>& ofRow)
{
    Column column{.kind = ColumnKind::Currency, .id = "currency"};
    for (size_t row = 0; row < source.rows.size(); ++row) {
        const QString code = options.currency.isEmpty() ? ofRow(row) : options.currency;
        if (!code.isEmpty() && !column.levels.contains(code))
            column.levels.append(code);
        column.values.push_back(code.isEmpty() ? missing : double(column.levels.indexOf(code)));
    }
    if (!column.levels.isEmpty())
        source.columns.push_back({std::move(column)});
}

QString balancesOnlyWarning()
{
    return tr("The periods are less than a year apart and their income does not add up through the year, so "
              "only the year-end balances were taken from them.");
}

} // namespace tickmark::importing
