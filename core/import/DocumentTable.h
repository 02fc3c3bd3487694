#pragma once

#include "core/import/ImportLog.h"
#include "core/statements/Source.h"
#include "core/statements/TextDocument.h"
#include "core/support/Progress.h"

namespace tickmark::importing {

/// Names a sheet that was made of JSON records. Its header row is not in the file.
inline constexpr QStringView recordSheetName = u"[records]";

/// Whether a sheet has a document in each row. One that sets text beside labels or figures of company-years
/// is an ordinary table.
[[nodiscard]] bool holdsDocuments(const Grid& grid, const ImportOptions& options);

/// Whether a header, or a JSON field, names a document's text.
[[nodiscard]] bool namesText(const QString& header);

/// The header of the column that says when each fraud became public, or nothing.
[[nodiscard]] QString disclosureHeader(const Grid& grid, const ImportOptions& options);

Result<Source> readDocumentTable(const Grid& grid, const ImportOptions& options, ImportLog& log,
                                 Progress progress);

/// The source of these documents. Item 7 is cut out of each whole 10-K, and stubs are marked and reported.
Result<Source> sourceOfDocuments(SourceTexts texts, ImportLog& log, Progress progress);

} // namespace tickmark::importing
