#pragma once

#include "core/import/Captions.h"
#include "core/import/Units.h"
#include "core/statements/Source.h"

#include <functional>
#include <span>

// The rules for units, signs and currencies that every layout follows.
namespace tickmark::importing {

/// What an item's bare numbers are multiplied by. Figures per share and head counts keep their own unit.
/// Databases (`isCode`) count shares in the unit of their amounts.
[[nodiscard]] double scaleFor(const LineItem& item, const StatedUnit& unit, const ImportOptions& options,
                              bool isCode = false);

/// Records the unit that amounts were read in, and whether anything confirms it.
void noteUnit(const StatedUnit& unit, const ImportOptions& options, Source& source, Findings& findings);

/// Makes costs and liabilities positive where a line prints them as negatives, and losses negative.
void normaliseSigns(std::span<double> values, const LineItem& item, const CaptionMatch& match);

/// "Total operating expenses" counts cost of sales in some statements and not in others. Where the figures
/// show that it does, it is read as total operating costs.
void settleOperatingExpenses(Source& source, Findings& findings);

/// The sum of two parts of an item; missing only where both are.
[[nodiscard]] double addParts(double first, double second);

/// Adds the column of currencies, unless none is known.
void setCurrencies(Source& source, const ImportOptions& options, const std::function<QString(size_t)>& ofRow);

[[nodiscard]] QString balancesOnlyWarning();

} // namespace tickmark::importing
