#pragma once

#include "core/import/Import.h"

// An import in words, the same in the window and on the command line.
namespace tickmark::importing {

/// Companies, years, items, labels and unit, in one line.
[[nodiscard]] QString summarise(const ImportPlan& plan);
/// What the user should check before trusting the figures.
[[nodiscard]] std::vector<Warning> warningsOf(const ImportPlan& plan);

[[nodiscard]] QString certaintyName(Certainty certainty);
/// As readPeriod() reads it back.
[[nodiscard]] QString periodText(const Period& period);

/// Why a line was read as it was, and what else it may be.
[[nodiscard]] QString noteOn(const Mapping& mapping);

} // namespace tickmark::importing
