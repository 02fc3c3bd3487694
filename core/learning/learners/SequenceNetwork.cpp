#include "core/learning/learners/SequenceNetwork.h"

#include "core/metrics/Calibration.h"

#include <Eigen/Core>

#include <ranges>

namespace tickmark {
namespace {

// Every matrix of signals has a row for each sequence, and those that meet weights end in a column of ones.
using Matrix = Eigen::MatrixXf;
using Array = Eigen::ArrayXXf;

/// The weights, or their gradients, as three matrices of inputs by outputs.
template <typename Stored>
struct Layers
{
    Eigen::Map<Stored> convolution;
    Eigen::Map<Stored> gates; ///< Input, forget and output gates, and then the proposal.
    Eigen::Map<Stored> output;

    Layers(const SequenceNetwork& shape, auto* weights)
        : convolution(weights, 2 * shape.inputs + 1, shape.filters),
          gates(weights + convolution.size(), shape.filters + shape.units + 1, 4 * Eigen::Index(shape.units)),
          output(weights + convolution.size() + gates.size(), shape.units + 1, 1)
    {
    }
};

/// One kind of product, since each that Eigen sees takes seconds to compile.
Array product(const Matrix& left, const Matrix& right)
{
    Matrix result(left.rows(), right.cols());
    result.noalias() = left * right;
    return result;
}

struct Year
{
    Matrix window; ///< This year's indicators and last year's.
    Matrix fed;    ///< The filters and last year's hidden state.
    Array gates;
    Array earlierCell;
    Array squashedCell;
    Eigen::ArrayXf mask;
};

struct Pass
{
    std::vector<Year> years;
    Matrix hidden;
    Array margins;
};

Pass forward(const SequenceNetwork& shape, const Sequences& batch, const Layers<const Matrix>& layers)
{
    const Eigen::Index units = shape.units;
    Pass pass{.hidden = Matrix::Zero(batch.count, units + 1)};
    pass.hidden.rightCols(1).setOnes();
    Array cell = Array::Zero(batch.count, units);
    Matrix earlier = Matrix::Zero(batch.count, shape.inputs);
    for (size_t index = 0; index < batch.values.size(); ++index) {
        Year& year = pass.years.emplace_back();
        year.mask = Eigen::Map<const Eigen::ArrayXf>(batch.masks[index].data(), batch.count);
        year.window = Matrix::Ones(batch.count, layers.convolution.rows());
        year.window.middleCols(shape.inputs, shape.inputs) = earlier;
        earlier = Eigen::Map<const Matrix>(batch.values[index].data(), shape.inputs, batch.count).transpose();
        year.window.leftCols(shape.inputs) = earlier;

        year.fed.resize(batch.count, layers.gates.rows());
        year.fed.leftCols(shape.filters) = product(year.window, layers.convolution).tanh();
        year.fed.rightCols(units + 1) = pass.hidden;
        year.gates = product(year.fed, layers.gates);
        year.gates.leftCols(3 * units) = year.gates.leftCols(3 * units).logistic();
        year.gates.rightCols(units) = year.gates.rightCols(units).tanh();
        const auto gate = [&](int place) { return year.gates.middleCols(place * units, units); };

        // An empty cell gives an empty state, so masking the cell is enough.
        year.earlierCell = cell;
        cell = gate(1) * cell + gate(0) * gate(3);
        cell.colwise() *= year.mask;
        year.squashedCell = cell.tanh();
        pass.hidden.leftCols(units) = gate(2) * year.squashedCell;
    }
    pass.margins = product(pass.hidden, layers.output);
    return pass;
}

} // namespace

long long SequenceNetwork::weightCount() const
{
    return (2LL * inputs + 1) * filters + 4LL * (filters + units + 1) * units + units + 1;
}

std::vector<float> SequenceNetwork::startingWeights(double baseMargin, Random& random) const
{
    std::vector<float> weights(weightCount());
    Layers<Matrix> layers(*this, weights.data());
    for (auto* layer : {&layers.convolution, &layers.gates, &layers.output}) {
        const double bound = 1 / std::sqrt(double(layer->rows()));
        for (float& weight : std::span(layer->data(), layer->size()))
            weight = float(random.uniform(-bound, bound));
    }
    layers.gates.bottomRows(1).middleCols(units, units).setOnes(); // remember, until taught otherwise
    weights.back() = float(baseMargin);
    return weights;
}

std::vector<double> SequenceNetwork::margins(const Sequences& batch, const std::vector<float>& weights) const
{
    const Array values = forward(*this, batch, {*this, weights.data()}).margins;
    return {values.data(), values.data() + batch.count};
}

double SequenceNetwork::loss(const Sequences& batch, std::span<const ClassLabel> labels,
                             const std::vector<float>& weights, std::vector<float>& gradient) const
{
    const Layers<const Matrix> layers(*this, weights.data());
    const Pass pass = forward(*this, batch, layers);
    double total = 0;
    Matrix byMargin(batch.count, 1);
    for (int row = 0; row < batch.count; ++row) {
        total += logLoss(pass.margins(row), labels[row]);
        byMargin(row) = float((sigmoid(pass.margins(row)) - labels[row]) / batch.count);
    }

    gradient.assign(weights.size(), 0);
    Layers<Matrix> slopes(*this, gradient.data());
    slopes.output.array() += product(pass.hidden.transpose(), byMargin);
    Array byHidden = product(byMargin, layers.output.transpose()).leftCols(units);
    Array byCell = Array::Zero(batch.count, units);
    Array byGates(batch.count, layers.gates.cols());
    const Eigen::Index width = units;
    for (const Year& year : pass.years | std::views::reverse) {
        const auto gate = [&](int place) { return year.gates.middleCols(place * width, width); };
        const auto byGate = [&](int place) { return byGates.middleCols(place * width, width); };
        byCell += byHidden * gate(2) * (1 - year.squashedCell.square());
        byCell.colwise() *= year.mask;
        byGate(0) = byCell * gate(3);
        byGate(1) = byCell * year.earlierCell;
        byGate(2) = byHidden * year.squashedCell;
        byGate(3) = byCell * gate(0) * (1 - gate(3).square());
        byGates.leftCols(3 * width) *= year.gates.leftCols(3 * width) * (1 - year.gates.leftCols(3 * width));
        byCell *= gate(1);

        slopes.gates.array() += product(year.fed.transpose(), byGates);
        const Array byFed = product(byGates, layers.gates.transpose());
        byHidden = byFed.middleCols(filters, units);
        const Array byFilters = byFed.leftCols(filters) * (1 - year.fed.leftCols(filters).array().square());
        slopes.convolution.array() += product(year.window.transpose(), byFilters);
    }
    return total / batch.count;
}

} // namespace tickmark
