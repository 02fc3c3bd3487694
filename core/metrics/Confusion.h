#pragma once

#include "core/support/Missing.h"

namespace tickmark {

enum class Verdict { Caught, Missed, FalseAlarm, Cleared };

/// A score at or above the threshold is flagged.
[[nodiscard]] inline Verdict verdictOf(bool isPositive, double score, double threshold)
{
    if (isPositive)
        return score >= threshold ? Verdict::Caught : Verdict::Missed;
    return score >= threshold ? Verdict::FalseAlarm : Verdict::Cleared;
}

/// The four counts at one threshold. A measure with nothing to divide by is missing.
struct Confusion
{
    int caught = 0;
    int missed = 0;
    int falseAlarms = 0;
    int cleared = 0;

    void add(Verdict verdict)
    {
        caught += verdict == Verdict::Caught;
        missed += verdict == Verdict::Missed;
        falseAlarms += verdict == Verdict::FalseAlarm;
        cleared += verdict == Verdict::Cleared;
    }

    [[nodiscard]] int flagged() const { return caught + falseAlarms; }
    [[nodiscard]] int positives() const { return caught + missed; }
    [[nodiscard]] int negatives() const { return falseAlarms + cleared; }
    [[nodiscard]] int total() const { return positives() + negatives(); }

    [[nodiscard]] double accuracy() const { return share(caught + cleared, total()); }
    [[nodiscard]] double precision() const { return share(caught, flagged()); }
    [[nodiscard]] double recall() const { return share(caught, positives()); }
    [[nodiscard]] double falseAlarmRate() const { return share(falseAlarms, negatives()); }
    [[nodiscard]] double f1() const { return share(2.0 * caught, flagged() + positives()); }
    /// Matthews' correlation.
    [[nodiscard]] double mcc() const
    {
        return share(double(caught) * cleared - double(falseAlarms) * missed,
                     std::sqrt(double(flagged()) * positives() * negatives() * (total() - flagged())));
    }
    /// What precision would be where this share of all rows is positive.
    [[nodiscard]] double precisionAt(double prevalence) const
    {
        return share(recall() * prevalence, recall() * prevalence + falseAlarmRate() * (1 - prevalence));
    }

    bool operator==(const Confusion&) const = default;

private:
    static double share(double part, double whole) { return whole > 0 ? part / whole : missing; }
};

} // namespace tickmark
