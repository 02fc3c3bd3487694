#pragma once

#include "core/statements/Dataset.h"
#include "core/support/Result.h"

namespace tickmark {

/// Fails where an export to `path` could not be written, or would replace any project or a file that `data`
/// was imported from. An empty path passes. It may read the file, so call it on a worker.
Result<void> checkExport(const QString& path, const Dataset& data);

} // namespace tickmark
