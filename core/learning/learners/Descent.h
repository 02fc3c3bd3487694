#pragma once

#include "core/learning/Component.h"

#include <functional>

namespace tickmark {

/// Trains a network by mini-batches until its error settles.
struct Descent
{
    int batchCount = 0;
    /// Fills `gradient` for a batch at the current weights, and gives the batch's share of the mean loss.
    std::function<double(int batch, std::vector<float>& gradient)> assess;

    /// Reads the settings that descentParameters() describes, and leaves the learning curve in the remarks.
    Result<void> run(std::vector<float>& weights, FitContext& context) const;
};

struct DescentDefaults
{
    double learningRate = 0.001;
    int epochs = 200;
    int batchRows = 200;
};

[[nodiscard]] std::vector<ParameterSpec> descentParameters(const DescentDefaults& defaults);

/// The rows in random order, cut into batches of the size that the settings ask for.
[[nodiscard]] std::vector<std::vector<int>> randomBatches(int rowCount, FitContext& context);

} // namespace tickmark
