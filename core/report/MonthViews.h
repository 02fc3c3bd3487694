#pragma once

#include "core/report/Document.h"
#include "core/review/CompanyReview.h"

namespace tickmark {

/// Revenue, gross margin and receivables by month, with the months that stand out. Empty where there are
/// none.
[[nodiscard]] Blocks monthBlocks(const CompanyReview& review);

} // namespace tickmark
