#include "core/import/choice/Amounts.h"

#include "core/support/Text.h"

namespace tickmark::importing {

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

void noteUnit(const StatedUnit& unit, const ImportOptions& options, Source& source, ImportLog& log)
{
    if (unit.scale)
        log.statedScales.insert(*unit.scale);
    if (source.isScaleConfirmed)
        source.scale = moneyScale(unit, options);
    if (!unit.scale && !options.scale && !options.forcedScale)
        source.isScaleConfirmed = false;
}

double addParts(double first, double second)
{
    if (isMissing(first) || isMissing(second))
        return std::fmax(first, second);
    return first + second;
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
    return tr("Some periods do not end a fiscal year and do not say how long they are, so only their "
              "balances were read.");
}

} // namespace tickmark::importing
