#include "core/import/Units.h"

#include "core/import/Captions.h"
#include "core/support/Text.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

using Pattern = QRegularExpression;

const QString codes =
    "USD|EUR|GBP|CNY|RMB|JPY|INR|CHF|CAD|AUD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|ZAR|BRL|MXN|KRW|TWD|"
    "AED|SAR|NGN|KES|MYR|IDR|THB|CZK|HUF|ILS|PKR|VND";
const QString money = "(?:[$£€¥₹]|\\brs\\.?|" + codes + ")";

std::optional<double> scaleIn(const QString& text)
{
    // A word counts only as a unit: "Million Air Ltd" and "a $5 million loan" state none.
    const auto unit = [](const QString& words, const QString& letters, const QString& others) {
        const QString brief = words + '|' + letters;
        return caseless(R"((?:\bin (?:\w+ )?|(?<!\d)[(\[,:_|–-] ?|^)(?:)" + words +
                        R"()(?:\s*(?:$|[)\],.;]|of\b|except|unless|)" + money +
                        R"(|euro|dollar|pound|yuan))|)" + money + R"(s? ?['’]?(?:in )?(?:)" + brief +
                        R"()\b|(?:^|[( ])(?:)" + letters + ") ?" + money +
                        R"((?! ?\d)|[(\[](?!b\W|cr\W)(?:in )?(?:)" + letters + R"()[)\]]|)" + others);
    };
    static const std::vector<std::pair<Pattern, double>> units{
        {unit("billions?", "bn|b|mrd", "十亿"), 1e9},
        {caseless("亿元|[(:]亿|億元"), 1e8},
        {unit("crores?", "cr", "千万元"), 1e7},
        {unit("millions?|mio\\.?|mln", "mm|mn|m|mil|mill", "百万|百萬|(?<![\\d,])000,000"), 1e6},
        {unit("lakhs?|lacs?", "lakh", "十万元"), 1e5},
        {caseless("万元|[(:]万|萬元|万股|万美元|万港元"), 1e4},
        {unit("thousands?|['’]?000['’]?s?|tsd\\.?", "k|th",
              "千元|仟元|千美元|千港元|\\bT(?:EUR|€|CHF|SEK|DKK|NOK)|(?<!\\d)['’]000"),
         1e3},
        {caseless(
             R"([(:]\s*(?:人民币)?元|\bin (?:whole |actual )?(?:units|ones|dollars|pounds|euros)\b(?! per)|\bin )" +
             money + R"(\s*(?:$|\))|^[£€$]$|\([£€$]\)$)"),
         1}};
    const auto found =
        std::ranges::find_if(units, [&](const auto& each) { return text.contains(each.first); });
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

QString currencyIn(const QString& text)
{
    static const Pattern code("(?<![A-Za-z])[TMk]?(" + codes + ")(?![A-Za-ln-z])");
    static const std::vector<std::pair<Pattern, QString>> signs{
        {caseless(R"(US\$|U\.?S\.? dollars|美元)"), "USD"},
        {caseless(R"(HK\$|港元|港币)"), "HKD"},
        {caseless(R"(£|\bsterling\b(?! [A-Z]))"), "GBP"},
        {caseless(R"(€|\b(?:in|of) euros?\b|欧元)"), "EUR"},
        {caseless(R"(₹)"), "INR"},
        {caseless(R"(人民币|[(:万亿千]元)"), "CNY"}};
    if (const QString found = code.match(text).captured(1); !found.isEmpty())
        return found == "RMB" ? "CNY" : found;
    const auto sign =
        std::ranges::find_if(signs, [&](const auto& each) { return text.contains(each.first); });
    return sign == signs.end() ? QString() : sign->second;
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
    static const Pattern ownShares = caseless(
        R"((?<!per )(?<!per-)\bshares?(?: data| amounts| counts?)?,? (?:which are |are )?(?:\w+ )?(in (?:thousands|millions|billions)))");
    static const Pattern wholeShares =
        caseless(R"(except (?:for )?(?:number of )?shares?\b|per.share and share|\$ in \w+$)");
    StatedUnit unit{.currency = currencyIn(text)};
    if (const QRegularExpressionMatch shares = ownShares.match(text);
        shares.hasMatch() && !text.left(shares.capturedStart()).endsWith("and ")) {
        unit.shareScale = scaleIn(shares.captured(1));
        text.remove(shares.capturedStart(), shares.capturedLength());
    } else if (text.contains(wholeShares)) {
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
