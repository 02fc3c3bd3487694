#pragma once

#include "core/import/Units.h"
#include "core/import/layouts/SourceBuilder.h"

#include <functional>
#include <span>

// The rules for units, signs and currencies that every layout follows.
namespace tickmark::importing {

/// What bare amounts are multiplied by.
[[nodiscard]] double moneyScale(const StatedUnit& unit, const ImportOptions& options);
/// Figures per share and head counts keep their own unit; shares follow the amounts unless they have their
/// own.
[[nodiscard]] double scaleFor(const LineItem& item, const StatedUnit& unit, const ImportOptions& options);

/// Records the unit that amounts were read in, and whether anything confirms it.
void noteUnit(const StatedUnit& unit, const ImportOptions& options, Source& source, Findings& findings);

/// Makes costs and liabilities positive where a line prints them as negatives, and losses negative.
void normaliseSigns(std::span<double> values, const LineItem& item, const CaptionMatch& match);
void normaliseSigns(Line& line);

/// Lets the figures settle what captions leave open: whether "Total operating expenses" counts cost of sales,
/// whether a negative tax is a charge or a credit, and whether credits are printed as negatives.
void settleByArithmetic(Source& source, Findings& findings);

/// The sum of two parts of an item; missing only where both are.
[[nodiscard]] double addParts(double first, double second);

/// Adds the column of currencies, unless none is known.
void setCurrencies(Source& source, const ImportOptions& options, const std::function<QString(size_t)>& ofRow);

[[nodiscard]] QString balancesOnlyWarning();

} // namespace tickmark::importing
