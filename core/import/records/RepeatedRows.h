#pragma once

#include "core/import/records/TableRows.h"

namespace tickmark::importing {

/// The indexes of the records, with those of one company and period next to each other.
[[nodiscard]] std::vector<size_t> orderByPeriod(const Records& records);
[[nodiscard]] bool isSamePeriod(const Record& first, const Record& second);

/// Leaves out each row whose figures another row for the same company and period has too.
void dropRepeatedRows(const RecordTable& table, Records& records, ImportLog& log);

} // namespace tickmark::importing
