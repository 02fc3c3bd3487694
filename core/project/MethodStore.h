#pragma once

#include "core/methods/Method.h"
#include "core/project/Database.h"

namespace tickmark {

using MethodPtr = std::shared_ptr<const Method>;

/// The user's own methods, in order of id. One that only a newer release can read is left out, and kept.
Result<std::vector<MethodPtr>> readMethods(Database& database);

/// Stores the method under `id`; null removes it.
Result<void> writeMethod(Database& database, const QString& id, const MethodPtr& method);

} // namespace tickmark
