#pragma once

#include "core/operations/Project.h"
#include "core/support/CsvWriter.h"

namespace tickmark {

/// Writes company, year, indicator, value and gap for every row, calling `endRow` after each line. With no
/// `setsOrIds`: the ready-made columns and, if there are line items, every ratio, amount and score.
Result<void> exportIndicators(const Project& project, const QStringList& setsOrIds, CsvWriter& csv,
                              const std::function<void(CsvWriter&)>& endRow);

} // namespace tickmark
