#include "core/indicators/Reference.h"

#include "core/indicators/Functions.h"
#include "core/statements/LineItems.h"

namespace tickmark {
namespace {

QString code(const QString& text)
{
    return '`' + text + '`';
}

QString tableRow(const QStringList& cells)
{
    return "| " + cells.join(" | ") + " |\n";
}

QString tableHead(const QStringList& titles)
{
    return '\n' + tableRow(titles) + QString("|---").repeated(titles.size()) + "|\n";
}

QString zonesOf(const Score& score)
{
    QStringList zones;
    for (const ScoreZone& zone : score.zones) {
        const QString limit = (zone.holdsLimit ? "up to " : "below ") + QString::number(zone.upTo);
        zones << QString("%1 (%2)").arg(zone.name, &zone == &score.zones.back() ? "beyond that" : limit);
    }
    return zones.join("; ") + '.';
}

QString scoreSection(const Catalogue& catalogue)
{
    QString text = "\n## Published scores\n";
    for (const Score& score : catalogue.scores()) {
        const Indicator& indicator = catalogue.at(score.id);
        text +=
            QString("\n### %1\n\n%2 Source: %3.\n\n    %4 = %5\n\n")
                .arg(indicator.name, indicator.explanation, indicator.source, score.id, indicator.formula);
        text += QString("- **Zones.** %1\n- **Meant for.** %2\n- **Variant.** %3\n- **Record.** %4\n")
                    .arg(zonesOf(score), score.scope, score.variant, score.record);
    }
    return text;
}

QString ratioSection(const Catalogue& catalogue)
{
    QString text = "\n## Ratios\n";
    QString theme;
    for (const Indicator& each : catalogue.indicators()) {
        if (each.kind > IndicatorKind::Amount && each.kind != IndicatorKind::Part)
            continue;
        if (std::exchange(theme, each.theme) != each.theme)
            text += "\n### " + theme + '\n' + tableHead({"Indicator", "Formula", "Of concern", "Meaning"});
        const QString source = each.source.isEmpty() ? QString() : " Source: " + each.source + '.';
        text += tableRow({each.name + ", " + code(each.id), code(each.formula), concernName(each.concern),
                          each.explanation + source});
    }
    return text;
}

QString setSection(const Catalogue& catalogue)
{
    QString text = "\n## Sets\n\nAn id that ends in `_less_top`, `_over_top`, `_less_closest`, "
                   "`_over_closest`, `_less_prior` or\n"
                   "`_over_prior` sets a ratio against the largest peers, the closest peers or last year.\n" +
                   tableHead({"Set", "Size", "Holds"});
    for (const IndicatorSet& set : catalogue.sets()) {
        QStringList members;
        for (const QString& id : set.members) {
            if (catalogue.at(id).kind != IndicatorKind::Relative)
                members << code(id);
        }
        const bool isListedElsewhere = set.id == "ratios" || set.id == "items" || set.id == "scores";
        text += tableRow({code(set.id), QString::number(set.members.size()),
                          isListedElsewhere ? set.description : set.description + ' ' + members.join(", ")});
    }
    return text;
}

} // namespace

QString indicatorReference(const Catalogue& catalogue)
{
    QString text =
        "# Indicator reference\n\nThis page is generated from the definitions that the program computes "
        "with:\n"
        "`tickmark-cli reference > docs/indicators.md`. [Formulas](formulas.md) describes their language.\n";
    text += scoreSection(catalogue) + ratioSection(catalogue) + setSection(catalogue);
    text += "\n## Functions\n" + tableHead({"Function", "Gives"});
    for (const Function& function : functions())
        text += tableRow({code(function.signature()), function.help});
    text += "\n## Line items\n" + tableHead({"Id", "Name", "Statement"});
    for (const LineItem& item : lineItems())
        text += tableRow({code(item.id), item.name, statementName(item.statement)});
    return text;
}

} // namespace tickmark
