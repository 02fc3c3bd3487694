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

void settleOperatingExpenses(Source& source, Findings& findings)
{
    const auto expenses = figuresOf(source, "operating_expenses");
    const auto revenue = figuresOf(source, "revenue");
    const auto cost = figuresOf(source, "cost_of_sales");
    const std::array profits{figuresOf(source, "operating_income"), figuresOf(source, "ebit"),
                             figuresOf(source, "pretax_income"), figuresOf(source, "net_income")};
    int votes = 0;
    for (size_t row = 0; row < source.rows.size(); ++row) {
        const auto* profit =
            std::ranges::find_if(profits, [&](const auto& each) { return !isMissing(each(row)); });
        const double gap = profit == profits.end() ? missing : revenue(row) - expenses(row) - (*profit)(row);
        if (!isMissing(gap) && cost(row) > 0)
            votes += expenses(row) >= cost(row) && std::abs(gap) < std::abs(gap - cost(row)) ? 1 : -1;
    }
    if (votes <= 0 || source.find(ColumnKind::Item, "total_operating_costs"))
        return;
    const LineItem* from = findLineItem("operating_expenses");
    const LineItem* to = findLineItem("total_operating_costs");
    for (Mapping& mapping : findings.mappings) {
        if (mapping.role.item == from && mapping.certainty == Certainty::Chosen)
            return;
        if (mapping.role.item == from)
            mapping = {mapping.caption,
                       mapping.key,
                       {Role::Kind::Item, to},
                       Certainty::Likely,
                       tr("The figures include cost of sales"),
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
    settleTaxSign(source);
    settleOperatingExpenses(source, findings);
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
