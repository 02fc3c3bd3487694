#pragma once

#include "core/evaluation/Explanation.h"
#include "core/evaluation/Leaderboard.h"
#include "core/report/Document.h"

namespace tickmark {

/// The axes and the diagonal, and one curve to put on them.
[[nodiscard]] Chart rocFrame();
[[nodiscard]] Series rocCurve(const Ranking& ranking);

/// The curves pool the folds. Each shows the best runs, the chosen one and the best baseline.
[[nodiscard]] Chart rocChart(const Comparison& comparison, const Threshold& threshold);
[[nodiscard]] Chart precisionRecallChart(const Comparison& comparison, const Threshold& threshold);
[[nodiscard]] Chart liftChart(const Comparison& comparison, const Threshold& threshold);

/// Observed against predicted risk, in groups that grow finer towards the riskiest rows.
[[nodiscard]] Chart calibrationChart(const Run& run);
[[nodiscard]] Chart distributionChart(const Run& run, const Threshold& threshold);

[[nodiscard]] Chart importanceChart(const Run& run, int mostBars);
[[nodiscard]] Chart dependenceChart(const Dependence& dependence);

/// A bar for each of the first `mostBars` reasons, and one for the rest. Each point's `y` is the reason's
/// place.
[[nodiscard]] Chart waterfallChart(const Explanation& explanation, bool isRisk, int mostBars = 10);
/// "Accruals 0.21", or "Accruals unknown".
[[nodiscard]] QString describeReason(const Reason& reason);

/// A chart or a table, with its words. `run`, if given, names the indicators.
[[nodiscard]] Blocks exhibitBlocks(const Exhibit& exhibit, const Run* run = nullptr);
/// `blocks`, followed by those of each of the run's exhibits.
[[nodiscard]] Blocks withExhibits(Blocks blocks, const Run& run);

/// The height over width that gives flat bars room on a page.
[[nodiscard]] double aspectOfBars(const Chart& chart);

} // namespace tickmark
