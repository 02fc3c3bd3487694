#pragma once

#include "core/evaluation/Experiment.h"

namespace tickmark {

/// The uncalibrated out-of-fold scores, and nothing more.
Result<Predictions> rawPredictions(const Experiment& experiment, Progress progress = {});

/// A run whose scores are known, with the models that gave them.
struct TestedRun
{
    Run run;
    std::vector<ModelPtr> foldModels; ///< In the order of the experiment's folds.
    Calibration pooled;               ///< Of all the folds' raw held-out scores.
};

/// Fits and tests each fold. Calibration and the threshold are learned from training rows alone.
Result<TestedRun> testMethod(const Experiment& experiment, Progress progress = {});

/// The slower parts of a run, which follow its scores.
struct RunFinish
{
    std::vector<Importance> importance;
    ModelPtr model; ///< Fitted on every labelled row.
};

Result<RunFinish> finishRun(const Experiment& experiment, const TestedRun& tested, Progress progress = {});

/// Permutation importance of the indicators as each fold's learner sees them, on that fold's test rows.
Result<std::vector<Importance>> measureImportance(const Experiment& experiment,
                                                  const std::vector<ModelPtr>& foldModels, Progress progress);

} // namespace tickmark
