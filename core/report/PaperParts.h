#pragma once

#include "core/report/Schedules.h"

// The tables that the work paper's PDF and its workbook share.

namespace tickmark {

/// Client, period, reference, purpose, materiality, tie-out and sign-offs, as names and values.
[[nodiscard]] Table coverTable(const CompanyReview& review);
/// The files behind the company's figures, with their units and fingerprints.
[[nodiscard]] Table sourceTable(const CompanyReview& review);
/// The checks on the year under review and the year before.
[[nodiscard]] Table tieOutTable(const CompanyReview& review);
/// The figures that were typed over, or in addition to, the imported ones.
[[nodiscard]] Table overrideTable(const CompanyReview& review);
/// A finding as names and values.
[[nodiscard]] Table findingTable(const Finding& finding);
/// The same, with what has changed since if it is stale.
[[nodiscard]] Table standingFindingTable(const Finding& finding, const CompanyReview& review);

} // namespace tickmark
