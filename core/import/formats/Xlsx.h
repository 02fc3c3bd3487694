#pragma once

#include "core/import/formats/Workbook.h"
#include "core/import/formats/Zip.h"

namespace tickmark::importing {

/// Whether the archive is one document, of Office Open XML or OpenDocument, and no set of files.
[[nodiscard]] bool isOfficeDocument(const Zip& zip);

/// Refuses any other office document. Formulas are never run: each gives the result that was saved with it.
Result<Workbook> readXlsx(const Zip& zip, Progress progress);

} // namespace tickmark::importing
