#include "core/import/Amounts.h"

#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

double moneyScale(const StatedUnit& unit, const ImportOptions& options)
{
    return options.forcedScale.value_or(unit.scale.value_or(options.scale.value_or(1)));
}

} // namespace

double scaleFor(const LineItem& item, const StatedUnit& unit, const ImportOptions& options, bool isCode)
{
    if (item.id == "shares_outstanding")
        return unit.shareScale.value_or(isCode ? moneyScale(unit, options) : 1);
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
    // These can truly be credits, so a few negative figures prove nothing.
    const bool mayBeCredit =
        item.id == "income_tax" || item.id == "impairment" || item.id == "interest_expense";
    const bool isOwed = item.id.endsWith("_liabilities") && item.id != "assets_less_current_liabilities";
    const bool isReversed = match.isNegated ? negatives == 0 || item.id == "other_income"
                            : mayBeCredit   ? negatives > 2 * positives + 4
                                            : (item.isCost || isOwed) && negatives > positives;
    if (isReversed)
        std::ranges::transform(values, values.begin(), [](double value) { return 0 - value; });
}

void settleOperatingExpenses(Source& source, Findings& findings)
{
    const auto figure = [&](const QString& id) {
        return [found = source.find(ColumnKind::Item, id)](size_t row) {
            return found ? found->column.values[row] : missing;
        };
    };
    const auto expenses = figure("operating_expenses");
    const auto revenue = figure("revenue");
    const auto cost = figure("cost_of_sales");
    const std::array profits{figure("operating_income"), figure("ebit"), figure("pretax_income"),
                             figure("net_income")};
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
    source.columns[source.find(ColumnKind::Item, from->id) - source.columns.data()].column.id = to->id;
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
