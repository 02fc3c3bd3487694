#pragma once

#include "core/import/ImportLog.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

/// Lets the figures settle what captions and trees leave open: whether "Total operating expenses" counts cost
/// of sales, whether a negative tax is a charge or a credit, and whether credits are printed as negatives.
void settleConventions(Source& source, ImportLog& log);

/// Turns the sign of an item's figures, if the source has them.
void reverseItem(Source& source, const QString& id);

} // namespace tickmark::importing
