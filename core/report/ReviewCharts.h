#pragma once

#include "core/report/Chart.h"
#include "core/review/WhatIf.h"

namespace tickmark {

/// An indicator over the years, first, against the peers' quartiles or a score's cut-offs.
[[nodiscard]] Chart trendChart(const CompanyReview& review, const Indicator& indicator);
/// What each term adds to a score in the year under review; for Benford's test, the first digits.
[[nodiscard]] Chart contributionChart(const CompanyReview& review, const Score& score);
/// A sentence on how to read contributionChart().
[[nodiscard]] QString describeContributions(const CompanyReview& review, const Score& score);
/// An analytic's amount and its expectation over the years.
[[nodiscard]] Chart expectationChart(const CompanyReview& review, const Analytic& analytic);
/// What margin, turnover and leverage each did to the return on equity in the year under review.
[[nodiscard]] Chart dupontChart(const CompanyReview& review);

struct PeerScatter
{
    Chart chart;
    std::vector<int> positions; ///< In the peers' results, for each point of the first series.
};

[[nodiscard]] PeerScatter peerScatter(const CompanyReview& review, const Indicator& x, const Indicator& y);

/// How a trial's topic responds as the entry grows to its limit.
[[nodiscard]] Chart responseChart(const CompanyReview& review, const Trial& trial);

} // namespace tickmark
