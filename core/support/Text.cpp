#include "core/support/Text.h"

#include "core/support/Missing.h"

#include <QCoreApplication>
#include <QLocale>

#include <array>
#include <charconv>

namespace tickmark {
namespace {

QLocale groupingLocale()
{
    QLocale locale;
    locale.setNumberOptions(QLocale::DefaultNumberOptions);
    return locale;
}

} // namespace

QString tr(const char* text)
{
    return QCoreApplication::translate("tickmark", text);
}

QString formatNumber(double value, int decimals)
{
    if (isMissing(value))
        return QStringLiteral("–");
    const bool roundsToZero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    return groupingLocale().toString(roundsToZero ? 0.0 : value, 'f', decimals);
}

QString formatPercent(double share, int decimals)
{
    return formatNumber(100 * share, decimals) + (isMissing(share) ? QString() : QLocale().percent());
}

QString formatBrief(double value)
{
    if (isMissing(value) || value == 0)
        return formatNumber(value);
    const int magnitude = int(std::floor(std::log10(std::abs(value))));
    if (magnitude < -6 || magnitude > 15)
        return QLocale().toString(value, 'g', 3);
    return formatNumber(value, std::max(0, 2 - magnitude));
}

QByteArray exactNumber(double value)
{
    if (isMissing(value))
        return {};
    std::array<char, 64> text{};
    const bool isPlain = std::abs(value) >= 1e-4 && std::abs(value) < 1e18;
    const auto format = isPlain ? std::chars_format::fixed : std::chars_format::general;
    const char* end = std::to_chars(text.data(), text.data() + text.size(), value + 0.0, format).ptr;
    return {text.data(), end - text.data()};
}

QString missingLibraryAdvice(const QString& library)
{
    return tr("This build lacks %1. With micromamba, mamba or conda on your PATH, add it with: "
              "installer/bootstrap build")
        .arg(library);
}

} // namespace tickmark
