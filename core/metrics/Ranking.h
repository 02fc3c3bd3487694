#pragma once

#include "core/metrics/Confusion.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tickmark {

/// 1 is the positive class, such as fraud, and 0 the other.
using Label = std::int8_t;
inline constexpr Label unknownLabel = -1;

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

    Ranking() = default;
    /// Rows of unknown label are left out.
    Ranking(std::span<const double> scores, std::span<const Label> labels);

    /// One for each distinct score, highest first.
    [[nodiscard]] const std::vector<Cut>& cuts() const { return m_cuts; }
    [[nodiscard]] int positives() const { return m_cuts.empty() ? 0 : m_cuts.back().caught; }
    [[nodiscard]] int negatives() const { return m_cuts.empty() ? 0 : m_cuts.back().falseAlarms; }

    /// Ties count half. Missing unless both classes are present.
    [[nodiscard]] double auc() const;
    /// The step-wise area under precision and recall. Missing unless both classes are present.
    [[nodiscard]] double averagePrecision() const;

    [[nodiscard]] Confusion confusionOf(const Cut& cut) const;
    [[nodiscard]] Confusion confusionAt(double threshold) const;
    /// Midway between the last score that the best F1 flags and the first that it does not.
    [[nodiscard]] double bestF1Threshold() const;
    /// The highest threshold that flags at least `count` rows.
    [[nodiscard]] double thresholdFlagging(int count) const;

private:
    std::vector<Cut> m_cuts;
};

} // namespace tickmark
