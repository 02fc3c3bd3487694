#include "core/learning/learners/Forest.h"

#include "core/learning/Dense.h"
#include "core/learning/learners/Learners.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <array>

namespace tickmark {
namespace {

/// Draws as many companies as there are, with replacement.
class CompanyBootstrap
{
public:
    CompanyBootstrap(const Frame& frame, Random random) : m_groups(frame.companies()), m_random(random)
    {
        std::vector<int> numbers(std::ranges::max(m_groups) + 1, -1);
        for (int& group : m_groups) {
            if (numbers[group] < 0)
                numbers[group] = m_groupCount++;
            group = numbers[group];
        }
    }

    [[nodiscard]] int groupOf(int row) const { return m_groups[row]; }

    /// How often a tree draws each group.
    [[nodiscard]] std::vector<std::uint8_t> counts(int tree) const
    {
        Random random = m_random.stream(tree);
        std::vector<std::uint8_t> counts(m_groupCount);
        for (int draw = 0; draw < m_groupCount; ++draw)
            ++counts[random.below(m_groupCount)];
        return counts;
    }

    [[nodiscard]] std::vector<Draw> draws(const std::vector<int>& rows,
                                          const std::vector<std::uint8_t>& counts) const
    {
        std::vector<Draw> draws(rows.size());
        size_t size = 0;
        for (const int row : rows) {
            draws[size] = {std::uint32_t(row), counts[m_groups[row]]};
            size += draws[size].weight > 0;
        }
        draws.resize(size);
        return draws;
    }

private:
    std::vector<int> m_groups;
    int m_groupCount = 0;
    Random m_random;
};

std::vector<double> outOfBagScores(const Frame& frame, const std::vector<Tree>& trees, Random random,
                                   Progress progress)
{
    const CompanyBootstrap bootstrap(frame, random);
    std::vector<std::vector<std::uint8_t>> counts(trees.size());
    parallelFor(int(trees.size()), [&](int tree) { counts[tree] = bootstrap.counts(tree); });

    const std::vector<int> all = firstIndexes(frame.rowCount());
    std::vector<double> scores(all.size());
    parallelBlocks(frame.rowCount(), 4 * treeBlockRows, [&](int begin, int end) {
        const std::vector<float> rows = rowMajor(frame, std::span(all).subspan(begin, end - begin));
        std::vector<int> votes(end - begin);
        std::vector<int> unseen(end - begin);
        for (size_t tree = 0; tree < trees.size() && !progress.isCancelled(); ++tree) {
            size_t count = 0;
            for (int row = 0; row < end - begin; ++row) {
                const bool isUnseen = counts[tree][bootstrap.groupOf(begin + row)] == 0;
                unseen[count] = row;
                count += isUnseen;
                votes[row] += isUnseen;
            }
            addLeaves(trees[tree], rows, frame.columnCount(), std::span(unseen).first(count), &scores[begin]);
        }
        for (int row = begin; row < end; ++row)
            scores[row] = votes[row - begin] > 0 ? scores[row] / votes[row - begin] : missing;
    });
    return scores;
}

/// The first three questions on each path, with the training rows that reach each node.
Exhibit drawingOf(const Tree& tree, const TrainingSet& data)
{
    constexpr int slotCount = 16;
    std::array<int, slotCount> nodes{};
    std::array<double, slotCount> rows{};
    std::array<double, slotCount> positives{};
    for (int row = 0; row < data.frame.rowCount(); ++row) {
        for (int slot = 1, node = 0; slot < slotCount;) {
            nodes[slot] = node;
            ++rows[slot];
            positives[slot] += data.labels[row];
            const TreeNode& here = tree[node];
            if (here.isLeaf())
                break;
            node = here.childFor(data.frame.column(here.column)[row]);
            slot = 2 * slot + node - here.left;
        }
    }
    Exhibit exhibit{.kind = Exhibit::Kind::Tree,
                    .title = tr("The top of the tree"),
                    .caption =
                        tr("The tree's first three questions, with the training rows that reach each and "
                           "the share that is positive. Yes leads to the upper branch.")};
    for (int slot = 1; slot < slotCount; ++slot) {
        if (rows[slot] == 0)
            continue;
        const TreeNode& node = tree[nodes[slot]];
        const bool asksNothing = node.isLeaf() || slot >= slotCount / 2; // the last level is drawn as leaves
        exhibit.boxes.push_back({.number = slot,
                                 .indicator = asksNothing ? QString() : data.frame.ids[node.column],
                                 .threshold = node.value,
                                 .rows = int(rows[slot]),
                                 .positiveShare = positives[slot] / rows[slot]});
    }
    return exhibit;
}

class SingleTree : public TreeLearner
{
public:
    SingleTree()
        : TreeLearner({.id = "tree",
                       .name = tr("Decision tree"),
                       .help = tr("One tree of yes-or-no questions about the indicators."),
                       .parameters = {leafRowsParameter(20),
                                      {.key = "depth",
                                       .label = tr("Greatest depth"),
                                       .help = tr("The most questions asked of a row; 0 sets no limit."),
                                       .domain = IntegerRange{.min = 0, .max = 100, .initial = 0}}},
                       .effort = 3})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        std::array<std::vector<Draw>, 2> classes;
        for (std::uint32_t row = 0; row < data.labels.size(); ++row)
            classes[data.labels[row]].push_back({.row = row});
        const GrowthRules rules{.leastLeafRows = leastLeafRows(*this, context.settings, data),
                                .mostDepth = context.settings.integer("depth")};
        GrownTree grown = growTree(binColumns(data.frame), std::move(classes[0]), std::move(classes[1]),
                                   rules, context.random, context.progress);
        TRY(context.progress.check());
        context.progress.advance();
        context.remarks.exhibits.push_back(drawingOf(grown.tree, data));
        return ensembleOf({std::move(grown.tree)}, ScoreScale::Probability, context.remarks);
    }
};

class RandomForest : public TreeLearner
{
public:
    RandomForest()
        : TreeLearner({.id = "forest",
                       .name = tr("Random forest"),
                       .help = tr("The average of many trees, each grown on a resample of the companies."),
                       .parameters = {treeCountParameter(300),
                                      leafRowsParameter(5),
                                      {.key = "columnsPerSplit",
                                       .label = tr("Indicators tried at a split"),
                                       .help = tr("0 takes the square root of their number."),
                                       .domain = IntegerRange{.min = 0, .max = 10'000, .initial = 0}},
                                      randomCutsParameter()},
                       .effort = 40})
    {
    }

    [[nodiscard]] bool hasOutOfBagScores() const override { return true; }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        const Settings& settings = context.settings;
        const ForestPlan plan{settings.integer("treeCount"), leastLeafRows(*this, settings, data),
                              settings.integer("columnsPerSplit"), settings.isOn("randomCuts")};
        TRY_ASSIGN(GrownForest forest,
                   growForest(data, binColumns(data.frame), plan, context.random, context.progress));
        if (context.outOfBag)
            *context.outOfBag = outOfBagScores(data.frame, forest.trees, context.random, context.progress);
        TRY(context.progress.check());
        return ensembleOf(std::move(forest.trees), ScoreScale::Probability, context.remarks);
    }
};

} // namespace

Result<GrownForest> growForest(const TrainingSet& data, std::span<const BinnedColumn> columns,
                               const ForestPlan& plan, Random random, Progress progress)
{
    const CompanyBootstrap bootstrap(data.frame, random);
    const std::vector<int> negatives = data.rowsOf(0);
    const std::vector<int> positives = data.rowsOf(1);
    const GrowthRules rules{.leastLeafRows = plan.leastLeafRows,
                            .columnsPerSplit = plan.columnsPerSplit > 0 ? plan.columnsPerSplit
                                                                        : int(std::sqrt(columns.size())),
                            .cutsAtRandom = plan.cutsAtRandom};
    std::vector<GrownTree> grown(plan.treeCount);
    parallelFor(plan.treeCount, [&](int tree) {
        if (progress.isCancelled())
            return;
        const std::vector<std::uint8_t> counts = bootstrap.counts(tree);
        grown[tree] =
            growTree(columns, bootstrap.draws(negatives, counts), bootstrap.draws(positives, counts), rules,
                     random.stream(tree).stream(0), progress);
        progress.advance(1.0 / plan.treeCount);
    });
    TRY(progress.check());

    GrownForest forest{.gains = std::vector<double>(columns.size())};
    for (GrownTree& tree : grown) {
        forest.trees.push_back(std::move(tree.tree));
        for (size_t column = 0; column < columns.size(); ++column)
            forest.gains[column] += tree.gains[column] / plan.treeCount;
    }
    return forest;
}

ParameterSpec treeCountParameter(int initial)
{
    return {.key = "treeCount",
            .label = tr("Trees"),
            .help = tr("More trees take longer, and up to a point score better."),
            .domain = IntegerRange{.min = 1, .max = 5000, .initial = initial}};
}

int leastLeafRows(const Learner& learner, const Settings& settings, const TrainingSet& data)
{
    constexpr int leavesToAllow = 10;
    const auto spec = std::ranges::find(learner.about().parameters, QString("leafRows"), &ParameterSpec::key);
    const int chosen = settings.integer("leafRows");
    const bool isDefault = chosen == std::get<IntegerRange>(spec->domain).initial;
    return isDefault ? std::clamp(data.frame.rowCount() / leavesToAllow, 1, chosen) : chosen;
}

ParameterSpec leafRowsParameter(int initial)
{
    return {.key = "leafRows",
            .label = tr("Least rows in a leaf"),
            .help = tr("Larger leaves follow noise less, and detail less too. A learner lowers its default "
                       "to a tenth of the rows of a small table."),
            .domain = IntegerRange{.min = 1, .max = 100'000, .initial = initial},
            .search = SearchRange{5, 100}};
}

ParameterSpec randomCutsParameter()
{
    return {.key = "randomCuts",
            .label = tr("Cut at random"),
            .help = tr("Tries one random cut of each indicator, and not every cut. The scores are smoother."),
            .domain = Toggle{false}};
}

const Learner& treeLearner()
{
    static const SingleTree learner;
    return learner;
}

const Learner& forestLearner()
{
    static const RandomForest learner;
    return learner;
}

} // namespace tickmark
