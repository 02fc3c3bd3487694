#pragma once

#include "core/project/Database.h"

namespace tickmark {

// SQLite does not notice a changed bit inside a value, so each table has a checksum: the sum of its rows'
// hashes. A write adds and takes away only the rows that it touches. It therefore costs no more than the
// change, and can never put a fresh seal on damage elsewhere in the table.

/// Fails, naming the table, where a row has been altered or lost, or where an index no longer finds it.
Result<void> verifyChecksums(Database& database);
/// Takes the tables as they stand to be right. Only for the end of a migration.
Result<void> resetChecksums(Database& database);
/// Calls `work`, and brings the checksums into line with what it wrote. Call it inside a transaction.
Result<void> keepingChecksums(Database& database, const std::function<Result<void>()>& work);

} // namespace tickmark
