#pragma once

#include "core/import/choice/ReadStatement.h"

#include <span>

namespace tickmark::importing {

/// 1 or -1: what makes costs and liabilities positive where they are printed as negatives, and losses
/// negative.
[[nodiscard]] int usualSign(std::span<const double> values, const LineItem& item, const CaptionMatch& match);

/// Works out, from each total down to its terms, which way their figures are printed.
void findCreditSigns(ReadStatement& reading);
/// Gives each line the sign of its item: by the tree where it has a place there, and otherwise by
/// usualSign().
void findItemSigns(ReadStatement& reading);

} // namespace tickmark::importing
