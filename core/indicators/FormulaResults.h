#pragma once

#include "core/indicators/FormulaGraph.h"
#include "core/indicators/RowFacts.h"
#include "core/support/Progress.h"

#include <functional>
#include <span>

namespace tickmark {

class PeerStatistics;

/// Figures that stand in for the panel's, by line item, with a value for each of the results' rows.
using Overrides = QHash<QString, std::vector<double>>;

/// The values of some formulas, and of every step in them, on some of a panel's rows. A value is finite or
/// missing. The panel, the graph and the peers must outlive the results.
class FormulaResults
{
public:
    /// Without `peers`, whatever reads peers is missing.
    FormulaResults(const Panel& panel, const FormulaGraph& graph, const std::vector<NodeId>& roots,
                   const PeerStatistics* peers = nullptr);

    /// Computes `rows` of the panel, in place of those before. A row sees an earlier period only where the
    /// rows between them are computed too.
    void compute(std::vector<int> rows, const Overrides& overrides = {});

    /// A position is an index into rows().
    [[nodiscard]] const std::vector<int>& rows() const { return m_rows; }
    [[nodiscard]] int size() const { return int(m_rows.size()); }
    [[nodiscard]] int year(int position) const { return m_panel->row(m_rows[position]).year; }
    /// The position of the same period a year earlier, or -1.
    [[nodiscard]] int yearEarlier(int position) const { return m_yearEarlier[position]; }
    /// The position that a Prior or a Previous step reads, or -1.
    [[nodiscard]] int earlier(Op op, int position) const
    {
        return (op == Op::Prior ? m_yearEarlier : m_periodBefore)[position];
    }

    [[nodiscard]] std::span<const double> values(NodeId node) const
    {
        return {m_values.data() + std::size_t(m_slots[node]) * m_rows.size(), m_rows.size()};
    }
    [[nodiscard]] double value(NodeId node, int position) const { return values(node)[position]; }
    /// False where the panel's columns alone show that the node has no value on any row.
    [[nodiscard]] bool mayHaveValues(NodeId node) const { return m_slots[node] != 0; }

    [[nodiscard]] const Panel& panel() const { return *m_panel; }
    [[nodiscard]] const FormulaGraph& graph() const { return *m_graph; }
    [[nodiscard]] const RowFacts& facts() const { return m_facts; }
    [[nodiscard]] const PeerStatistics* peers() const { return m_peers; }

private:
    struct Step
    {
        NodeId node;
        const Column* column; ///< What a leaf reads.
    };

    [[nodiscard]] bool isHopeless(const Node& node, const Column* column) const;
    void computeFromRows(const Step& step, std::span<double> out) const;

    const Panel* m_panel;
    const FormulaGraph* m_graph;
    const PeerStatistics* m_peers;
    RowFacts m_facts;
    std::vector<Step> m_steps;
    std::vector<int> m_slots; ///< By node. Slot 0 is missing throughout, and step N fills slot N + 1.
    std::vector<int> m_rows;
    std::vector<int> m_yearEarlier;
    std::vector<int> m_periodBefore;
    std::vector<double> m_values;
};

/// The panel's rows in runs of whole companies, short enough for their results to stay in the processor's
/// cache.
[[nodiscard]] std::vector<std::vector<int>> rowBatches(const Panel& panel);

/// Computes copies of `results` over the whole panel on the shared pool, and hands each to `visit`, from
/// several threads at once. Stops early if cancelled.
void forEachBatch(const FormulaResults& results, const std::function<void(const FormulaResults&)>& visit,
                  Progress progress = {});

/// A column over the whole panel for each of `roots`.
[[nodiscard]] std::vector<std::vector<double>> computeColumns(const Panel& panel, const FormulaGraph& graph,
                                                              const std::vector<NodeId>& roots,
                                                              const PeerStatistics* peers = nullptr,
                                                              Progress progress = {});

} // namespace tickmark
