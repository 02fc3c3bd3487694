#pragma once

#include "core/project/Database.h"

namespace tickmark {

/// Turns a project of the format before `format` into one of that format: first by the SQL under
/// resources/schema/FORMAT, and then by any step that SQL cannot express.
Result<void> migrateTo(int format, Database& database);

} // namespace tickmark
