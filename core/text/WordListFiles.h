#pragma once

#include "core/statements/Source.h"
#include "core/support/Result.h"

namespace tickmark {

struct LoadedWordLists
{
    Source source;
    QStringList notes; ///< What was taken, and what was passed over.
};

/// Reads a dictionary in LIWC's .dic format, or a table with a Word column and a column for each category,
/// as Loughran and McDonald's master dictionary is. Where `listId` is given, the file is instead a plain list
/// of words for that list.
Result<LoadedWordLists> readWordListFile(const QString& path, const QString& listId = {});

} // namespace tickmark
