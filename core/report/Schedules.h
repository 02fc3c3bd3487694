#pragma once

#include "core/report/Schedule.h"
#include "core/review/Assessment.h"
#include "core/review/Wording.h"

namespace tickmark {

/// Flags by theme and year.
[[nodiscard]] Schedule flagSchedule(const ReviewPtr& review, int years);
/// The lines that the company reports. Amounts also shows those that match no standard line.
[[nodiscard]] Schedule statementSchedule(const ReviewPtr& review, Statement statement, StatementView view,
                                         int years);
/// Indicators by theme and year, with the peers' median and a trend.
[[nodiscard]] Schedule ratioSchedule(const ReviewPtr& review, const QStringList& ids, int years);
/// Return on equity as margin, turnover and leverage, and what each did to its change.
[[nodiscard]] Schedule dupontSchedule(const ReviewPtr& review, int years);
[[nodiscard]] Schedule scoreSchedule(const ReviewPtr& review, int years);
/// A score's terms by year, then their weights and points in the year under review.
[[nodiscard]] Schedule scorePartSchedule(const ReviewPtr& review, const Score& score, int years);
[[nodiscard]] Table zoneTable(const CompanyReview& review, const Score& score);

/// Actual, expected and difference for each analytic in the year under review.
[[nodiscard]] Schedule expectationSchedule(const ReviewPtr& review);
[[nodiscard]] QStringList expectationHeadings(const QString& corner);
/// The company beside its peers' quartiles and its `companies` nearest peers.
[[nodiscard]] Schedule comparisonSchedule(const ReviewPtr& review, const QStringList& ids, int companies);
/// A row for each of the peer group's members, in their order.
[[nodiscard]] Schedule peerSchedule(const ReviewPtr& review);
/// The figures that a later file replaced or restated.
[[nodiscard]] Schedule revisionSchedule(const ReviewPtr& review);
/// Scores, exceptions, ratios and lines as reported and as a what-if leaves them.
[[nodiscard]] Schedule whatIfSchedule(const ReviewPtr& reported, const ReviewPtr& adjusted);

} // namespace tickmark
