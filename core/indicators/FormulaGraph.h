#pragma once

#include <QString>

#include <map>
#include <tuple>
#include <vector>

namespace tickmark {

enum class Op {
    // No operands.
    Number,
    Item,
    ReadyMade,
    PriceLevel,
    DigitDeviation,
    DigitCount,
    TopTotal,     ///< An item added up over the largest peers, `number` years back.
    ClosestTotal, ///< The same over the peers nearest in revenue.
    // Operands are read on other companies' rows.
    PeerMedian,
    PeerMean,
    PeerSlope,
    // One operand.
    Named, ///< The boundary of a catalogue formula, at which a working stops and can be opened.
    Assumed,
    Prior,    ///< The same period a year earlier.
    Previous, ///< The period before.
    Annual,
    NonFinancial,
    Dollars,
    Known,
    Positive,
    Negate,
    Not,
    Abs,
    Ln,
    Sqrt,
    Exp,
    NormalCdf,
    // Several operands.
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    Unequal,
    And,
    Or,
    Min,
    Max,
    Average, ///< Of this year's value and last year's.
    Growth,  ///< This year's value, then last year's.
    First,
    If,
    Trend, ///< The values one to four years back.
};

[[nodiscard]] inline bool isPeerStatistic(Op op)
{
    return op == Op::PeerMedian || op == Op::PeerMean || op == Op::PeerSlope;
}

[[nodiscard]] inline bool looksBack(Op op)
{
    return op == Op::Prior || op == Op::Previous;
}

[[nodiscard]] inline bool isPeerTotal(Op op)
{
    return op == Op::TopTotal || op == Op::ClosestTotal;
}

/// The place of a node in its FormulaGraph.
using NodeId = int;

struct Node
{
    Op op = Op::Number;
    std::vector<NodeId> operands;
    double number = 0;
    QString name; ///< The id of an item, a formula or a ready-made column.

    // Filled in by the graph.
    qint64 size = 1; ///< The nodes met when every shared part is written out, which bounds any walk.
    int height = 1;
    bool readsPeers = false;
};

/// Compiled formulas. Equal parts are stored once, and a node comes after its operands.
class FormulaGraph
{
public:
    NodeId add(Node node);
    NodeId add(Op op, std::vector<NodeId> operands)
    {
        return add({.op = op, .operands = std::move(operands)});
    }
    NodeId constant(double value) { return add({.op = Op::Number, .number = value}); }

    [[nodiscard]] const Node& operator[](NodeId id) const { return m_nodes[id]; }
    [[nodiscard]] int size() const { return int(m_nodes.size()); }

    /// The nodes that must be computed on a company's own rows to give `roots`, in order.
    [[nodiscard]] std::vector<NodeId> neededFor(const std::vector<NodeId>& roots) const;

private:
    std::vector<Node> m_nodes;
    std::map<std::tuple<Op, std::vector<NodeId>, double, QString>, NodeId> m_index;
};

} // namespace tickmark
