#pragma once

#include "core/learning/Component.h"

namespace tickmark {

/// Pawlak's decision table, as Hou (2016) uses it.
struct DecisionTable
{
    std::vector<std::vector<std::uint8_t>> attributes; ///< Each holds a level for every object.
    std::vector<int> decisions;

    /// Each indicator cut into `levels` bins of about equal count. The frame must have no blanks.
    [[nodiscard]] static DecisionTable of(const Frame& frame, std::vector<int> decisions, int levels = 3);
};

struct Reduct
{
    double dependency = 0;       ///< The share of objects whose attributes settle their decision.
    std::vector<int> attributes; ///< Those that are left when no more can go without lowering it. In order.
    /// For each of them, its share of their significance: the fall in dependency when one is left out.
    std::vector<double> weights;
};

/// Tries to drop the attributes least related to the decision first. Where the attributes settle nothing, or
/// there is nothing to settle, all are kept with equal weights and the dependency is 0.
Result<Reduct> reduce(const DecisionTable& table, Progress progress = {});

/// The weights as bars.
[[nodiscard]] Exhibit reductBars(const Frame& frame, const Reduct& reduct);

} // namespace tickmark
