#pragma once

#include "core/report/Document.h"
#include "core/report/Spreadsheet.h"
#include "core/review/CompanyReview.h"

namespace tickmark {

/// The work paper of the year under review. Its first section is a page that can be read alone.
[[nodiscard]] Document workPaper(const ReviewPtr& review);

/// The same review for a reviewer to re-perform: every ratio, score and expectation is a formula over the
/// statements' cells.
[[nodiscard]] std::vector<Worksheet> workPaperSheets(const ReviewPtr& review);

} // namespace tickmark
