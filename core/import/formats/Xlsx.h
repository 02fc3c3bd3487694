#pragma once

#include "core/import/formats/Workbook.h"
#include "core/import/formats/Zip.h"

namespace tickmark::importing {

[[nodiscard]] bool isXlsx(const Zip& zip);

/// Formulas are never run: each gives the result that was saved with it.
Result<Workbook> readXlsx(const Zip& zip, Progress progress);

} // namespace tickmark::importing
