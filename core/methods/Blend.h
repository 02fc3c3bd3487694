#pragma once

#include "core/learning/Component.h"

namespace tickmark {

/// `auto`: tests the recipes of resources/auto-candidates.json on inner folds, and averages the calibrated
/// log-odds, with more weight for a lower loss. Its budget counts cells, never seconds.
[[nodiscard]] const Learner& autoLearner();

} // namespace tickmark
