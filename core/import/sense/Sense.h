#pragma once

#include "core/import/Input.h"
#include "core/import/choice/MainStatements.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

// Checks that a reading makes sense as a whole, before it is used.

/// Gives the statements that state no unit the one that the rest of the file states, if their figures are of
/// a like size, and gives each the currency that most of its lines state.
void settleUnits(std::vector<FoundStatement>& found, const Input& input, const ImportOptions& options,
                 ImportLog& log);

/// Asks about negative assets, and warns of skipped years and of main lines that nothing matched.
Result<void> checkSense(Source& source, const ImportOptions& options, ImportLog& log);

} // namespace tickmark::importing
