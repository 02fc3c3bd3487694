#pragma once

#include "core/indicators/FormulaGraph.h"
#include "core/statements/Panel.h"
#include "core/support/Progress.h"

#include <array>

namespace tickmark {

/// What the peer functions of some formulas read. A row's peers are the other companies of the same year,
/// industry and currency; where the panel has no industries, all are of one. Immutable once made.
class PeerStatistics
{
public:
    static constexpr int fewestPeers = 3;
    static constexpr int fewestPeersToFit = 10;

    /// Only rows in `pool`, if given, serve as peers. Incomplete if cancelled.
    PeerStatistics(const Panel& panel, const FormulaGraph& graph, const std::vector<NodeId>& roots,
                   const std::vector<bool>* pool = nullptr, Progress progress = {});

    /// The value of a PeerMedian, PeerMean or PeerSlope node.
    [[nodiscard]] double statistic(NodeId node, int row) const;
    /// The value of a TopTotal or ClosestTotal node; missing unless every member reports the item.
    [[nodiscard]] double total(const Node& node, const Column& item, int row) const;
    /// The rows that a total of that kind adds up: three to five, or none.
    [[nodiscard]] std::vector<int> members(Op total, int row) const;

private:
    using Members = std::array<int, 5>; ///< Rows, padded with -1.

    void chooseMembers(const Panel& panel, const std::vector<int>& group, const std::vector<bool>* pool);

    std::vector<std::vector<double>> m_statistics; ///< By node, then row.
    std::vector<int> m_priorRows;
    std::vector<Members> m_top;
    std::vector<Members> m_closest;
};

/// The value below which `share` of the sorted values lie, interpolated; missing where there are none.
[[nodiscard]] double quantile(const std::vector<double>& sorted, double share);

} // namespace tickmark
