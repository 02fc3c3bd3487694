#include "core/import/words/Units.h"

#include "core/import/words/Vocabulary.h"
#include "core/support/Text.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

using Pattern = QRegularExpression;

const QString codes =
    "USD|EUR|GBP|CNY|RMB|JPY|INR|CHF|CAD|AUD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|ZAR|BRL|MXN|KRW|TWD|"
    "AED|SAR|NGN|KES|MYR|IDR|THB|CZK|HUF|ILS|PKR|VND";
const QString money = "(?:[$£€¥₹]|\\brs\\.?|" + codes + ")";

/// Matches a scale by the languages' patterns for it: its word, its letters, and its other marks. A word
/// counts only as a unit, so "Million Air Ltd" and "a $5 million loan" state none.
Pattern scalePattern(const std::string& name)
{
    const QString word = patternOf(name + "_word").pattern();
    const QString letters = patternOf(name + "_letters").pattern();
    const QString before = "(?:" + patternOf("before_unit").pattern() + R"(|(?<!\d)[(\[,:_|–-] ?|^))";
    const QString after = R"(\s*(?:$|[)\],.;]|)" + money + '|' + patternOf("after_unit").pattern() + ')';
    const QStringList spellings{
        before + word + after, money + R"(s? ?['’]?(?:in )?(?:)" + word + '|' + letters + R"()\b)",
        "(?:^|[( ])" + letters + " ?" + money + R"((?! ?\d))",
        R"([(\[](?!b\W|cr\W)(?:in )?)" + letters + R"([)\]])", patternOf(name + "_marks").pattern()};
    return caseless(spellings.join('|'));
}

std::optional<double> scaleIn(const QString& text)
{
    static const std::vector<std::pair<Pattern, double>> units{
        {scalePattern("billion"), 1e9},
        {patternOf("hundred_million_marks"), 1e8},
        {scalePattern("crore"), 1e7},
        {scalePattern("million"), 1e6},
        {scalePattern("lakh"), 1e5},
        {patternOf("ten_thousand_marks"), 1e4},
        {scalePattern("thousand"), 1e3},
        {caseless(patternOf("whole_units").pattern() + R"(|\b[ie][nm] )" + money +
                  R"(\s*(?:$|\))|^[£€$]$|\([£€$]\)$)"),
         1}};
    const auto found =
        std::ranges::find_if(units, [&](const auto& each) { return text.contains(each.first); });
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

QString currencyIn(const QString& text)
{
    static const Pattern code("(?<![A-Za-z])[TMkK]?(" + codes + ")(?![A-Za-ln-z])");
    if (const QString found = code.match(text).captured(1); !found.isEmpty())
        return found == "RMB" ? "CNY" : found;
    for (const char* currency : {"USD", "HKD", "BRL", "GBP", "EUR", "INR", "CNY"}) {
        if (says(currency, text))
            return currency;
    }
    return {};
}

} // namespace

StatedUnit StatedUnit::within(const StatedUnit& wider) const
{
    return {scale ? scale : wider.scale, shareScale ? shareScale : wider.shareScale,
            currency.isEmpty() ? wider.currency : currency};
}

StatedUnit readUnit(const QString& original)
{
    if (original.size() > 400)
        return {};
    QString text = original.normalized(QString::NormalizationForm_KC).simplified();
    StatedUnit unit{.currency = currencyIn(text)};
    if (const QRegularExpressionMatch shares = patternOf("shares_unit").match(text); shares.hasMatch()) {
        unit.shareScale = scaleIn(shares.captured(1));
        text.remove(shares.capturedStart(), shares.capturedLength());
    } else if (says("whole_shares", text)) {
        unit.shareScale = 1;
    }
    unit.scale = scaleIn(text);
    return unit;
}

StatedUnit readCaptionUnit(const QString& caption)
{
    StatedUnit unit = readUnit(caption);
    unit.shareScale = unit.scale;
    return unit;
}

std::vector<double> usualScales()
{
    return {1, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
}

QString scaleName(double scale)
{
    static const std::map<double, QString> names{{1, tr("whole units")},
                                                 {1e3, tr("thousands")},
                                                 {1e4, tr("ten thousands (万)")},
                                                 {1e5, tr("lakhs")},
                                                 {1e6, tr("millions")},
                                                 {1e7, tr("crores")},
                                                 {1e8, tr("hundred millions (亿)")},
                                                 {1e9, tr("billions")}};
    return names.contains(scale) ? names.at(scale) : tr("units of %1").arg(formatBrief(scale));
}

} // namespace tickmark::importing
