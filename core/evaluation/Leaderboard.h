#pragma once

#include "core/evaluation/Run.h"
#include "core/metrics/Intervals.h"

namespace tickmark {

/// How well one run or one baseline ranks the tested rows.
struct Standing
{
    int runId = 0; ///< 0 for a baseline.
    QString name;  ///< Of a baseline; a run has its own.
    Skill skill;
    Ranking pooled;
    Estimate gapToLeader; ///< In AUC, resample by resample. Missing for the leader.
    double brier = missing;
    double coverage = 1; ///< The share of rows that a baseline has a value for. The rest rank as its median.

    /// The data cannot tell this from the leader.
    [[nodiscard]] bool tiesLeader() const { return !isMissing(gapToLeader.low) && gapToLeader.spans(0); }
};

/// Runs on the same test rows and their baselines. The runs come first, best first.
using Leaderboard = std::vector<Standing>;

/// The runs that were tested on the same rows as `run`, itself included.
[[nodiscard]] std::vector<RunPtr> comparableRuns(const std::vector<RunPtr>& runs, const Run& run);

/// The runs must be comparable. Standings in `known` are not measured again.
[[nodiscard]] Leaderboard rankRuns(const std::vector<RunPtr>& runs, const Leaderboard& known = {});

/// One run among those that it can be compared with: all that its views need.
struct Comparison
{
    RunPtr run;
    std::vector<RunPtr> runs; ///< Oldest first, `run` among them.
    std::shared_ptr<const Leaderboard> board;

    [[nodiscard]] const Standing& standing() const;
    /// Null for a baseline.
    [[nodiscard]] const Run* runOf(const Standing& standing) const;
    [[nodiscard]] QString nameOf(const Standing& standing) const;
};

/// `run` against the comparable ones among `runs`.
[[nodiscard]] Comparison compareRuns(const std::vector<RunPtr>& runs, const RunPtr& run,
                                     const Leaderboard& known = {});

/// The top share of each fold, as a mean over folds; `caught` is their sum over the first round.
[[nodiscard]] Ranking::Top topOfFolds(const Predictions& predictions, double share);

/// Flags a row when the expected cost of missing it is the larger. Scores are calibrated, so no test row is
/// read.
[[nodiscard]] inline double thresholdForCost(double falseAlarmsPerMiss)
{
    return 1 / (1 + falseAlarmsPerMiss);
}

/// The rows of one cell of the confusion matrix, riskiest first.
[[nodiscard]] std::vector<int> rowsWithVerdict(const Predictions& predictions, const Threshold& threshold,
                                               Verdict verdict);

} // namespace tickmark
