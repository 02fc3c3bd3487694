#pragma once

#include "core/learning/learners/Trees.h"

namespace tickmark {

/// An indicator cut into at most 256 bins of about equal count. Bin once, and grow any number of trees.
struct BinnedColumn
{
    std::vector<std::uint8_t> bins; ///< By row.
    std::vector<float> edges;       ///< The largest value that falls in each bin.
    /// In a large table, the bins again with each row's side by side, `rowWidth` apart. Otherwise null.
    std::shared_ptr<const std::uint8_t> binsByRow;
    size_t rowWidth = 0;
};

/// The frame must have no blanks.
[[nodiscard]] std::vector<BinnedColumn> binColumns(const Frame& frame);

/// A row in a tree's sample. The weights of a sample must add up to less than 2^31.
struct Draw
{
    std::uint32_t row = 0;
    std::uint32_t weight = 1;
};

struct GrowthRules
{
    int leastLeafRows = 1;
    int columnsPerSplit = 0;   ///< Drawn anew at each split; 0 tries all.
    int mostDepth = 0;         ///< 0 for no limit.
    bool cutsAtRandom = false; ///< Each column offers one cut, drawn at random (Geurts et al. 2006).
};

struct GrownTree
{
    Tree tree;                 ///< Each leaf holds its weighted share of positives.
    std::vector<double> gains; ///< By column: the fall in Gini impurity that its splits brought.
};

/// Grows a CART tree on the Gini criterion from a sample of each class. A cancelled tree is cut short.
[[nodiscard]] GrownTree growTree(std::span<const BinnedColumn> columns, std::vector<Draw> negatives,
                                 std::vector<Draw> positives, const GrowthRules& rules, Random random,
                                 Progress progress);

} // namespace tickmark
