#pragma once

#include "core/review/CompanyReview.h"

// Sentences about a review as a whole, for the screen and the work paper alike.

namespace tickmark {

/// The year, with its length or currency where they are out of the ordinary.
[[nodiscard]] QString periodHeading(const CompanyReview& review, int position);
/// The line beside a company's name: its period, industry and currency.
[[nodiscard]] QString describeCompany(const CompanyReview& review);
[[nodiscard]] QString describeMateriality(const CompanyReview& review);
/// Materiality, performance materiality and the trivial amount as a policy would set them.
[[nodiscard]] QString describeMaterialityLevels(const CompanyReview& review, const MaterialityPolicy& policy);
[[nodiscard]] QString describePeers(const CompanyReview& review);
[[nodiscard]] QString describeThresholds(const CompanyReview& review);
/// How many tests are flagged, clear and unknown, under a list of the first `shown` of worthAsking().
[[nodiscard]] QString describeSignals(const CompanyReview& review, int shown);
/// What to know before reading a review, such as stale findings or a period that is not a year.
[[nodiscard]] QStringList reviewCautions(const CompanyReview& review);

} // namespace tickmark
