#include "core/indicators/PeerStatistics.h"

#include "core/indicators/FormulaResults.h"
#include "core/support/Parallel.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace tickmark {
namespace {

using Columns = std::vector<std::vector<double>>;

std::vector<std::vector<int>> peerGroups(const Panel& panel)
{
    const Column* industry = panel.first(ColumnKind::Industry);
    const Column* currency = panel.first(ColumnKind::Currency);
    const auto level = [](const Column* column, int row) {
        return column && !isMissing(column->values[row]) ? int(column->values[row]) : -1;
    };
    std::map<std::array<int, 3>, std::vector<int>> byKey;
    for (int row = 0; row < panel.rowCount(); ++row) {
        if (!industry || level(industry, row) >= 0)
            byKey[{panel.row(row).year, level(industry, row), level(currency, row)}].push_back(row);
    }
    std::vector<std::vector<int>> groups;
    for (auto& [key, rows] : byKey)
        groups.push_back(std::move(rows));
    return groups;
}

/// Calls `use(row, sum, count)` with the sum of `term` over the row's peers. Sums from either side are
/// joined, since taking a company's own outlier away from a total would leave only rounding error.
template <typename Sum, typename Term, typename Use>
void sumOverOthers(const std::vector<int>& group, const std::vector<int>& peers, const Sum& zero, Term term,
                   Use use)
{
    std::vector<Sum> after(peers.size() + 1, zero);
    for (auto at = std::ssize(peers) - 1; at >= 0; --at)
        after[at] = after[at + 1] + term(peers[at]);
    Sum before = zero;
    std::size_t next = 0;
    for (const int row : group) {
        const bool isPeer = next < peers.size() && peers[next] == row;
        next += isPeer;
        use(row, Sum(before + after[next]), int(peers.size()) - isPeer);
        if (isPeer)
            before += term(row);
    }
}

void fillMeans(const std::vector<int>& group, const std::vector<int>& peers, const std::vector<double>& in,
               std::vector<double>& out)
{
    sumOverOthers(
        group, peers, 0.0, [&](int row) { return in[row]; },
        [&](int row, double sum, int count) {
            out[row] = count >= PeerStatistics::fewestPeers ? sum / count : missing;
        });
}

void fillMedians(const std::vector<int>& group, const std::vector<int>& peers, const std::vector<double>& in,
                 std::vector<double>& out)
{
    std::vector<double> sorted;
    for (const int row : peers)
        sorted.push_back(in[row]);
    std::ranges::sort(sorted);
    for (const int row : group) {
        const bool isPeer = std::ranges::binary_search(peers, row);
        const auto count = std::ssize(sorted) - isPeer;
        const auto other = [&](auto rank) { return sorted[rank + (isPeer && sorted[rank] >= in[row])]; };
        if (count >= PeerStatistics::fewestPeers)
            out[row] = (other((count - 1) / 2) + other(count / 2)) / 2;
    }
}

void fillSlopes(const std::vector<int>& group, const std::vector<int>& peers, const Columns& in,
                std::vector<double>& out)
{
    using Moments = Eigen::Matrix<double, 4, 5>; // X'X, then X'y
    const int terms = int(in.size()) - 1;
    const auto moments = [&](int row) {
        Eigen::Matrix<double, 5, 1> values = Eigen::Matrix<double, 5, 1>::Zero();
        for (int term = 0; term < terms; ++term)
            values[term] = in[term + 1][row];
        values[4] = in[0][row];
        return Moments(values.head<4>() * values.transpose());
    };
    const auto solve = [&](int row, Moments sums, int count) {
        for (int unused = terms; unused < 4; ++unused)
            sums(unused, unused) = 1;
        const Eigen::Vector4d scale = sums.diagonal().cwiseSqrt().cwiseInverse();
        if (count < PeerStatistics::fewestPeersToFit || !scale.allFinite())
            return;
        const Eigen::LDLT<Eigen::Matrix4d> factors(scale.asDiagonal() * sums.leftCols<4>() *
                                                   scale.asDiagonal());
        if (factors.vectorD().minCoeff() > 1e-10)
            out[row] = scale[0] * factors.solve(Eigen::Vector4d(scale.cwiseProduct(sums.col(4))))[0];
    };
    sumOverOthers(group, peers, Moments(Moments::Zero()), moments, solve);
}

std::vector<double> computeStatistic(Op op, const Columns& in, const std::vector<std::vector<int>>& groups,
                                     const std::vector<bool>* pool)
{
    std::vector<double> out(in[0].size(), missing);
    parallelFor(int(groups.size()), [&](int index) {
        std::vector<int> peers = groups[index];
        std::erase_if(peers, [&](int row) {
            return (pool && !(*pool)[row]) ||
                   std::ranges::any_of(in, [&](const auto& column) { return isMissing(column[row]); });
        });
        if (op == Op::PeerMean)
            fillMeans(groups[index], peers, in[0], out);
        else if (op == Op::PeerMedian)
            fillMedians(groups[index], peers, in[0], out);
        else
            fillSlopes(groups[index], peers, in, out);
    });
    return out;
}

} // namespace

PeerStatistics::PeerStatistics(const Panel& panel, const FormulaGraph& graph,
                               const std::vector<NodeId>& roots, const std::vector<bool>* pool,
                               Progress progress)
    : m_statistics(graph.size())
{
    std::vector<NodeId> statistics;
    bool needsMembers = false;
    for (const NodeId id : graph.neededFor(roots)) {
        needsMembers |= isPeerTotal(graph[id].op) && panel.item("revenue");
        if (!isPeerStatistic(graph[id].op))
            continue;
        const FormulaResults results(panel, graph, graph[id].operands);
        if (std::ranges::all_of(graph[id].operands, [&](NodeId each) { return results.mayHaveValues(each); }))
            statistics.push_back(id);
    }
    const auto groups =
        needsMembers || !statistics.empty() ? peerGroups(panel) : decltype(peerGroups(panel))();
    for (const NodeId id : statistics) {
        const Columns in = computeColumns(panel, graph, graph[id].operands, nullptr, progress.part(0));
        m_statistics[id] = computeStatistic(graph[id].op, in, groups, pool);
    }
    if (needsMembers) {
        for (int row = 0; row < panel.rowCount(); ++row)
            m_priorRows.push_back(panel.priorRow(row));
        m_top.assign(panel.rowCount(), {-1, -1, -1, -1, -1});
        m_closest = m_top;
        parallelFor(int(groups.size()), [&](int index) { chooseMembers(panel, groups[index], pool); });
    }
    progress.advance();
}

void PeerStatistics::chooseMembers(const Panel& panel, const std::vector<int>& group,
                                   const std::vector<bool>* pool)
{
    const std::vector<double>& revenue = panel.item("revenue")->values;
    const auto revenueOf = [&](int row) { return revenue[row]; };
    // A company with a last year is set against peers that have one too, so that indices can be computed.
    std::array<std::vector<int>, 2> candidates;
    for (const int row : group) {
        if (revenue[row] > 0 && (!pool || (*pool)[row]))
            candidates[0].push_back(row);
    }
    std::ranges::stable_sort(candidates[0], {}, revenueOf);
    candidates[1] = candidates[0];
    std::erase_if(candidates[1], [&](int row) { return m_priorRows[row] < 0; });

    for (const int row : group) {
        if (isMissing(revenue[row]))
            continue;
        const std::vector<int>& sorted = candidates[m_priorRows[row] >= 0];
        const auto nearest = [&](double target) {
            Members members{-1, -1, -1, -1, -1};
            auto above = std::ranges::lower_bound(sorted, target, {}, revenueOf);
            auto below = above;
            for (std::size_t count = 0; count < members.size() && above - below < std::ssize(sorted);) {
                const bool goesUp =
                    below == sorted.begin() ||
                    (above != sorted.end() && revenue[*above] - target < target - revenue[below[-1]]);
                if (const int peer = goesUp ? *above++ : *--below; peer != row)
                    members[count++] = peer;
            }
            return members[fewestPeers - 1] < 0 ? Members{-1, -1, -1, -1, -1} : members;
        };
        m_top[row] = nearest(std::numeric_limits<double>::max());
        m_closest[row] = nearest(revenue[row]);
    }
}

double PeerStatistics::statistic(NodeId node, int row) const
{
    return node < std::ssize(m_statistics) && !m_statistics[node].empty() ? m_statistics[node][row] : missing;
}

double PeerStatistics::total(const Node& node, const Column& item, int row) const
{
    if (m_top.empty() || m_top[row][0] < 0)
        return missing;
    double sum = 0;
    for (int peer : (node.op == Op::TopTotal ? m_top : m_closest)[row]) {
        if (peer < 0)
            break;
        for (int back = int(node.number); back > 0 && peer >= 0; --back)
            peer = m_priorRows[peer];
        sum += peer < 0 ? missing : item.values[peer];
    }
    return sum;
}

std::vector<int> PeerStatistics::members(Op total, int row) const
{
    if (m_top.empty())
        return {};
    const Members& padded = (total == Op::TopTotal ? m_top : m_closest)[row];
    return {padded.begin(), std::ranges::find(padded, -1)};
}

double quantile(const std::vector<double>& sorted, double share)
{
    if (sorted.empty())
        return missing;
    const double rank = share * double(sorted.size() - 1);
    const auto below = std::size_t(rank);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], rank - double(below));
}

} // namespace tickmark
