#include "core/learning/Dense.h"
#include "core/learning/learners/Descent.h"
#include "core/learning/learners/Learners.h"

#include <Eigen/Core>

namespace tickmark {
namespace {

// The weights are those of each hidden unit and then those of the output, each run ending in its bias.

/// The signals of one batch of rows.
struct Signals
{
    Dense hidden; ///< With a last column of ones.
    Dense output; ///< Margins.

    Signals(int rows, int units) : hidden(rows, units + 1), output(rows, 1)
    {
        std::fill_n(hidden.column(units), rows, 1.0F);
    }

    void forward(const Dense& inputs, const std::vector<float>& weights)
    {
        const int units = hidden.columns() - 1;
        multiply(inputs, weights.data(), units, hidden);
        applySigmoid(hidden, units);
        multiply(hidden, &weights[size_t(units) * inputs.columns()], 1, output);
    }
};

class NetworkScore : public Predictor
{
public:
    NetworkScore(int units, std::vector<float> weights) : m_units(units), m_weights(std::move(weights)) {}

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        std::vector<double> scores;
        for (const Dense& block : denseBlocks(frame, 256, true)) {
            Signals signal(block.rows(), m_units);
            signal.forward(block, m_weights);
            scores.insert(scores.end(), signal.output.column(0), signal.output.column(0) + block.rows());
        }
        return scores;
    }

    void save(ArchiveWriter& archive) const override { archive << m_units << m_weights; }

private:
    int m_units;
    std::vector<float> m_weights;
};

struct Batch
{
    Dense inputs;
    Eigen::ArrayXf labels;
};

class Backpropagation
{
public:
    Backpropagation(int rows, int units) : m_signals(rows, units), m_errors(rows, units) {}

    /// Fills the gradient of the batch's mean cross-entropy, and gives its total cross-entropy.
    double run(const Batch& batch, const std::vector<float>& weights, std::vector<float>& gradient)
    {
        const int rows = batch.inputs.rows();
        const int units = m_errors.columns();
        const size_t outputStart = size_t(units) * batch.inputs.columns();
        const auto view = [rows](Dense& x, int column) {
            return Eigen::Map<Eigen::ArrayXf>(x.column(column), rows);
        };
        m_signals.forward(batch.inputs, weights);
        applySigmoid(m_signals.output, 1);
        auto output = view(m_signals.output, 0);
        const double loss = -(1 - (output - batch.labels).abs()).max(1e-7F).log().sum();

        output = (output - batch.labels) / float(rows);
        std::fill(m_signals.output.column(0) + rows, m_signals.output.column(1), 0.0F);
        for (int unit = 0; unit < units; ++unit) {
            const auto hidden = view(m_signals.hidden, unit);
            view(m_errors, unit) = output * weights[outputStart + unit] * hidden * (1 - hidden);
        }
        crossProducts(m_errors, units, batch.inputs, gradient.data());
        crossProducts(m_signals.output, 1, m_signals.hidden, &gradient[outputStart]);
        return loss;
    }

private:
    Signals m_signals;
    Dense m_errors;
};

std::vector<float> startingWeights(const TrainingSet& data, int units, FitContext& context)
{
    const int inputs = data.frame.columnCount();
    const bool isScaled = context.settings.choice("start") == "scaled";
    std::vector<float> weights;
    const auto draw = [&](int count, int fan) {
        const double bound = isScaled ? std::sqrt(2.0 / fan) : 1;
        for (; count > 0; --count)
            weights.push_back(float(context.random.uniform(-bound, bound)));
    };
    draw(units * (inputs + 1), inputs + units);
    draw(units + 1, units + 1);
    return weights;
}

std::vector<ParameterSpec> networkParameters()
{
    std::vector<ParameterSpec> parameters = descentParameters({});
    parameters.insert(
        parameters.begin(),
        {{.key = "hiddenUnits",
          .label = tr("Hidden units"),
          .help = tr("More units fit finer shapes, and more noise."),
          .domain = IntegerRange{.min = 1, .max = 512, .initial = 6},
          .search = SearchRange{2, 32, true}},
         {.key = "start",
          .label = tr("Starting weights"),
          .help = tr("The range that the first weights are drawn from."),
          .domain = Choice{{{"scaled", tr("Scaled to the layer")}, {"unit", tr("From -1 to 1")}}}}});
    return parameters;
}

/// One hidden layer of sigmoid units, trained on cross-entropy.
class Network : public Learner
{
public:
    Network()
        : Learner({.id = "bp",
                   .name = tr("BP network"),
                   .help = tr("A small neural network trained by back-propagation."),
                   .parameters = networkParameters(),
                   .effort = 20})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        const int units = context.settings.integer("hiddenUnits");
        std::vector<float> weights = startingWeights(data, units, context);
        std::vector<Batch> batches;
        std::map<int, Backpropagation> bySize;
        for (const std::vector<int>& rows : randomBatches(data.frame.rowCount(), context)) {
            TRY(context.progress.check());
            Batch& batch =
                batches.emplace_back(Batch{Dense(data.frame, rows, true), Eigen::ArrayXf(rows.size())});
            std::ranges::copy(gather(data.labels, rows), batch.labels.data());
            bySize.try_emplace(int(rows.size()), int(rows.size()), units);
        }
        const Descent descent{int(batches.size()), [&](int index, std::vector<float>& gradient) {
                                  const Batch& batch = batches[index];
                                  return bySize.at(batch.inputs.rows()).run(batch, weights, gradient) /
                                         data.frame.rowCount();
                              }};
        TRY(descent.run(weights, context));
        return std::make_shared<NetworkScore>(units, std::move(weights));
    }

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const override
    {
        int units = 0;
        std::vector<float> weights;
        archive >> units >> weights;
        const bool isSound =
            units > 0 && std::ssize(weights) == qint64(units) * (inputCount + 2) + 1 && allFinite(weights);
        return isSound ? std::make_shared<NetworkScore>(units, std::move(weights)) : nullptr;
    }
};

} // namespace

const Learner& networkLearner()
{
    static const Network learner;
    return learner;
}

} // namespace tickmark
