#include "core/learning/Dense.h"
#include "core/learning/learners/Forest.h"
#include "core/learning/learners/Learners.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace tickmark {
namespace {

/// The training rows with their boosting weights.
class WeightedRows
{
public:
    explicit WeightedRows(const TrainingSet& data)
        : m_labels(data.labels), m_width(data.frame.columnCount()),
          m_values(rowMajor(data.frame, firstIndexes(data.frame.rowCount()))), m_classes{data.rowsOf(0),
                                                                                         data.rowsOf(1)},
          m_weights(m_labels.size(), 1.0 / double(m_labels.size())), m_doubts(m_labels.size())
    {
    }

    /// All of the rarer class and as many of the other, with their weights as whole numbers.
    std::array<std::vector<Draw>, 2> balancedSample(Random& random)
    {
        const int size = int(std::min(m_classes[0].size(), m_classes[1].size()));
        double total = 0;
        for (std::vector<int>& rows : m_classes) {
            for (int place = 0; place < size; ++place) {
                std::swap(rows[place], rows[place + random.below(int(rows.size()) - place)]);
                total += m_weights[rows[place]];
            }
        }
        constexpr double wholeWeight = 1 << 28;
        std::array<std::vector<Draw>, 2> sample;
        for (const int label : {0, 1}) {
            for (const int row : std::span(m_classes[label]).first(size))
                sample[label].push_back(
                    {std::uint32_t(row), 1 + std::uint32_t(m_weights[row] / total * wholeWeight)});
        }
        return sample;
    }

    /// The weighted share of belief that the tree gives to the wrong class.
    double errorOf(const Tree& tree)
    {
        static const std::vector<int> places = firstIndexes(treeBlockRows);
        parallelBlocks(int(m_labels.size()), 32 * treeBlockRows, [&](int begin, int end) {
            std::fill(m_doubts.begin() + begin, m_doubts.begin() + end, 0);
            for (int start = begin; start < end; start += treeBlockRows)
                addLeaves(tree, std::span(m_values).subspan(start * m_width), m_width,
                          std::span(places).first(std::min(treeBlockRows, end - start)), &m_doubts[start]);
            for (int row = begin; row < end; ++row)
                m_doubts[row] = std::abs(m_doubts[row] - m_labels[row]);
        });
        return std::transform_reduce(m_weights.begin(), m_weights.end(), m_doubts.begin(), 0.0);
    }

    /// Raises the weights of the rows that the last tree got wrong.
    void reweigh(double say)
    {
        double total = 0;
        for (size_t row = 0; row < m_weights.size(); ++row)
            total += m_weights[row] *= m_doubts[row] > 0 ? std::exp(float(say * m_doubts[row])) : 1;
        for (double& weight : m_weights)
            weight *= 1 / total;
    }

private:
    const std::vector<ClassLabel>& m_labels;
    size_t m_width;
    std::vector<float> m_values;
    std::array<std::vector<int>, 2> m_classes;
    std::vector<double> m_weights;
    std::vector<double> m_doubts;
};

/// Seiffert et al.'s RUSBoost, the benchmark of Bao et al. (2020): AdaBoost.M2 on balanced samples.
class RusBoost : public TreeLearner
{
public:
    RusBoost()
        : TreeLearner(
              {.id = "rusboost",
               .name = tr("RUSBoost"),
               .help = tr("Boosted trees, each grown on the rarer class and a fresh sample of the other. It "
                          "stops early once a tree is no better than chance."),
               .parameters = {treeCountParameter(300),
                              {"learningRate", tr("Learning rate"), tr("How fast the hard rows gain weight."),
                               RealRange{0.0001, 1, 0.1}, SearchRange{0.02, 0.5, true}},
                              leafRowsParameter(5)},
               .effort = 30})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        const int rounds = context.settings.integer("treeCount");
        const GrowthRules rules{.leastLeafRows = context.settings.integer("leafRows")};
        const std::vector<BinnedColumn> columns = binColumns(data.frame);
        WeightedRows rows(data);
        std::vector<Tree> trees;
        while (std::ssize(trees) < rounds) {
            auto [negatives, positives] = rows.balancedSample(context.random);
            Tree tree = growTree(columns, std::move(negatives), std::move(positives), rules,
                                 context.random.stream(trees.size()), context.progress)
                            .tree;
            TRY(context.progress.check());
            const double error = std::max(rows.errorOf(tree), 1e-6);
            if (error >= 0.5 && !trees.empty())
                break;
            // The first tree is kept whatever its error, so that there is a model.
            const double say = context.settings.real("learningRate") *
                               std::log((1 - std::min(error, 0.49)) / std::min(error, 0.49));
            rows.reweigh(say);
            for (TreeNode& node : tree)
                node.value = node.isLeaf() ? float(say * (2 * node.value - 1)) : node.value;
            trees.push_back(std::move(tree));
            context.progress.advance(1.0 / rounds);
        }
        context.progress.advance(1 - double(trees.size()) / rounds);
        return ensembleOf(std::move(trees), ScoreScale::Margin, context.remarks);
    }
};

} // namespace

const Learner& rusBoostLearner()
{
    static const RusBoost learner;
    return learner;
}

} // namespace tickmark
