#pragma once

#include "core/methods/Method.h"

namespace tickmark {

/// The learner's settings with the least log-loss on inner folds of `data`, found by geneticSearch(). The
/// recipe's steps are fitted afresh inside each fold. `context.outOfBag` gets the winner's out-of-fold
/// scores.
Result<Settings> searchSettings(const Recipe& recipe, const TrainingSet& data, FitContext context);

/// What the recipe's search adds to its effort.
[[nodiscard]] double searchEffort(const Recipe& recipe);

} // namespace tickmark
