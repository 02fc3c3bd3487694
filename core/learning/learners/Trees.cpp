#include "core/learning/learners/Trees.h"

#include "core/learning/Dense.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

float leafValue(const Tree& tree, int node, const float* row)
{
    while (!tree[node].isLeaf())
        node = tree[node].childFor(row[tree[node].column]);
    return tree[node].value;
}

/// Adds to `changes` what each swap does to one tree's score. Only a swap that turns the row off its own
/// path matters, and only from the first such turn.
void addSwaps(const Tree& tree, float* row, const float* donor, std::vector<int>& turned, double* changes)
{
    const float own = leafValue(tree, 0, row);
    turned.clear();
    for (int node = 0; !tree[node].isLeaf(); node = tree[node].childFor(row[tree[node].column])) {
        const int column = tree[node].column;
        const int other = tree[node].childFor(donor[column]);
        if (other == tree[node].childFor(row[column]) || std::ranges::find(turned, column) != turned.end())
            continue;
        turned.push_back(column);
        const float kept = std::exchange(row[column], donor[column]);
        changes[column] += double(leafValue(tree, other, row)) - own;
        row[column] = kept;
    }
}

/// Shapley values of a tree against one reference row (Lundberg et al. 2020). A leaf is reached where the
/// row's value is taken for one set of indicators and the reference's for another; the rest do not matter.
struct ShapleyWalk
{
    std::vector<float> row;
    std::vector<float> reference;
    std::vector<double> shares;
    std::vector<int> fromRow;
    std::vector<int> fromReference;

    /// `weight` is a! b! / (a + b)! for the sizes of the two sets.
    void descend(const Tree& tree, int node, double weight)
    {
        while (!tree[node].isLeaf()) {
            const int column = tree[node].column;
            const int own = tree[node].childFor(row[column]);
            const int other = tree[node].childFor(reference[column]);
            if (own == other || std::ranges::count(fromRow, column) > 0) {
                node = own;
            } else if (std::ranges::count(fromReference, column) > 0) {
                node = other;
            } else {
                for (const auto& [set, child] :
                     {std::pair(&fromRow, own), std::pair(&fromReference, other)}) {
                    set->push_back(column);
                    descend(tree, child,
                            weight * double(set->size()) / double(fromRow.size() + fromReference.size()));
                    set->pop_back();
                }
                return;
            }
        }
        for (const int column : fromRow)
            shares[column] += tree[node].value * weight / double(fromRow.size());
        for (const int column : fromReference)
            shares[column] -= tree[node].value * weight / double(fromReference.size());
    }
};

} // namespace

void addLeaves(const Tree& tree, std::span<const float> values, size_t width, std::span<const int> rows,
               double* sums)
{
    // All rows move down a level at a time, so that no step waits on the one before or on a branch.
    struct Walk
    {
        int row;
        int node;
    };
    thread_local std::vector<Walk> buffer;
    buffer.resize(2 * rows.size());
    Walk* moving = buffer.data();
    Walk* arrived = moving + rows.size();
    size_t left = 0;
    size_t done = 0;
    for (const int row : rows)
        (tree.front().isLeaf() ? arrived[done++] : moving[left++]) = {row, 0};
    while (left > 0) {
        for (Walk walk : std::span(moving, std::exchange(left, 0))) {
            const TreeNode& node = tree[walk.node];
            walk.node = node.childFor(values[walk.row * width + node.column]);
            const bool isLeaf = tree[walk.node].isLeaf();
            moving[left] = arrived[done] = walk;
            left += !isLeaf;
            done += isLeaf;
        }
    }
    for (const Walk walk : std::span(arrived, done))
        sums[walk.row] += tree[walk.node].value;
}

PredictorPtr TreeEnsemble::load(ArchiveReader& archive, int inputCount)
{
    quint8 isMargin = 0;
    quint32 count = 0;
    archive >> isMargin >> count;
    std::vector<Tree> trees;
    for (; count > 0; --count) {
        std::vector<std::int16_t> columns;
        std::vector<quint8> blankSides;
        std::vector<std::int32_t> lefts;
        std::vector<float> values;
        archive >> columns >> blankSides >> lefts >> values;
        const int size = int(columns.size());
        if (size == 0 || std::ssize(blankSides) != size || std::ssize(lefts) != size ||
            std::ssize(values) != size || !allFinite(values))
            return {};
        Tree& tree = trees.emplace_back();
        for (int node = 0; node < size; ++node) {
            tree.push_back({columns[node], blankSides[node] != 0, lefts[node], values[node]});
            const bool isSound = columns[node] < 0 ? isMargin || (values[node] >= 0 && values[node] <= 1)
                                                   : columns[node] < inputCount && lefts[node] > node &&
                                                         lefts[node] < size - 1;
            if (!isSound)
                return {};
        }
    }
    if (trees.empty())
        return {};
    return std::make_shared<TreeEnsemble>(std::move(trees),
                                          isMargin ? ScoreScale::Margin : ScoreScale::Probability);
}

void TreeEnsemble::save(ArchiveWriter& archive) const
{
    archive << quint8(m_scale == ScoreScale::Margin) << quint32(m_trees.size());
    for (const Tree& tree : m_trees) {
        const auto write = [&]<typename Stored>(Stored /*type*/, auto field) {
            std::vector<Stored> values(tree.size());
            std::ranges::transform(tree, values.begin(), field);
            archive << values;
        };
        write(std::int16_t(), &TreeNode::column);
        write(quint8(), &TreeNode::blankGoesRight);
        write(std::int32_t(), &TreeNode::left);
        write(float(), &TreeNode::value);
    }
}

std::vector<double> TreeEnsemble::score(const Frame& frame) const
{
    const std::vector<int> all = firstIndexes(frame.rowCount());
    std::vector<double> scores(all.size());
    parallelBlocks(frame.rowCount(), treeBlockRows, [&](int begin, int end) {
        const std::vector<float> rows = rowMajor(frame, std::span(all).subspan(begin, end - begin));
        for (const Tree& tree : m_trees)
            addLeaves(tree, rows, frame.columnCount(), std::span(all).first(end - begin), &scores[begin]);
        for (int row = begin; row < end; ++row)
            scores[row] /= divisor();
    });
    return scores;
}

std::vector<std::vector<double>> TreeEnsemble::scoreSwapped(const Frame& frame, const Frame& donors,
                                                            Progress progress) const
{
    const std::vector<int> all = firstIndexes(frame.rowCount());
    const size_t width = frame.columnCount();
    std::vector<std::vector<double>> scores(width, score(frame));
    parallelBlocks(frame.rowCount(), treeBlockRows / 4, [&](int begin, int end) {
        const std::span block = std::span(all).subspan(begin, end - begin);
        std::vector<float> rows = rowMajor(frame, block);
        const std::vector<float> others = rowMajor(donors, block);
        std::vector<double> changes(rows.size());
        std::vector<int> turned;
        for (const Tree& tree : m_trees) {
            for (size_t start = 0; start < rows.size() && !progress.isCancelled(); start += width)
                addSwaps(tree, &rows[start], &others[start], turned, &changes[start]);
        }
        for (size_t cell = 0; cell < changes.size(); ++cell)
            scores[cell % width][begin + cell / width] += changes[cell] / divisor();
        progress.advance(double(block.size()) / frame.rowCount());
    });
    return scores;
}

std::vector<double> TreeEnsemble::contributions(const Frame& row, const Frame& reference) const
{
    const std::vector<int> only{0};
    ShapleyWalk walk{rowMajor(row, only), rowMajor(reference, only), std::vector<double>(row.columnCount())};
    for (const Tree& tree : m_trees)
        walk.descend(tree, 0, 1 / divisor());
    return walk.shares;
}

PredictorPtr TreeLearner::ensembleOf(std::vector<Tree> trees, ScoreScale scale, Remarks& remarks)
{
    if (std::ranges::all_of(trees, [](const Tree& tree) { return tree.front().isLeaf(); }))
        remarks.warnings << tr(
            "No split was found, so a model gives every row the same score. With few rows, "
            "lower the least number of rows in a leaf.");
    return std::make_shared<TreeEnsemble>(std::move(trees), scale);
}

} // namespace tickmark
