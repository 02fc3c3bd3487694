#include "core/indicators/Indicator.h"

#include "core/support/Missing.h"
#include "core/support/Text.h"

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

} // namespace tickmark
