#pragma once

#include "core/project/Database.h"
#include "core/statements/Source.h"

namespace tickmark {

/// Dates as blobs hold them: Julian days, and 0 for none.
[[nodiscard]] qint32 dayNumber(QDate date);
[[nodiscard]] QDate dateOf(qint32 day);

/// The documents and word lists of the source stored at `position`.
Result<void> writeTexts(Database& database, int position, const Source& source);
Result<void> readTexts(Database& database, qint64 position, Source& source);

} // namespace tickmark
