#pragma once

#include "core/learning/Exhibit.h"
#include "core/learning/Frame.h"
#include "core/learning/Parameters.h"
#include "core/metrics/Calibration.h"
#include "core/support/Archive.h"
#include "core/support/Progress.h"
#include "core/support/Text.h"

namespace tickmark {

/// What a step or a learner says of itself.
struct Description
{
    QString id; ///< Stored in files.
    QString name;
    QString help;
    std::vector<ParameterSpec> parameters;
    bool takesBlanks = false;
    bool fillsBlanks = false;
    /// Its work depends on labels, so scores after it are not out-of-bag. Steps only.
    bool readsLabels = false;
    bool comesFirst = false; ///< It sets rows against their panelContext, which no step has changed.
    double effort = 1;       ///< Its rough share of a method's time, for the progress bar.
    QString unavailability;  ///< Why this build cannot run it, if so.
};

class Component
{
public:
    explicit Component(Description description) : m_description(std::move(description)) {}
    virtual ~Component() = default;
    [[nodiscard]] const Description& about() const { return m_description; }

    /// Fails, before any work, where the training rows cannot support it. `rows` holds no indicator.
    virtual Result<void> checkRows(const TrainingSet& /*rows*/, const Settings& /*settings*/) const
    {
        return {};
    }

private:
    Description m_description;
};

/// What one fit is given besides its rows.
struct FitContext
{
    const Settings& settings;
    Random random;
    Progress progress; ///< Advance it by 1 in all, and check it at least every few tenths of a second.
    Remarks& remarks;
    /// No other fit is running, so a library with threads of its own may use them.
    bool isAlone = false;
    /// Where not null, a learner that has out-of-bag scores puts them here, missing where a row has none.
    std::vector<double>* outOfBag = nullptr;
};

/// What a step learned. Immutable.
class Transform
{
public:
    virtual ~Transform() = default;
    [[nodiscard]] virtual Frame apply(const Frame& frame) const = 0;
    [[nodiscard]] virtual int outputCount() const = 0;
    virtual void save(ArchiveWriter& archive) const = 0;
};

using TransformPtr = std::shared_ptr<const Transform>;

/// Prepares rows for a learner. Safe on any thread.
class Step : public Component
{
public:
    using Component::Component;

    /// Learns from `data` and changes it to what the next step should see. Gives what is to be done to rows
    /// that are scored: null for a step that only picks or adds training rows.
    virtual Result<TransformPtr> fit(TrainingSet& data, FitContext context) const = 0;

    /// Reads what Transform::save wrote. Null where it is not sound for `inputCount` indicators.
    [[nodiscard]] virtual TransformPtr load(ArchiveReader& /*archive*/, int /*inputCount*/) const
    {
        return {};
    }
};

/// What a learner learned. Immutable.
class Predictor
{
public:
    virtual ~Predictor() = default;

    /// Higher is riskier.
    [[nodiscard]] virtual std::vector<double> score(const Frame& frame) const = 0;
    [[nodiscard]] virtual ScoreScale scale() const { return ScoreScale::Margin; }
    virtual void save(ArchiveWriter& archive) const = 0;

    /// For each indicator, the scores when every row takes that one value from its row in `donors`.
    [[nodiscard]] virtual std::vector<std::vector<double>>
    scoreSwapped(const Frame& frame, const Frame& donors, Progress progress) const;

    /// What each indicator adds to the score of `row` over that of `reference`: Shapley values, which sum
    /// to the difference. Sampled here, which is exact for an additive model. Both frames hold one row.
    [[nodiscard]] virtual std::vector<double> contributions(const Frame& row, const Frame& reference) const;
};

using PredictorPtr = std::shared_ptr<const Predictor>;

/// Safe on any thread. The same rows, settings and random stream give the same predictor, however many
/// threads share the work.
class Learner : public Component
{
public:
    using Component::Component;

    /// `data` holds both classes and at least one indicator.
    virtual Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const = 0;

    /// Reads what Predictor::save wrote. Null where it is not sound for `inputCount` indicators.
    [[nodiscard]] virtual PredictorPtr load(ArchiveReader& archive, int inputCount) const = 0;

    [[nodiscard]] virtual bool hasOutOfBagScores() const { return false; }
};

/// For a learner that cannot take every row in reasonable time.
[[nodiscard]] ParameterSpec mostRowsParameter(int initial);
/// `data`, cut down to that setting by sampling the commoner class first. The remarks then say so.
[[nodiscard]] TrainingSet withinMostRows(const TrainingSet& data, FitContext& context,
                                         const QString& part = tr("The learner"));

/// Three folds of whole companies, or two where the rarer class has only two.
[[nodiscard]] std::vector<Fold> innerFolds(const TrainingSet& data, Random random);
/// Fails where those folds could not train and test `part`.
Result<void> checkInnerFolds(const TrainingSet& data, const QString& part);

[[nodiscard]] bool allFinite(std::span<const float> values);
/// The error of a learner whose arithmetic overflowed.
[[nodiscard]] Error needsScaling();

} // namespace tickmark
