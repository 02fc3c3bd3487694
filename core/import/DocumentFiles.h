#pragma once

#include "core/import/ImportLog.h"
#include "core/import/Input.h"
#include "core/statements/Source.h"

// Files of documents that are not tables: JSON records, HTML and plain text.
namespace tickmark::importing {

/// Gives the input a sheet, for JSON or JSON Lines whose records have a text; or its prose, for HTML and for
/// a text file of sentences. False, with the input untouched, for anything else.
Result<bool> loadDocuments(Input& input, const QString& fileName, const QByteArray& utf8, Progress progress);

/// Item 7 of a page that is a whole Form 10-K, or nothing.
[[nodiscard]] QString discussionIn(const QByteArray& html);

/// One filing. Its company and period are the user's, or else its cover's, or else its file name's.
Result<Source> readProse(const Input& input, const ImportOptions& options, ImportLog& log, Progress progress);

} // namespace tickmark::importing
