#pragma once

#include "core/learning/Component.h"

namespace tickmark {

/// A split, or a leaf where `column` is negative. A split's two children stand side by side, later in the
/// tree.
struct TreeNode
{
    std::int16_t column = -1;
    bool blankGoesRight = false;
    std::int32_t left = 0;
    float value = 0; ///< A leaf's score, or the largest value that goes left.

    [[nodiscard]] bool isLeaf() const { return column < 0; }
    [[nodiscard]] int childFor(float figure) const
    {
        return left + int((figure > value) | (blankGoesRight & std::isnan(figure)));
    }
};

/// The root comes first.
using Tree = std::vector<TreeNode>;

/// Rows scored together, so that they and a tree stay in the processor's cache.
inline constexpr int treeBlockRows = 256;

/// Adds to `sums[row]` the leaf that each of `rows` reaches. `values` holds rows of `width`, one after
/// another.
void addLeaves(const Tree& tree, std::span<const float> values, size_t width, std::span<const int> rows,
               double* sums);

/// The sum of its trees' leaves. Every tree learner, ours or a library's, fits to this.
class TreeEnsemble : public Predictor
{
public:
    TreeEnsemble(std::vector<Tree> trees, ScoreScale scale) : m_trees(std::move(trees)), m_scale(scale) {}
    [[nodiscard]] static PredictorPtr load(ArchiveReader& archive, int inputCount);

    [[nodiscard]] const std::vector<Tree>& trees() const { return m_trees; }

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override;
    [[nodiscard]] ScoreScale scale() const override { return m_scale; }
    void save(ArchiveWriter& archive) const override;
    [[nodiscard]] std::vector<std::vector<double>> scoreSwapped(const Frame& frame, const Frame& donors,
                                                                Progress progress) const override;
    /// Exact.
    [[nodiscard]] std::vector<double> contributions(const Frame& row, const Frame& reference) const override;

private:
    /// Probabilities are averaged, and margins added.
    [[nodiscard]] double divisor() const
    {
        return m_scale == ScoreScale::Probability ? double(m_trees.size()) : 1;
    }

    std::vector<Tree> m_trees;
    ScoreScale m_scale;
};

/// A learner whose predictor is a TreeEnsemble.
class TreeLearner : public Learner
{
public:
    using Learner::Learner;

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const final
    {
        return TreeEnsemble::load(archive, inputCount);
    }

protected:
    /// The predictor, with a warning where no tree found a split.
    static PredictorPtr ensembleOf(std::vector<Tree> trees, ScoreScale scale, Remarks& remarks);
};

} // namespace tickmark
