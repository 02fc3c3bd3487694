#pragma once

#include "core/methods/Model.h"

namespace tickmark {

/// What one indicator does to one row's score.
struct Reason
{
    QString id;
    QString name;
    double value = missing; ///< The row's own. Missing where it is unknown, or the indicator is a step's.
    double effect = 0;
};

/// The effects lead from `start` to `score` exactly.
struct Explanation
{
    double start = 0; ///< The score of a typical row of the negative class.
    double score = missing;
    std::vector<Reason> reasons; ///< The largest effect first, of either sign.

    /// Those that raise the score most.
    [[nodiscard]] std::vector<Reason> topReasons(size_t count) const;
    void sortReasons();
};

/// Shapley values of the model's raw score against its typical row, scaled alike so that they add up to the
/// calibrated risk. `row` is one row of the model's inputs.
[[nodiscard]] Explanation explainRow(const Model& model, const Frame& row);

/// The mean risk as one indicator is set to each value in turn, in every row (Friedman 2001).
struct Dependence
{
    QString name;
    std::vector<double> values; ///< From the 2nd to the 98th percentile.
    std::vector<double> risks;
};

/// `frame` holds the model's inputs; a sample of its rows is used.
[[nodiscard]] Dependence dependenceOn(const Model& model, const Frame& frame, int column);

/// Spearman's correlation of each pair of columns, over a sample of the rows that have both.
[[nodiscard]] std::vector<std::vector<double>> rankCorrelations(const Frame& frame);

/// The share of the ascending `known` that lies below `value`, ties counting half.
[[nodiscard]] double midRankShare(const std::vector<float>& known, float value);

} // namespace tickmark
