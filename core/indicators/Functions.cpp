#include "core/indicators/Functions.h"

#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

using Arguments = const std::vector<NodeId>&;

template <Op op>
Result<NodeId> withLastYear(FormulaGraph& graph, Arguments arguments)
{
    return graph.add(op, {arguments[0], graph.add(Op::Prior, arguments)});
}

template <Op op>
Result<NodeId> inPairs(FormulaGraph& graph, Arguments arguments)
{
    NodeId result = arguments.back();
    for (auto argument = arguments.rbegin() + 1; argument != arguments.rend(); ++argument)
        result = graph.add(op, {*argument, result});
    return result;
}

Result<NodeId> trend(FormulaGraph& graph, Arguments arguments)
{
    std::vector<NodeId> earlier{graph.add(Op::Prior, arguments)};
    while (earlier.size() < 4)
        earlier.push_back(graph.add(Op::Prior, {earlier.back()}));
    return graph.add(Op::Trend, earlier);
}

Result<void> refuseNestedPeers(const FormulaGraph& graph, Arguments arguments)
{
    if (std::ranges::any_of(arguments, [&](NodeId id) { return graph[id].readsPeers; }))
        return Error{.problem = tr("One peer function cannot stand inside another."),
                     .remedy = tr("Give it a formula of the company's own figures.")};
    return {};
}

template <Op op>
Result<NodeId> peerStatistic(FormulaGraph& graph, Arguments arguments)
{
    TRY(refuseNestedPeers(graph, arguments));
    return graph.add(op, arguments);
}

/// The same formula with each line item replaced by its total over the peers.
Result<NodeId> overTotals(FormulaGraph& graph, NodeId id, Op total, int yearsBack)
{
    Node node = graph[id];
    switch (node.op) {
    case Op::Item:
        return graph.add({.op = total, .number = double(yearsBack), .name = node.name});
    case Op::Prior:
    case Op::Previous: // peers are compared by whole years
        return overTotals(graph, node.operands[0], total, yearsBack + 1);
    case Op::Named:
    case Op::Annual:
    case Op::NonFinancial:
        return overTotals(graph, node.operands[0], total, yearsBack);
    case Op::ReadyMade:
    case Op::PriceLevel:
    case Op::DigitDeviation:
    case Op::DigitCount:
        return Error{.problem = tr("Only line items can be added up over peers."),
                     .remedy = tr("Use peer_median or peer_mean for anything else.")};
    default:
        break;
    }
    for (NodeId& operand : node.operands) {
        TRY_ASSIGN(operand, overTotals(graph, operand, total, yearsBack));
    }
    return graph.add(std::move(node));
}

template <Op total>
Result<NodeId> referenceFirm(FormulaGraph& graph, Arguments arguments)
{
    TRY(refuseNestedPeers(graph, arguments));
    return overTotals(graph, arguments[0], total, 0);
}

} // namespace

const std::vector<Function>& functions()
{
    constexpr int many = 20;
    static const std::vector<Function> all{
        {"prior", "x", 1, 1, Op::Prior,
         tr("The value for the same period a year earlier. A missing year is never bridged.")},
        {"previous", "x", 1, 1, Op::Previous,
         tr("The value for the period before: last month, last quarter or last year.")},
        {"average", "x", 1, 1, Op::Average, tr("The mean of this year's value and last year's."),
         withLastYear<Op::Average>},
        {"change", "x", 1, 1, Op::Subtract, tr("This year's value less last year's."),
         withLastYear<Op::Subtract>},
        {"growth", "x", 1, 1, Op::Growth,
         tr("The change as a share of last year's size. Marked when last year's value is negative."),
         withLastYear<Op::Growth>},
        {"trend", "x", 1, 1, Op::Trend,
         tr("This year's value on the straight line through the three or four years before."), trend},
        {"annual", "x", 1, 1, Op::Annual, tr("A flow scaled to twelve months.")},
        {"if", "condition, a, b", 3, 3, Op::If, tr("a where the condition holds, otherwise b.")},
        {"first", "a, b, ...", 2, many, Op::First, tr("The first value that is known."), inPairs<Op::First>},
        {"known", "x", 1, 1, Op::Known, tr("1 where x has a value, otherwise 0.")},
        {"assumed", "x", 1, 1, Op::Assumed, tr("x, marked as an assumption in every result that uses it.")},
        {"positive", "x", 1, 1, Op::Positive, tr("x where it is above zero, otherwise a gap.")},
        {"min", "a, b, ...", 2, many, Op::Min, tr("The smallest value."), inPairs<Op::Min>},
        {"max", "a, b, ...", 2, many, Op::Max, tr("The largest value."), inPairs<Op::Max>},
        {"abs", "x", 1, 1, Op::Abs, tr("x without its sign.")},
        {"ln", "x", 1, 1, Op::Ln, tr("The natural logarithm.")},
        {"exp", "x", 1, 1, Op::Exp, tr("e to the power of x.")},
        {"sqrt", "x", 1, 1, Op::Sqrt, tr("The square root.")},
        {"normal_cdf", "x", 1, 1, Op::NormalCdf, tr("The share of a standard normal distribution below x.")},
        {"non_financial", "x", 1, 1, Op::NonFinancial, tr("x, or a gap for a bank, insurer or the like.")},
        {"dollars", "x", 1, 1, Op::Dollars, tr("x where the figures are in US dollars of a confirmed unit.")},
        {"us_price_level", "", 0, 0, Op::PriceLevel,
         tr("The US price level of the year before; 1968 is 100.")},
        {"digit_deviation", "", 0, 0, Op::DigitDeviation,
         tr("The mean absolute deviation of the year's first digits from Benford's law.")},
        {"digit_count", "", 0, 0, Op::DigitCount,
         tr("How many different amounts the year's statements hold.")},
        {"peer_median", "x", 1, 1, Op::PeerMedian, tr("The median of x over at least three peers."),
         peerStatistic<Op::PeerMedian>},
        {"peer_mean", "x", 1, 1, Op::PeerMean, tr("The mean of x over at least three peers."),
         peerStatistic<Op::PeerMean>},
        {"peer_slope", "y, x, ...", 2, 5, Op::PeerSlope,
         tr("The weight of x when y is fitted on x and up to three more terms over at least ten peers, by "
            "least squares with no constant."),
         peerStatistic<Op::PeerSlope>},
        {"top_peers", "x", 1, 1, Op::TopTotal,
         tr("x on the added-up statements of the five peers with the most revenue."),
         referenceFirm<Op::TopTotal>},
        {"closest_peers", "x", 1, 1, Op::ClosestTotal,
         tr("x on the added-up statements of the five peers nearest in revenue."),
         referenceFirm<Op::ClosestTotal>},
    };
    return all;
}

QString functionName(Op op)
{
    const auto found = std::ranges::find(functions(), op, &Function::op);
    return found == functions().end() ? QString() : found->name;
}

} // namespace tickmark
