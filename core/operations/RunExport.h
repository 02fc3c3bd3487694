#pragma once

#include "core/evaluation/Experiment.h"
#include "core/support/CsvWriter.h"

#include <functional>

namespace tickmark {

/// company,fiscal_year,fold,label,score
[[nodiscard]] QByteArray predictionsCsv(const Predictions& predictions);

/// The means of AUC and average precision over the folds.
[[nodiscard]] QJsonObject skillJson(const Predictions& predictions);
/// A stored run's figures, as the command line prints them.
[[nodiscard]] QJsonObject runJson(const Run& run);

/// label,fold,INDICATOR... of the rows that are trained on or counted. `endRow` is called after each.
/// Fails for a split that one fold column cannot describe.
Result<void> exportMatrix(const Experiment& experiment, CsvWriter& csv,
                          const std::function<void(CsvWriter&)>& endRow);

} // namespace tickmark
