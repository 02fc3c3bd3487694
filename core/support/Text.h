#pragma once

#include <QString>

namespace tickmark {

/// Translates a string used outside a QObject.
[[nodiscard]] QString tr(const char* text);

/// Figures for people, in the user's locale. A missing figure is a dash.
[[nodiscard]] QString formatNumber(double value, int decimals = 0);
[[nodiscard]] QString formatPercent(double share, int decimals = 1);
/// About three significant digits, without an exponent where the size allows.
[[nodiscard]] QString formatBrief(double value);

/// A figure for programs: the shortest text that reads back exactly, or nothing where it is missing.
[[nodiscard]] QByteArray exactNumber(double value);

/// Why something that needs an optional library is greyed out, with the command that adds the library.
[[nodiscard]] QString missingLibraryAdvice(const QString& library);

} // namespace tickmark
