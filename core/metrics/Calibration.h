#pragma once

#include "core/metrics/Ranking.h"

namespace tickmark {

/// What a learner's raw scores are.
enum class ScoreScale { Probability, Margin };

/// Turns raw scores into probabilities by a logistic curve (Platt 1999), keeping their order.
struct Calibration
{
    ScoreScale scale = ScoreScale::Margin;
    double slope = 1; ///< Always above zero.
    double intercept = 0;

    /// The scores must come from rows that their model was not trained on.
    [[nodiscard]] static Calibration fit(ScoreScale scale, std::span<const double> scores,
                                         std::span<const ClassLabel> labels);

    /// The log-odds.
    [[nodiscard]] double margin(double score) const;
    [[nodiscard]] std::vector<double> margins(std::vector<double> scores) const;
    [[nodiscard]] double probability(double score) const;
    [[nodiscard]] std::vector<double> probabilities(std::vector<double> scores) const;
};

[[nodiscard]] inline double sigmoid(double margin)
{
    return 1 / (1 + std::exp(-margin));
}

/// The cross-entropy of a margin against a target between 0 and 1.
[[nodiscard]] inline double logLoss(double margin, double target)
{
    return std::max(margin, 0.0) - target * margin + std::log1p(std::exp(-std::abs(margin)));
}

} // namespace tickmark
