#pragma once

#include "core/evaluation/AnalysisData.h"
#include "core/evaluation/Run.h"

namespace tickmark {

/// A project's rows as a model sees them.
struct LabelledRows
{
    AnalysisData analysis;
    const Column* target = nullptr;
    Frame frame;
    std::vector<ClassLabel> labels;
};

/// A request made ready: its indicators computed and its folds dealt.
struct Experiment
{
    RunRequest request; ///< With the target and the indicators spelled out.
    LabelledRows trained;
    /// The same rows, unless the split is a hold-out. A row that is not to be counted has no label here.
    LabelledRows tested;
    std::vector<Fold> folds; ///< `train` indexes `trained`, and `test` indexes `tested`.
    std::vector<FunnelStage> funnel;
    QStringList warnings;

    /// All that the fold's model may learn from.
    [[nodiscard]] TrainingSet trainingSet(const Fold& fold, Progress progress = {}) const;
    /// Every labelled row that may train, for the model that is kept.
    [[nodiscard]] Fold finalFold() const;
    [[nodiscard]] bool isHoldOut() const { return request.protocol.split.kind == Split::Kind::HoldOut; }
};

/// The request's indicators, or else its method's, which fall back to what the data has.
Result<QStringList> resolveIndicators(const AnalysisData& analysis, const RunRequest& request,
                                      QStringList& warnings);

/// `other` is the project to train on, and is read only where the split is a hold-out.
Result<Experiment> prepareExperiment(const AnalysisData& analysis, RunRequest request, Progress progress = {},
                                     const std::optional<AnalysisData>& other = {});

/// What may make the results look better than they are: leaks, identifiers, telling blanks, copied rows.
[[nodiscard]] QStringList cautionsAbout(const Experiment& experiment);

/// "a, b, c and 4 more".
[[nodiscard]] QString briefList(const QStringList& names, int most = 6);

} // namespace tickmark
