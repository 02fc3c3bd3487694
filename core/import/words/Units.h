#pragma once

#include "core/statements/LineItems.h"

#include <optional>

namespace tickmark::importing {

/// What a title, a heading or a caption says that its figures are in.
struct StatedUnit
{
    std::optional<double> scale;      ///< Of amounts.
    std::optional<double> shareScale; ///< Of numbers of shares, where it has its own.
    QString currency;                 ///< An ISO code. Empty for a bare $, which many currencies use.

    /// This, with what it leaves unsaid taken from `wider`.
    [[nodiscard]] StatedUnit within(const StatedUnit& wider) const;
};

/// Reads "in thousands", "£'000", "$ in Millions, shares in Thousands", "Rs. crore", "单位：万元" and the
/// like.
[[nodiscard]] StatedUnit readUnit(const QString& text);

/// The same for one line or column, whose unit is also that of any shares that it counts.
[[nodiscard]] StatedUnit readCaptionUnit(const QString& caption);

[[nodiscard]] std::vector<double> usualScales();
/// Such as "thousands".
[[nodiscard]] QString scaleName(double scale);

} // namespace tickmark::importing
