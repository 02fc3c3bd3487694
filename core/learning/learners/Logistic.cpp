#include "core/learning/Dense.h"
#include "core/learning/learners/Learners.h"
#include "core/support/Parallel.h"

#include <Eigen/Cholesky>

namespace tickmark {
namespace {

constexpr int blockRows = 256;

class LinearScore : public Predictor
{
public:
    /// The intercept comes last.
    explicit LinearScore(std::vector<float> weights) : m_weights(std::move(weights)) {}

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        std::vector<double> scores(frame.rowCount(), m_weights.back());
        for (int column = 0; column < frame.columnCount(); ++column) {
            const float* values = frame.column(column).data();
            for (size_t row = 0; row < scores.size(); ++row)
                scores[row] += double(m_weights[column]) * values[row];
        }
        return scores;
    }

    void save(ArchiveWriter& archive) const override { archive << m_weights; }

private:
    std::vector<float> m_weights;
};

/// The penalised log-loss at some weights, with its gradient and curvature.
struct Slope
{
    double loss = 0;
    Eigen::VectorXd gradient;
    Eigen::MatrixXd curvature;

    explicit Slope(Eigen::Index width)
        : gradient(Eigen::VectorXd::Zero(width)), curvature(Eigen::MatrixXd::Zero(width, width))
    {
    }
};

void addBlock(const Dense& x, const ClassLabel* labels, const Eigen::VectorXf& weights, Slope& slope)
{
    const int width = x.columns();
    Dense margins(x.rows(), 1);
    multiply(x, weights.data(), 1, margins);

    // The columns times each row's variance, and then the residuals: one product gives both derivatives.
    Dense weighted(x.rows(), width + 1);
    Eigen::ArrayXf variances(x.rows());
    for (int row = 0; row < x.rows(); ++row) {
        const double margin = margins.column(0)[row];
        const double p = sigmoid(std::clamp(margin, -30.0, 30.0));
        slope.loss += logLoss(margin, labels[row]);
        variances[row] = float(p * (1 - p));
        weighted.column(width)[row] = float(p - labels[row]);
    }
    for (int column = 0; column < width; ++column) {
        Eigen::Map<Eigen::ArrayXf>(weighted.column(column), x.rows()) =
            Eigen::Map<const Eigen::ArrayXf>(x.column(column), x.rows()) * variances;
    }
    Eigen::MatrixXf products(width, width + 1);
    crossProducts(weighted, width + 1, x, products.data());
    slope.curvature += products.leftCols(width).cast<double>();
    slope.gradient += products.col(width).cast<double>();
}

Slope slopeAt(const std::vector<Dense>& blocks, const TrainingSet& data, const Eigen::VectorXf& weights,
              double penalty, Progress progress)
{
    // A fixed number of parts, added in order, gives the same sum on any number of threads.
    const int partCount = std::clamp(int(blocks.size()) / 8, 1, 8);
    std::vector<Slope> parts(partCount, Slope(weights.size()));
    parallelFor(partCount, [&](int part) {
        for (size_t block = part; block < blocks.size() && !progress.isCancelled(); block += partCount)
            addBlock(blocks[block], &data.labels[block * blockRows], weights, parts[part]);
    });
    Slope slope(weights.size());
    for (const Slope& part : parts) {
        slope.loss += part.loss;
        slope.gradient += part.gradient;
        slope.curvature += part.curvature;
    }
    const Eigen::Index slopes = weights.size() - 1;
    slope.loss += 0.5 * penalty * weights.head(slopes).cast<double>().squaredNorm();
    slope.gradient.head(slopes) += penalty * weights.head(slopes).cast<double>();
    // The products are rounded to floats; a little damping keeps twin indicators from making them singular.
    slope.curvature.diagonal() *= 1 + 1e-6;
    slope.curvature.diagonal().head(slopes).array() += penalty;
    return slope;
}

/// The twenty surest weights, with Wald intervals from the curvature at the fit.
Exhibit coefficients(const QStringList& ids, const Eigen::VectorXf& weights, const Eigen::MatrixXd& curvature)
{
    const Eigen::VectorXd errors = curvature.ldlt()
                                       .solve(Eigen::MatrixXd::Identity(weights.size(), weights.size()))
                                       .diagonal()
                                       .cwiseSqrt();
    std::vector<int> order = firstIndexes(int(ids.size()));
    std::erase_if(order, [&](int column) { return !(errors[column] > 0); });
    std::ranges::stable_sort(order, std::greater(),
                             [&](int column) { return std::abs(weights[column]) / errors[column]; });
    order.resize(std::min<size_t>(order.size(), 20));
    Exhibit exhibit{.kind = Exhibit::Kind::Estimates,
                    .title = tr("Coefficients"),
                    .caption =
                        tr("The surest coefficients, with 95% Wald intervals. They are of the indicators "
                           "after the method's steps, and treat every row as independent."),
                    .xTitle = tr("Change in log-odds for one unit"),
                    .traces = {{}}};
    for (const int column : order) {
        exhibit.names << ids[column];
        exhibit.traces[0].x.push_back(1.96 * errors[column]);
        exhibit.traces[0].y.push_back(weights[column]);
    }
    return exhibit;
}

/// L2-penalised logistic regression by Newton's method. The intercept is not penalised.
class Logistic : public Learner
{
public:
    Logistic()
        : Learner({.id = "logistic",
                   .name = tr("Logistic regression"),
                   .help = tr("A weighted sum of the indicators: the baseline that others should beat."),
                   .parameters = {{.key = "cost",
                                   .label = tr("Cost of errors (C)"),
                                   .help = tr("A lower cost pulls the weights harder towards zero."),
                                   .domain = RealRange{.min = 0.0001, .max = 10'000, .initial = 1},
                                   .search = SearchRange{0.001, 10, true}}},
                   .effort = 3})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        const std::vector<Dense> blocks = denseBlocks(data.frame, blockRows, true);
        const double penalty = 1 / context.settings.real("cost");
        const auto positives = double(std::ranges::count(data.labels, 1));
        Eigen::VectorXf weights = Eigen::VectorXf::Zero(data.frame.columnCount() + 1);
        weights[weights.size() - 1] = float(std::log(positives / (data.frame.rowCount() - positives)));

        Slope slope = slopeAt(blocks, data, weights, penalty, context.progress);
        double length = 1;
        for (int round = 0; round < 100 && length > 1e-4; ++round) {
            TRY(context.progress.check());
            if (!slope.curvature.allFinite())
                return needsScaling();
            const Eigen::VectorXd step = length * slope.curvature.ldlt().solve(slope.gradient);
            const Eigen::VectorXf tried = weights - step.cast<float>();
            if (std::abs(step.dot(slope.gradient)) < 1e-5 * slope.loss) {
                weights = tried;
                break;
            }
            if (Slope next = slopeAt(blocks, data, tried, penalty, context.progress);
                next.loss < slope.loss) {
                weights = tried;
                slope = std::move(next);
                length = 1;
            } else {
                length /= 3;
            }
        }
        TRY(context.progress.check());
        context.progress.advance();
        context.remarks.exhibits.push_back(coefficients(data.frame.ids, weights, slope.curvature));
        return std::make_shared<LinearScore>(std::vector(weights.begin(), weights.end()));
    }

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const override
    {
        std::vector<float> weights;
        archive >> weights;
        const bool isSound = std::ssize(weights) == inputCount + 1 && allFinite(weights);
        return isSound ? std::make_shared<LinearScore>(std::move(weights)) : nullptr;
    }
};

} // namespace

const Learner& logisticLearner()
{
    static const Logistic learner;
    return learner;
}

} // namespace tickmark
