#pragma once

#include "core/project/Database.h"
#include "core/statements/Dataset.h"

namespace tickmark {

/// Reads and checks the sources and corrections, and merges them.
Result<DatasetPtr> readDataset(Database& database);

/// Makes a file that holds `before` hold `after`, writing only what differs. Fails where another program has
/// changed the data since `before` was read.
Result<void> writeDataset(Database& database, const Dataset& before, const Dataset& after);

} // namespace tickmark
