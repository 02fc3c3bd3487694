#pragma once

#include "core/operations/Project.h"
#include "core/support/CsvWriter.h"

namespace tickmark {

/// Writes company, year (or a part's end and months), indicator, value and gap for each row of one of the
/// project's panels, calling `endRow` after each line. With no `setsOrIds`: the ready-made columns and, if
/// there are line items, every ratio, amount and score.
Result<void> exportIndicators(const Project& project, const Panel& panel, const QStringList& setsOrIds,
                              CsvWriter& csv, const std::function<void(CsvWriter&)>& endRow);

} // namespace tickmark
