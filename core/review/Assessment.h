#pragma once

#include "core/review/CompanyReview.h"

namespace tickmark {

/// What one analytic finds in one year.
struct Assessment
{
    const Analytic* analytic = nullptr;
    int position = 0;
    double actual = missing;
    double expected = missing;
    double difference = missing; ///< For a condition that holds, its amount.
    double share = missing;      ///< The difference over the size of the expectation.
    double timesMateriality = missing;
    /// Watch is an exception; Alert is one above materiality in the direction of concern.
    Flag flag = Flag::Unknown;
    QString gap;
    QStringList marks;
};

[[nodiscard]] Assessment assess(const CompanyReview& review, const Analytic& analytic, int position);
/// Such as "Receivables are $60m above what last year's collection period implies, 4.0 times materiality."
[[nodiscard]] QString describe(const CompanyReview& review, const Assessment& assessment);
[[nodiscard]] Working expectedWorking(const CompanyReview& review, const Analytic& analytic, int position);
[[nodiscard]] Working actualWorking(const CompanyReview& review, const Analytic& analytic, int position);
[[nodiscard]] Working assessmentWorking(const CompanyReview& review, const Assessment& assessment);
/// The money that a difference must reach to be an exception; missing where it cannot be told.
[[nodiscard]] double moneyThreshold(const CompanyReview& review, int position);

struct ScorePart
{
    QString name;
    NodeId node = -1;
    double weight = 1;
    double points = missing; ///< What it adds to the score's baseline.
};

[[nodiscard]] std::vector<ScorePart> partsOf(const CompanyReview& review, const Score& score, int position);
/// The value and its zone, or why there is none.
[[nodiscard]] QString describe(const CompanyReview& review, const Score& score, int position);

/// What an analytic or a score has to say about one year.
struct Signal
{
    QString topic; ///< The id of the analytic or the score.
    QString theme;
    Flag flag = Flag::Unknown;
    double amount = 0; ///< The money at stake, if any.
};

/// Those of every analytic, and of the scores that colour the overview, by theme.
[[nodiscard]] std::vector<Signal> signalsOf(const CompanyReview& review, int position);
/// The signals that call for attention in the year under review, gravest first.
[[nodiscard]] std::vector<Signal> worthAsking(const CompanyReview& review);
/// The worst of some flags. It is Clear only if every one is.
[[nodiscard]] Flag worstOf(const std::vector<Signal>& some);

/// A sentence on an analytic, a score or any other indicator; empty for an unknown topic.
[[nodiscard]] QString describeTopic(const CompanyReview& review, const QString& topic, int position);
/// The formulas that the sentence on a topic is made from: for an analytic, its amount and then its
/// expectation.
[[nodiscard]] std::vector<FormulaCell> cellsOf(const CompanyReview& review, const QString& topic,
                                               int position);
/// The working of an analytic or of an indicator, which must exist.
[[nodiscard]] Working topicWorking(const CompanyReview& review, const QString& topic, int position);
[[nodiscard]] QString topicName(const ReviewContext& context, const QString& topic);

[[nodiscard]] QString flagName(Flag flag);

} // namespace tickmark
