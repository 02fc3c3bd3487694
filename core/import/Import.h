#pragma once

#include "core/import/ImportLog.h"
#include "core/import/Input.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

/// Our reading of an Input, which the user may correct by reading it again with other options.
struct ImportPlan
{
    InputPtr input; ///< Keeps alive the grids that the log point into.
    ImportLog log;
    std::vector<SourcePtr> sources; ///< Empty where there is a problem.
    std::optional<Error> problem;   ///< Names the file.
};

[[nodiscard]] ImportPlan planImport(const InputPtr& input, const ImportOptions& options,
                                    Progress progress = {});

/// Loads and reads one file, for callers that have no use for the log.
Result<std::vector<SourcePtr>> importFile(const QString& path, const ImportOptions& options = {},
                                          Progress progress = {});

} // namespace tickmark::importing

namespace tickmark {
using importing::importFile;
using importing::ImportOptions;
} // namespace tickmark
