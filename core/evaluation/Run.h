#pragma once

#include "core/methods/Model.h"

#include <QDateTime>
#include <QMap>

namespace tickmark {

/// How a method is put to the test. Runs under one protocol share their folds.
struct Protocol
{
    QString target; ///< A label's name; empty for the first.
    Split split;
    quint32 seed = 1;
    bool shufflesLabels = false; ///< A check: with the labels dealt at random, nothing should score.
};

struct RunRequest
{
    Method method;
    QStringList indicators; ///< Sets or ids. Empty takes the method's own, or else the data's defaults.
    Protocol protocol;
};

/// The rows that are left after a filter.
struct FunnelStage
{
    QString name;
    int rows = 0;
    int positives = 0;
};

/// The risk from which a row is flagged.
struct Threshold
{
    double risk = missing; ///< For new rows, and for any fold that has none of its own.
    /// By fold, where there are several. One fold's test rows train the others, so a threshold that is
    /// learned must be learned within each fold.
    QMap<int, double> byFold;

    [[nodiscard]] double ofFold(int fold) const;
    /// Such as "4.20%", or "3.90% to 4.75%" where the folds differ.
    [[nodiscard]] QString describe() const;
    bool operator==(const Threshold&) const = default;
};

/// Out-of-fold scores, a row for each test of a company-year. Every figure of a run derives from these.
struct Predictions
{
    QStringList companyNames;
    QStringList industryNames;
    std::vector<int> companies;
    std::vector<int> years;
    std::vector<int> industries; ///< -1 where unknown.
    std::vector<int> folds;
    std::vector<ClassLabel> labels; ///< Unknown for a row that is scored and not counted.
    std::vector<double> scores;
    /// Where folds are dealt several times, pooled figures count only these first rows: each company-year
    /// once.
    int firstRound = 0;

    [[nodiscard]] int size() const { return int(scores.size()); }
    [[nodiscard]] const QString& companyOf(int row) const { return companyNames[companies[row]]; }
    [[nodiscard]] Ranking pooled() const { return {std::span(scores).first(firstRound), labels}; }
    /// The row must have a label.
    [[nodiscard]] Verdict verdictOn(int row, const Threshold& threshold) const;
    /// Of the labelled rows of the first round.
    [[nodiscard]] Confusion confusionAt(const Threshold& threshold) const;
    /// Equal for runs that were tested on the same rows, folds and labels, and so can be compared.
    [[nodiscard]] quint64 signature() const;
};

/// A score that needs no learning, on the rows of the predictions.
struct Baseline
{
    QString name;
    std::vector<float> scores; ///< Higher is riskier. Blank where the data cannot give it.
};

/// How far AUC on held-out rows falls when an indicator is shuffled.
struct Importance
{
    QString id;
    double fall = 0;
    double spread = 0;    ///< The standard deviation over folds and shuffles.
    double keptShare = 1; ///< Of the folds, those whose selection steps kept it.
};

/// One test of one method. It holds all that its views and its report need, whatever the data becomes.
struct Run
{
    int id = 0; ///< 0 until it is stored.
    QString name;
    QDateTime madeAt;
    QString version;
    RunRequest request; ///< With the target and the indicators spelled out, so that it can be run again.
    QStringList indicatorNames;
    QString positiveName;
    bool isSimulated = false;
    QString dataHash; ///< Of the indicators and the labels.
    std::vector<FunnelStage> funnel;
    QStringList warnings;
    std::shared_ptr<const Predictions> predictions;
    quint64 signature = 0; ///< Of the predictions.
    std::shared_ptr<const std::vector<Baseline>> baselines;
    Threshold bestThreshold;            ///< Of the best F1 on out-of-bag or inner out-of-fold scores.
    Threshold threshold;                ///< The one in use.
    std::vector<Exhibit> exhibits;      ///< Of the first fold's model.
    std::vector<Importance> importance; ///< Largest first; empty until the run is finished.
    double seconds = 0;

    [[nodiscard]] bool isFinished() const { return !importance.empty(); }
    /// An indicator's name, or else `indicator` itself.
    [[nodiscard]] QString nameOf(const QString& indicator) const;
};

using RunPtr = std::shared_ptr<const Run>;

} // namespace tickmark
