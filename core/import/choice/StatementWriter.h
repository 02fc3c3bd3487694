#pragma once

#include "core/import/choice/MainStatements.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

/// Turns the statements that are used into a source's rows, lines and footings. They come best first.
Result<Source> writeStatements(const std::vector<FoundStatement>& found, const ImportOptions& options,
                               ImportLog& log);

} // namespace tickmark::importing
