#pragma once

#include "core/review/CompanyReview.h"
#include "core/simulation/Ledger.h"

namespace tickmark {

/// The review as it would stand with `entries` booked in the year under review. Balances carry into later
/// years, a line that is not reported stays unknown, and no tax is charged. The project is not touched.
[[nodiscard]] CompanyReview withEntries(const CompanyReview& review, const std::vector<Posting>& entries);

/// How far an entry can be taken. Its amount gives only the direction: negative to reverse it. The limit is
/// half of revenue or assets, or less where an account that the entry lowers would run out. Zero if none is
/// possible.
[[nodiscard]] double entryLimit(const CompanyReview& review, const Posting& entry);

/// A question for the what-if: how a topic responds as `entry` grows, on top of the entries already `kept`.
struct Trial
{
    std::vector<Posting> kept;
    Posting entry; ///< Its amount gives only the direction.
    QString topic; ///< An analytic with an expectation, or a score.

    /// The kept entries, and this one at `size` unless that is nil.
    [[nodiscard]] std::vector<Posting> entries(double size) const;
    /// The review with the kept entries, and this one at `size`.
    [[nodiscard]] CompanyReview at(const CompanyReview& review, double size) const;
    [[nodiscard]] double limit(const CompanyReview& review) const;
    /// The analytic's difference from expectation, or the score, in a review given by at().
    [[nodiscard]] double response(const CompanyReview& adjusted) const;
};

/// The trial that asks what would explain a topic: the entry that usually causes it, reversed.
[[nodiscard]] Trial trialFor(const CompanyReview& review, const QString& topic);
/// The analytics with an expectation, then the scores: what a trial can be about.
[[nodiscard]] QStringList trialTopics(const ReviewContext& context);
/// The entries as a journal, such as "Debit Revenue, credit Trade receivables, $60m."
[[nodiscard]] QString describe(const CompanyReview& review, const std::vector<Posting>& entries);

struct TrialAnswer
{
    double size = missing; ///< Missing where no amount up to the limit does it.
    QString sentence;
};

/// The least amount that brings the analytic to its expectation, or moves the score into another zone.
[[nodiscard]] TrialAnswer answerTrial(const CompanyReview& review, const Trial& trial);

} // namespace tickmark
