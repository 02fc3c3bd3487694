#pragma once

#include "core/learning/Component.h"

namespace tickmark {

/// `auto`: tests the recipes of resources/auto-candidates.json on inner folds, and averages the calibrated
/// log-odds of the best (Caruana et al. 2004). Its budget counts cells, never seconds.
[[nodiscard]] const Learner& autoLearner();

} // namespace tickmark
