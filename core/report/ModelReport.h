#pragma once

#include "core/evaluation/Explanation.h"
#include "core/evaluation/Leaderboard.h"
#include "core/report/Document.h"

namespace tickmark {

/// What a run's final model makes of its leading indicators. Empty where that could not be had.
struct IndicatorInsight
{
    std::vector<Dependence> dependences;
    QStringList names;
    std::vector<std::vector<double>> correlations;
};

/// The parts of the model report that the Results page shows too, at the run's own threshold.
[[nodiscard]] Blocks warningBlocks(const Run& run);
[[nodiscard]] Blocks curveBlocks(const Comparison& comparison);
[[nodiscard]] Blocks breakdownBlocks(const Run& run);
[[nodiscard]] Blocks indicatorBlocks(const Run& run, const IndicatorInsight& insight);
[[nodiscard]] Blocks methodBlocks(const Run& run);
[[nodiscard]] Blocks protocolBlocks(const Run& run);

[[nodiscard]] Document modelReport(const QString& projectName, const Comparison& comparison,
                                   const IndicatorInsight& insight);

} // namespace tickmark
