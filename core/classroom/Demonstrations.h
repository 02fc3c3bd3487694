#pragma once

#include "core/evaluation/Experiment.h"
#include "core/report/Document.h"

namespace tickmark {

/// Two leaks made on purpose, each beside the honest result: SMOTE before the split, and one company on both
/// sides. Nothing is stored, and every chart is stamped.
Result<Blocks> wrongWayBlocks(const AnalysisData& analysis, Progress progress = {});

/// Where a method that knows only these two indicators would flag a company, over a sample of the rows.
Result<Chart> boundaryChart(const AnalysisData& analysis, const Method& method, const QString& across,
                            const QString& up, Progress progress = {});

} // namespace tickmark
