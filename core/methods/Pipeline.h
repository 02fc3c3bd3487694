#pragma once

#include "core/methods/Method.h"

namespace tickmark {

/// A recipe after fitting. Immutable.
struct Pipeline
{
    std::vector<TransformPtr> transforms; ///< One for each step; null where the step only trains.
    PredictorPtr predictor;
    /// One row, as the predictor sees it: the medians of the negative training rows.
    Frame typical;

    /// The rows as the predictor sees them.
    [[nodiscard]] Frame prepare(Frame frame) const;
    [[nodiscard]] std::vector<double> score(const Frame& frame) const;

    void save(ArchiveWriter& archive) const;
    /// Empty where the bytes are not sound.
    static std::optional<Pipeline> load(ArchiveReader& archive, const Recipe& recipe, int inputCount);
};

struct FitOptions
{
    Random random;
    Progress progress;
    bool isAlone = false; ///< See FitContext.
    /// Also score each training row by a model that never saw its company. The pipeline is the same.
    bool wantsHeldOut = false;
    Watcher watcher;
};

struct Fitted
{
    Pipeline pipeline;
    Remarks remarks;
    std::vector<double>
        heldOut; ///< By training row, where asked for: out-of-bag or inner out-of-fold scores.
};

Result<Fitted> fitPipeline(const Recipe& recipe, const TrainingSet& data, const FitOptions& options);

/// Each row's score from the recipe fitted without that row's fold.
Result<std::vector<double>> outOfFoldScores(const Recipe& recipe, const TrainingSet& data,
                                            const std::vector<Fold>& folds, Random random, Progress progress);

} // namespace tickmark
