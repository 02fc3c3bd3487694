#include "core/import/formats/XbrlNumbers.h"

#include <QRegularExpression>

#include <unicode/rbnf.h>

#include <cmath>

namespace tickmark::importing {
namespace {

/// Such as "two million" or "none". Empty where the words are no number.
QString wordsAsDigits(QString words)
{
    words = words.toLower().remove(',').replace(" and ", " ").simplified();
    if (words == "no" || words == "none" || words == "nil")
        return "0";
    UErrorCode status = U_ZERO_ERROR;
    const icu::RuleBasedNumberFormat spelling(icu::URBNF_SPELLOUT, icu::Locale::getEnglish(), status);
    if (U_FAILURE(status))
        return {};
    icu::Formattable number;
    icu::ParsePosition position;
    spelling.parse(icu::UnicodeString::fromUTF8(words.toStdString()), number, position);
    const double value = number.getDouble(status);
    return U_SUCCESS(status) && position.getIndex() == words.size() ? QString::number(value, 'f', 0)
                                                                    : QString();
}

/// The text as a plain decimal, or empty. `format` is in lower case, without its prefix and hyphens, so that
/// it is the same in every version of the registry.
QString transformed(QString text, const QString& format)
{
    if (format.contains("zero") || format.contains("dash"))
        return "0";
    if (format.contains("words"))
        return wordsAsDigits(text);
    static const QRegularExpression pointed(R"(^([^.]*)(?:\.([^.,]*))?$)");
    static const QRegularExpression withComma(R"(^([^,]*)(?:,([^.,]*))?$)");
    static const QRegularExpression withUnit(R"(^([\d.,'’ ]*\d)[^\d.,]\D*(\d\d?)\D*$)"); // 5 euro 7 cent
    static const QRegularExpression notDigit("[^0-9]");
    const bool hasUnit = format.contains("unit");
    const bool hasComma = format.contains("commadecimal") || format.endsWith("comma");
    text = text.normalized(QString::NormalizationForm_KC);
    const QRegularExpression& marked = hasComma ? withComma : pointed;
    const QRegularExpressionMatch parts = (hasUnit ? withUnit : marked).match(text);
    if (!format.startsWith("num") || !parts.hasMatch())
        return {};
    return parts.captured(1).remove(notDigit) + '.' +
           parts.captured(2).remove(notDigit).rightJustified(hasUnit ? 2 : 0, '0');
}

} // namespace

std::optional<double> xbrlNumber(const QString& text, const QString& format, const QString& scale)
{
    const QString plain =
        format.isEmpty() ? text : transformed(text, format.section(':', -1).remove('-').toLower());
    bool isNumber = false;
    const double value = (scale.isEmpty() ? plain : plain + 'e' + scale).toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace tickmark::importing
