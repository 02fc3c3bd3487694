#include "core/indicators/FormulaGraph.h"

#include <algorithm>

namespace tickmark {

NodeId FormulaGraph::add(Node node)
{
    const auto [entry, isNew] = m_index.try_emplace({node.op, node.operands, node.number, node.name}, size());
    if (!isNew)
        return entry->second;
    node.size = node.height = 1;
    node.readsPeers = isPeerStatistic(node.op) || isPeerTotal(node.op);
    for (const NodeId operand : node.operands) {
        node.size += m_nodes[operand].size;
        node.height = std::max(node.height, m_nodes[operand].height + 1);
        node.readsPeers |= m_nodes[operand].readsPeers;
    }
    m_nodes.push_back(std::move(node));
    return entry->second;
}

std::vector<NodeId> FormulaGraph::neededFor(const std::vector<NodeId>& roots) const
{
    std::vector<bool> isNeeded(m_nodes.size());
    for (const NodeId root : roots)
        isNeeded[root] = true;
    std::vector<NodeId> needed;
    for (NodeId id = size() - 1; id >= 0; --id) {
        if (!isNeeded[id])
            continue;
        needed.push_back(id);
        if (isPeerStatistic(m_nodes[id].op))
            continue;
        for (const NodeId operand : m_nodes[id].operands)
            isNeeded[operand] = true;
    }
    std::ranges::reverse(needed);
    return needed;
}

} // namespace tickmark
