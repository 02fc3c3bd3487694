#pragma once

#include "core/metrics/Confusion.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tickmark {

/// 1 is the positive class, such as fraud, and 0 the other.
using ClassLabel = std::int8_t;
inline constexpr ClassLabel unknownLabel = -1;

/// Labelled scores from riskiest to safest: the one source of every curve and threshold measure.
class Ranking
{
public:
    /// What is flagged when the threshold is `score`.
    struct Cut
    {
        double score = 0;
        int caught = 0;
        int falseAlarms = 0;
    };

    struct Top
    {
        double caught = 0;
        double precision = missing;
        double recall = missing;
        double ndcg = missing; ///< Normalised discounted cumulative gain.
    };

    Ranking() = default;
    /// Rows of unknown label are left out.
    Ranking(std::span<const double> scores, std::span<const ClassLabel> labels);

    /// One for each distinct score, highest first.
    [[nodiscard]] const std::vector<Cut>& cuts() const { return m_cuts; }
    [[nodiscard]] int positives() const { return m_cuts.empty() ? 0 : m_cuts.back().caught; }
    [[nodiscard]] int negatives() const { return m_cuts.empty() ? 0 : m_cuts.back().falseAlarms; }

    /// Ties count half. Missing unless both classes are present.
    [[nodiscard]] double auc() const;
    /// The step-wise area under precision and recall. Missing unless both classes are present.
    [[nodiscard]] double averagePrecision() const;

    /// Of the riskiest `share` of the rows, rounded to a whole number. Rows tied across the line count in
    /// part.
    [[nodiscard]] Top top(double share) const;

    [[nodiscard]] Confusion confusionOf(const Cut& cut) const;
    [[nodiscard]] Confusion confusionAt(double threshold) const;
    /// Midway between the last score that the best F1 flags and the first that it does not.
    [[nodiscard]] double bestF1Threshold() const;
    /// The highest threshold that flags at least `count` rows.
    [[nodiscard]] double thresholdFlagging(int count) const;
    /// The lowest threshold that flags at most `count` rows.
    [[nodiscard]] double thresholdWithin(int count) const;

private:
    std::vector<Cut> m_cuts;
};

} // namespace tickmark
