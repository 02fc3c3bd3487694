#include "core/indicators/FormulaResults.h"

#include "core/indicators/PeerStatistics.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <numbers>

namespace tickmark {
namespace {

double truth(bool holds, double a, double b = 0)
{
    return isMissing(a) || isMissing(b) ? missing : double(holds);
}

bool isTrue(double value)
{
    return std::abs(value) > 0;
}

/// The least-squares line through the last four years, or else three, read one year on.
double extrapolate(double last, double second, double third, double fourth)
{
    if (isMissing(fourth))
        return (4 * last + second - 2 * third) / 3;
    return isMissing(third) ? missing : last + (second - fourth) / 2;
}

/// Fills `out` from the operands' values at the same positions; false if `op` needs more than those.
bool computeFromOperands(Op op, const std::array<const double*, 4>& in, std::span<double> out)
{
    const auto fill = [&](auto function) {
        for (std::size_t at = 0; at < out.size(); ++at) {
            const double value = function(in[0][at], in[1][at], at);
            out[at] = std::isfinite(value) ? value : missing;
        }
        return true;
    };
    const auto unary = [&](auto function) {
        return fill([=](double a, double, auto) { return function(a); });
    };
    const auto binary = [&](auto function) {
        return fill([=](double a, double b, auto) { return function(a, b); });
    };
    const auto compare = [&](auto holds) {
        return binary([=](double a, double b) { return truth(holds(a, b), a, b); });
    };
    switch (op) {
    case Op::Known:
        return unary([](double a) { return double(!isMissing(a)); });
    case Op::Positive:
        return unary([](double a) { return a > 0 ? a : missing; });
    case Op::Negate:
        return unary([](double a) { return 0 - a; });
    case Op::Not:
        return unary([](double a) { return truth(a == 0, a); });
    case Op::Abs:
        return unary([](double a) { return std::abs(a); });
    case Op::Ln:
        return unary([](double a) { return a > 0 ? std::log(a) : missing; });
    case Op::Sqrt:
        return unary([](double a) { return a >= 0 ? std::sqrt(a) : missing; });
    case Op::Exp:
        return unary([](double a) { return std::exp(a); });
    case Op::NormalCdf:
        return unary([](double a) { return std::erfc(-a / std::numbers::sqrt2) / 2; });
    case Op::Add:
        return binary(std::plus());
    case Op::Subtract:
        return binary(std::minus());
    case Op::Multiply:
        return binary(std::multiplies());
    case Op::Divide:
        return binary([](double a, double b) { return b > 0 ? a / b : missing; });
    case Op::Power:
        return binary([](double a, double b) { return isMissing(a + b) ? missing : std::pow(a, b); });
    case Op::Less:
        return compare(std::less());
    case Op::LessOrEqual:
        return compare(std::less_equal());
    case Op::Greater:
        return compare(std::greater());
    case Op::GreaterOrEqual:
        return compare(std::greater_equal());
    case Op::Equal:
        return compare(std::equal_to());
    case Op::Unequal:
        return compare(std::not_equal_to());
    case Op::And:
        return binary([](double a, double b) { return a == 0 || b == 0 ? 0 : truth(true, a, b); });
    case Op::Or:
        return binary([](double a, double b) { return isTrue(a) || isTrue(b) ? 1 : truth(false, a, b); });
    case Op::Min:
        return binary([](double a, double b) { return isMissing(b) ? b : std::min(a, b); });
    case Op::Max:
        return binary([](double a, double b) { return isMissing(b) ? b : std::max(a, b); });
    case Op::Average:
        return binary([](double a, double b) { return (a + b) / 2; });
    case Op::Growth:
        return binary([](double a, double b) { return (a - b) / std::abs(b); });
    case Op::First:
        return binary([](double a, double b) { return isMissing(a) ? b : a; });
    case Op::If:
        return fill([&](double a, double b, auto at) {
            if (isTrue(a))
                return b;
            return a == 0 ? in[2][at] : missing;
        });
    case Op::Trend:
        return fill([&](double a, double b, auto at) { return extrapolate(a, b, in[2][at], in[3][at]); });
    default:
        return false;
    }
}

} // namespace

FormulaResults::FormulaResults(const Panel& panel, const FormulaGraph& graph,
                               const std::vector<NodeId>& roots, const PeerStatistics* peers)
    : m_panel(&panel), m_graph(&graph), m_peers(peers), m_facts(panel), m_slots(graph.size())
{
    for (const NodeId id : graph.neededFor(roots)) {
        const Node& node = graph[id];
        if (node.op == Op::Named || node.op == Op::Assumed) {
            m_slots[id] = m_slots[node.operands[0]];
            continue;
        }
        const ColumnKind kind = node.op == Op::ReadyMade ? ColumnKind::Indicator : ColumnKind::Item;
        const Column* column = node.name.isEmpty() ? nullptr : panel.find(kind, node.name);
        if (isHopeless(node, column))
            continue;
        m_steps.push_back({id, column});
        m_slots[id] = int(m_steps.size());
    }
}

bool FormulaResults::isHopeless(const Node& node, const Column* column) const
{
    const auto lacks = [&](NodeId operand) { return !mayHaveValues(operand); };
    if (isPeerStatistic(node.op))
        return !m_peers;
    switch (node.op) {
    case Op::Item:
    case Op::ReadyMade:
        return !column;
    case Op::TopTotal:
    case Op::ClosestTotal:
        return !column || !m_peers;
    case Op::DigitDeviation:
        return !m_facts.hasEnoughAmounts();
    case Op::Known:
        return false;
    case Op::If:
        return lacks(node.operands[0]);
    case Op::First:
    case Op::And:
    case Op::Or:
        return std::ranges::all_of(node.operands, lacks);
    default:
        return std::ranges::any_of(node.operands, lacks);
    }
}

void FormulaResults::compute(std::vector<int> rows, const Overrides& overrides)
{
    m_rows = std::move(rows);
    m_yearEarlier.resize(m_rows.size());
    m_periodBefore.resize(m_rows.size());
    for (int position = 0; position < size(); ++position) {
        const int row = m_rows[position];
        const auto positionOf = [&](int earlierRow) {
            const int at = position - (row - earlierRow);
            return earlierRow >= 0 && at >= 0 && m_rows[at] == earlierRow ? at : -1;
        };
        m_yearEarlier[position] = positionOf(m_panel->priorRow(row));
        m_periodBefore[position] =
            m_panel->row(row).isPartYear ? positionOf(m_panel->previousRow(row)) : m_yearEarlier[position];
    }
    m_values.resize((m_steps.size() + 1) * m_rows.size());
    std::fill_n(m_values.begin(), m_rows.size(), missing);

    for (const Step& step : m_steps) {
        const Node& node = (*m_graph)[step.node];
        const std::span out(m_values.data() + m_slots[step.node] * m_rows.size(), m_rows.size());
        if (node.op == Op::Item && overrides.contains(node.name)) {
            std::ranges::copy(*overrides.find(node.name), out.begin());
            continue;
        }
        std::array<const double*, 4> in{};
        for (std::size_t at = 0; at < in.size(); ++at)
            in[at] = at < node.operands.size() ? values(node.operands[at]).data() : m_values.data();
        if (!computeFromOperands(node.op, in, out))
            computeFromRows(step, out);
    }
}

void FormulaResults::computeFromRows(const Step& step, std::span<double> out) const
{
    const Node& node = (*m_graph)[step.node];
    const double* in = node.operands.empty() ? m_values.data() : values(node.operands[0]).data();
    const auto fill = [&](auto function) {
        for (int at = 0; at < size(); ++at) {
            const double value = function(at, m_rows[at]);
            out[at] = std::isfinite(value) ? value : missing;
        }
    };
    switch (node.op) {
    case Op::Number:
        return fill([&](int, int) { return node.number; });
    case Op::Item:
    case Op::ReadyMade:
        return fill([&](int, int row) { return step.column->values[row]; });
    case Op::Prior:
    case Op::Previous:
        return fill(
            [&](int at, int) { return earlier(node.op, at) < 0 ? missing : in[earlier(node.op, at)]; });
    case Op::Annual:
        return fill([&](int at, int row) { return in[at] * (12.0 / m_facts.months(row)); });
    case Op::NonFinancial:
        return fill([&](int at, int row) { return m_facts.isFinancial(row) ? missing : in[at]; });
    case Op::Dollars:
        return fill([&](int at, int row) {
            return m_facts.currency(row) == u"USD" && m_facts.isUnitConfirmed(row) ? in[at] : missing;
        });
    case Op::PriceLevel:
        return fill([&](int at, int) { return usPriceLevel(year(at) - 1); });
    case Op::DigitDeviation:
        return fill([&](int, int row) { return countFirstDigits(m_facts.amounts(row)).deviation(); });
    case Op::DigitCount:
        return fill([&](int, int row) { return double(countFirstDigits(m_facts.amounts(row)).total); });
    case Op::TopTotal:
    case Op::ClosestTotal:
        return fill([&](int, int row) { return m_peers->total(node, *step.column, row); });
    default:
        Q_ASSERT(isPeerStatistic(node.op));
        return fill([&](int, int row) { return m_peers->statistic(step.node, row); });
    }
}

std::vector<std::vector<int>> rowBatches(const Panel& panel)
{
    constexpr std::size_t batchRows = 192;
    std::vector<std::vector<int>> batches;
    for (int row = 0; row < panel.rowCount(); ++row) {
        if (row == 0 ||
            (batches.back().size() >= batchRows && panel.row(row).company != panel.row(row - 1).company))
            batches.emplace_back();
        batches.back().push_back(row);
    }
    return batches;
}

void forEachBatch(const FormulaResults& results, const std::function<void(const FormulaResults&)>& visit,
                  Progress progress)
{
    constexpr int batchesPerTask = 48;
    std::vector<std::vector<int>> batches = rowBatches(results.panel());
    parallelBlocks(int(batches.size()), batchesPerTask, [&](int begin, int end) {
        FormulaResults own = results;
        for (int batch = begin; batch < end && !progress.isCancelled(); ++batch) {
            own.compute(std::move(batches[batch]));
            visit(own);
        }
        progress.advance(double(end - begin) / double(batches.size()));
    });
}

std::vector<std::vector<double>> computeColumns(const Panel& panel, const FormulaGraph& graph,
                                                const std::vector<NodeId>& roots, const PeerStatistics* peers,
                                                Progress progress)
{
    std::vector<std::vector<double>> columns(roots.size());
    parallelFor(int(roots.size()), [&](int index) { columns[index].assign(panel.rowCount(), missing); });
    const auto store = [&](const FormulaResults& results) {
        for (std::size_t index = 0; index < roots.size(); ++index)
            std::ranges::copy(results.values(roots[index]), columns[index].begin() + results.rows().front());
    };
    forEachBatch(FormulaResults(panel, graph, roots, peers), store, progress);
    return columns;
}

} // namespace tickmark
