#pragma once

#include "core/import/ImportLog.h"
#include "core/import/formats/Facts.h"
#include "core/statements/Source.h"
#include "core/support/Progress.h"

namespace tickmark::importing {

/// Takes each report's annual figures and year-end balances, in its main currency.
Result<Source> readFacts(const FactSet& set, const QString& fileName, const ImportOptions& options,
                         ImportLog& log, Progress progress);

} // namespace tickmark::importing
