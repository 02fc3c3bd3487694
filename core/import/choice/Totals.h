#pragma once

#include "core/import/choice/ReadStatement.h"

namespace tickmark::importing {

/// Gives a meaning to the totals that the dictionary does not know, from their heading, their terms or their
/// likeness to filers' captions.
void nameTotals(ReadStatement& reading);

/// Chooses the one line for each subtotal, such as the parent's share among several lines of net income. Adds
/// the subtotals that a balance sheet prints only in pieces.
void chooseTotals(ReadStatement& reading);

} // namespace tickmark::importing
