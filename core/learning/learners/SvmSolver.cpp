#include "core/learning/learners/SvmSolver.h"

#include "core/learning/Component.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr int blockRows = 96;
constexpr int workingSetSize = 192;
constexpr double tolerance = 1e-3;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// The frame with two more columns: each row's squared length, and ones.
Frame withLengths(Frame frame)
{
    std::vector<float> lengths(frame.rowCount());
    for (const Values& column : frame.columns) {
        for (size_t row = 0; row < lengths.size(); ++row)
            lengths[row] += (*column)[row] * (*column)[row];
    }
    frame.columns.push_back(share(std::move(lengths)));
    frame.columns.push_back(share(std::vector<float>(frame.rowCount(), 1)));
    return frame;
}

/// Each coefficient lies between `low` and `high`, and they add up to zero. A row's residual is its class
/// (1 or -1) less its kernel sum; raising a coefficient pays where its residual is high.
struct Dual
{
    std::vector<double> coefficients;
    std::vector<double> residuals;
    std::vector<double> low;
    std::vector<double> high;

    [[nodiscard]] int size() const { return int(coefficients.size()); }
    [[nodiscard]] double gainOfRaising(int row) const
    {
        return coefficients[row] < high[row] ? residuals[row] : -infinity;
    }
    [[nodiscard]] double lossOfLowering(int row) const
    {
        return coefficients[row] > low[row] ? residuals[row] : infinity;
    }

    /// The best gain and the least loss. The dual is solved when they meet.
    [[nodiscard]] std::pair<double, double> extremes() const
    {
        std::pair result(-infinity, infinity);
        for (int row = 0; row < size(); ++row)
            result = {std::max(result.first, gainOfRaising(row)),
                      std::min(result.second, lossOfLowering(row))};
        return result;
    }
};

/// The worst violators on both sides, and then the newest rows of the last set, which stops it zigzagging.
std::vector<int> nextWorkingSet(const Dual& dual, const std::vector<int>& last)
{
    std::vector<int> chosen;
    const auto add = [&](int row) {
        if (chosen.size() < workingSetSize && std::ranges::find(chosen, row) == chosen.end())
            chosen.push_back(row);
    };
    std::vector<std::pair<double, int>> ranked(dual.size());
    const int each = std::min(dual.size(), workingSetSize / 3);
    for (const bool isRaising : {true, false}) {
        for (int row = 0; row < dual.size(); ++row)
            ranked[row] = {isRaising ? -dual.gainOfRaising(row) : dual.lossOfLowering(row), row};
        std::partial_sort(ranked.begin(), ranked.begin() + each, ranked.end());
        for (int place = 0; place < each && ranked[place].first < infinity; ++place)
            add(ranked[place].second);
    }
    for (const bool wantsFree : {true, false}) {
        for (const int row : last) {
            if (wantsFree ==
                (dual.coefficients[row] > dual.low[row] && dual.coefficients[row] < dual.high[row]))
                add(row);
        }
    }
    return chosen;
}

/// Moves pairs of coefficients until the violation has fallen to `goal`.
void optimisePairs(Dual& dual, const Dense& kernel, double goal)
{
    for (int round = 0; round < 20 * dual.size(); ++round) {
        int raised = 0;
        double gain = -infinity;
        for (int row = 0; row < dual.size(); ++row) {
            if (const double offered = dual.gainOfRaising(row); offered > gain) {
                gain = offered;
                raised = row;
            }
        }
        const float* raisedKernel = kernel.column(raised);
        const auto curvatureWith = [&](int row) { return std::max(2.0 - 2 * raisedKernel[row], 1e-9); };
        int lowered = -1;
        double bestProfit = 0;
        double violation = 0;
        for (int row = 0; row < dual.size(); ++row) {
            const double gap = std::max(gain - dual.lossOfLowering(row), 0.0);
            violation = std::max(violation, gap);
            if (gap * gap > bestProfit * curvatureWith(row)) {
                bestProfit = gap * gap / curvatureWith(row);
                lowered = row;
            }
        }
        if (lowered < 0 || violation < goal)
            return;
        double& up = dual.coefficients[raised];
        double& down = dual.coefficients[lowered];
        const double roomAbove = dual.high[raised] - up;
        const double roomBelow = down - dual.low[lowered];
        const double step =
            std::min({(gain - dual.residuals[lowered]) / curvatureWith(lowered), roomAbove, roomBelow});
        up = step == roomAbove ? dual.high[raised] : up + step;
        down = step == roomBelow ? dual.low[lowered] : down - step;
        const float* loweredKernel = kernel.column(lowered);
        for (int row = 0; row < dual.size(); ++row)
            dual.residuals[row] -= step * (raisedKernel[row] - loweredKernel[row]);
    }
}

} // namespace

RbfRows::RbfRows(const Frame& frame) : m_blocks(denseBlocks(withLengths(frame), blockRows)) {}

std::vector<float> RbfRows::centres(const Frame& frame, std::span<const int> rows, double gamma)
{
    const std::vector<float> values = rowMajor(frame, rows);
    std::vector<float> centres;
    for (size_t start = 0; start < values.size(); start += frame.columnCount()) {
        double length = 0;
        for (const double value : std::span(values).subspan(start, frame.columnCount())) {
            centres.push_back(float(2 * gamma * value));
            length += value * value;
        }
        centres.push_back(float(-gamma));
        centres.push_back(float(-gamma * length));
    }
    return centres;
}

void RbfRows::addSums(std::span<const float> centres, std::span<const float> coefficients,
                      std::span<double> sums) const
{
    constexpr int together = 32;
    parallelBlocks(int(m_blocks.size()), 8, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            const Dense& block = m_blocks[index];
            Dense kernel(block.rows(), together);
            Dense part(block.rows(), 1);
            for (size_t first = 0; first < coefficients.size(); first += together) {
                const int count = int(std::min<size_t>(together, coefficients.size() - first));
                std::array<float, together> weights{};
                std::ranges::copy(coefficients.subspan(first, count), weights.begin());
                multiply(block, &centres[first * block.columns()], count, kernel);
                applyDecay(kernel, count);
                multiply(kernel, weights.data(), 1, part);
                for (int row = 0; row < block.rows(); ++row)
                    sums[size_t(index) * blockRows + row] += part.column(0)[row];
            }
        }
    });
}

Result<SvmSolution> solveSvm(const SvmProblem& problem, Progress progress)
{
    const Frame& frame = problem.data.frame;
    const Frame extended = withLengths(frame);
    if (!allFinite(extended.column(frame.columnCount())))
        return needsScaling();
    const RbfRows rows(frame);
    Dual dual{.coefficients = std::vector<double>(frame.rowCount())};
    for (const ClassLabel label : problem.data.labels) {
        dual.residuals.push_back(label == 1 ? 1 : -1);
        dual.low.push_back(label == 1 ? 0 : -problem.costs[0]);
        dual.high.push_back(label == 1 ? problem.costs[1] : 0);
    }

    std::vector<int> working;
    double reported = 0;
    for (int round = 0; round < 1000 + frame.rowCount(); ++round) {
        TRY(progress.check());
        const auto [gain, loss] = dual.extremes();
        if (gain - loss < tolerance)
            break;
        // Most problems take about a round for every fifty rows.
        const double done = 1 - std::exp(-50.0 * round / frame.rowCount());
        progress.advance(done - std::exchange(reported, done));

        working = nextWorkingSet(dual, working);
        const int size = int(working.size());
        Dense kernel(size, size);
        multiply(Dense(extended, working), RbfRows::centres(frame, working, problem.gamma).data(), size,
                 kernel);
        applyDecay(kernel, size);
        Dual part{gather(dual.coefficients, working), gather(dual.residuals, working),
                  gather(dual.low, working), gather(dual.high, working)};
        optimisePairs(part, kernel, std::max(tolerance / 2, (gain - loss) / 10));

        std::vector<int> moved;
        std::vector<float> changes;
        for (int place = 0; place < size; ++place) {
            const double before = std::exchange(dual.coefficients[working[place]], part.coefficients[place]);
            if (before != part.coefficients[place]) {
                moved.push_back(working[place]);
                changes.push_back(float(before - part.coefficients[place]));
            }
        }
        rows.addSums(RbfRows::centres(frame, moved, problem.gamma), changes, dual.residuals);
    }
    progress.advance(1 - reported);
    const auto [gain, loss] = dual.extremes();
    return SvmSolution{std::move(dual.coefficients), (gain + loss) / 2};
}

} // namespace tickmark
