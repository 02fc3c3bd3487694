#pragma once

#include "core/metrics/Ranking.h"
#include "core/support/Random.h"

namespace tickmark {

/// A batch of companies' histories.
struct Sequences
{
    int count = 0;
    /// By year, oldest first: each sequence's indicators, one sequence after another. 0 where there are none.
    std::vector<std::vector<float>> values;
    /// By year and sequence: 1, or 0 for a year before the history begins.
    std::vector<std::vector<float>> masks;
};

/// A convolution over each year and the one before, then an LSTM, then one output.
struct SequenceNetwork
{
    int inputs = 0;
    int filters = 0;
    int units = 0;

    [[nodiscard]] long long weightCount() const;
    [[nodiscard]] std::vector<float> startingWeights(double baseMargin, Random& random) const;

    /// The log-odds of each sequence.
    [[nodiscard]] std::vector<double> margins(const Sequences& batch,
                                              const std::vector<float>& weights) const;
    /// The batch's mean cross-entropy. `gradient` gets its derivative by each weight.
    double loss(const Sequences& batch, std::span<const ClassLabel> labels, const std::vector<float>& weights,
                std::vector<float>& gradient) const;
};

} // namespace tickmark
