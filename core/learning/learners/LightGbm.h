#pragma once

#include "core/learning/learners/Trees.h"

namespace tickmark {

/// The trees of a model as LightGBM writes it out. Scoring them ourselves is faster, needs no library, and
/// keeps a stranger's model file away from LightGBM's parser. Where an indicator had no blank in training,
/// LightGBM would read one as zero; here it follows the larger branch.
[[nodiscard]] std::vector<Tree> readLightGbmTrees(const QByteArray& text);

/// What every gradient booster is asked, with LightGBM's defaults.
[[nodiscard]] std::vector<ParameterSpec> boosterParameters();

} // namespace tickmark
