#include "core/indicators/Indicator.h"

#include "core/statements/Column.h"
#include "core/support/Text.h"

#include <QHash>
#include <QLocale>

namespace tickmark {

const ScoreZone* Score::zoneOf(double value) const
{
    if (isMissing(value))
        return nullptr;
    for (const ScoreZone& zone : zones) {
        if (value < zone.upTo || (value == zone.upTo && zone.holdsLimit))
            return &zone;
    }
    return &zones.back();
}

double Score::baseline() const
{
    double sum = constant;
    for (const ScoreTerm& term : terms)
        sum += term.weight * term.neutral;
    return sum;
}

QString concernName(Concern concern)
{
    return QStringList{tr("High values"), tr("Low values"), tr("Either way")}[int(concern)];
}

QString unitName(Unit unit)
{
    return QStringList{tr("Number"), tr("Percentage"), tr("Days"),
                       tr("Money"),  tr("Per share"),  tr("Whole number")}[int(unit)];
}

QString formatValue(double value, Unit unit)
{
    if (std::abs(value) >= 1e16)
        return formatBrief(value);
    switch (unit) {
    case Unit::Percent:
        return formatPercent(value);
    case Unit::Days:
        return formatNumber(value, 1);
    case Unit::Money:
    case Unit::Whole:
        return formatNumber(value, std::abs(value) < 100 && value != std::round(value) ? 2 : 0);
    case Unit::Number:
    case Unit::PerShare:
        break;
    }
    return formatNumber(value, std::abs(value) < 0.1 && value != 0 && unit == Unit::Number ? 3 : 2);
}

QString formatMoney(double amount, const QString& currency)
{
    static const QHash<QString, QString> signs{
        {"", ""}, {"USD", "$"}, {"GBP", "£"}, {"EUR", "€"}, {"INR", "₹"}};
    if (isMissing(amount))
        return formatNumber(amount);
    const double size = std::abs(amount);
    constexpr std::array leastOfSteps{1e4, 999.5e3, 999.5e6}; // thousands, millions and billions
    const auto step = int(std::ranges::count_if(leastOfSteps, [&](double least) { return size >= least; }));
    const double figure = size / std::pow(1000.0, step);
    int decimals = 2 - int(figure >= 10) - int(figure >= 100); // three digits in all
    while (decimals > 0 && std::llround(figure * std::pow(10.0, decimals)) % 10 == 0)
        --decimals;
    const QString text =
        QStringList{"%1", tr("%1k"), tr("%1m"), tr("%1bn")}[step].arg(formatNumber(figure, decimals));
    return (amount < 0 ? QLocale().negativeSign() : QString()) + signs.value(currency, currency + ' ') + text;
}

QString yearName(int year)
{
    return year == noYear ? tr("Undated") : QString::number(year);
}

} // namespace tickmark
