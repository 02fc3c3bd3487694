#include "core/learning/learners/Descent.h"

#include <Eigen/Core>

namespace tickmark {
namespace {

using Vector = Eigen::Map<Eigen::ArrayXf>;

/// Kingma and Ba (2015), with their constants.
class Adam
{
public:
    explicit Adam(Eigen::Index size)
        : m_mean(Eigen::ArrayXf::Zero(size)), m_square(Eigen::ArrayXf::Zero(size))
    {
    }

    void step(Vector& weights, const Vector& gradient, double rate)
    {
        m_meanBias *= 0.9;
        m_squareBias *= 0.999;
        // The tiny terms keep an idle weight's averages from decaying into slow denormal numbers.
        m_mean = 0.9F * m_mean + 0.1F * gradient + 1e-20F;
        m_square = 0.999F * m_square + 0.001F * gradient.square() + 1e-30F;
        weights -=
            float(rate * std::sqrt(1 - m_squareBias) / (1 - m_meanBias)) * m_mean / (m_square.sqrt() + 1e-8F);
    }

private:
    Eigen::ArrayXf m_mean;
    Eigen::ArrayXf m_square;
    double m_meanBias = 1;
    double m_squareBias = 1;
};

} // namespace

Result<void> Descent::run(std::vector<float>& weights, FitContext& context) const
{
    constexpr double leastGain = 1e-4;
    constexpr int patience = 10;
    const double rate = context.settings.real("learningRate");
    const int epochs = context.settings.integer("epochs");
    const bool isAdam = context.settings.choice("optimiser") == "adam";

    std::vector<float> gradient(weights.size());
    Vector weightVector(weights.data(), std::ssize(weights));
    const Vector gradientVector(gradient.data(), std::ssize(gradient));
    Adam adam(std::ssize(weights));
    std::vector<int> order = firstIndexes(batchCount);
    Exhibit exhibit{.title = tr("Learning curve"),
                    .xTitle = tr("Pass over the training rows"),
                    .yTitle = tr("Cross-entropy"),
                    .traces = {{}}};
    Exhibit::Trace& curve = exhibit.traces.front();
    double best = std::numeric_limits<double>::max();
    int epoch = 0;
    for (int idle = 0; epoch < epochs && idle <= patience; ++epoch) {
        context.random.shuffle(order);
        double loss = 0;
        for (const int batch : order) {
            TRY(context.progress.check());
            loss += assess(batch, gradient);
            if (isAdam)
                adam.step(weightVector, gradientVector, rate);
            else
                weightVector -= float(rate) * gradientVector;
        }
        idle = loss > best - leastGain ? idle + 1 : 0;
        best = std::min(best, loss);
        curve.x.push_back(epoch + 1);
        curve.y.push_back(loss);
        if (context.remarks.watcher)
            context.remarks.watcher(exhibit);
        context.progress.advance(1.0 / epochs);
    }
    context.progress.advance(double(epochs - epoch) / epochs);
    context.remarks.exhibits.push_back(std::move(exhibit));
    return allFinite(weights) ? Result<void>() : needsScaling();
}

std::vector<ParameterSpec> descentParameters(const DescentDefaults& defaults)
{
    return {{.key = "optimiser",
             .label = tr("Weight updates"),
             .help = tr("Adam adapts the step to each weight; plain descent is the textbook rule."),
             .domain = Choice{{{"adam", tr("Adam")}, {"descent", tr("Plain gradient descent")}}}},
            {.key = "learningRate",
             .label = tr("Learning rate"),
             .help = tr("The size of each step."),
             .domain = RealRange{.min = 0.00001, .max = 10, .initial = defaults.learningRate},
             .search = SearchRange{0.0005, 0.02, true}},
            {.key = "epochs",
             .label = tr("Most passes"),
             .help = tr("Training stops sooner once the error has settled for ten passes."),
             .domain = IntegerRange{.min = 1, .max = 100'000, .initial = defaults.epochs}},
            {.key = "batchRows",
             .label = tr("Rows in a batch"),
             .help = tr("The weights move after each batch."),
             .domain = IntegerRange{.min = 8, .max = 10'000, .initial = defaults.batchRows}}};
}

std::vector<std::vector<int>> randomBatches(int rowCount, FitContext& context)
{
    std::vector<int> rows = firstIndexes(rowCount);
    context.random.shuffle(rows);
    const int size = context.settings.integer("batchRows");
    std::vector<std::vector<int>> batches((rowCount + size - 1) / size);
    for (size_t place = 0; place < rows.size(); ++place)
        batches[place % batches.size()].push_back(rows[place]);
    return batches;
}

} // namespace tickmark
