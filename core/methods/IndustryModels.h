#pragma once

#include "core/methods/Pipeline.h"

namespace tickmark {

/// Fits the rest of the recipe for each industry with enough cases, and once for all the others. Each model
/// is calibrated on its own held-out scores, so that their scores can be compared.
Result<Fitted> fitByIndustry(const Recipe& recipe, const TrainingSet& data, const FitOptions& options);

/// Reads that predictor. Null where the bytes are not sound.
[[nodiscard]] PredictorPtr loadIndustryModels(ArchiveReader& archive, const Recipe& recipe, int inputCount);

} // namespace tickmark
