#pragma once

#include <QString>

#include <optional>

namespace tickmark::importing {

/// What inline XBRL's transformation `format`, such as ixt:num-comma-decimal, makes of the text, times ten to
/// the power of `scale`. An instance's facts have neither. Empty where the text does not fit the format.
[[nodiscard]] std::optional<double> xbrlNumber(const QString& text, const QString& format,
                                               const QString& scale);

} // namespace tickmark::importing
