#pragma once

#include "core/import/formats/Workbook.h"
#include "core/support/Progress.h"

namespace tickmark::importing {

/// Whether the bytes begin as the container of .xls files does.
[[nodiscard]] bool isCompoundFile(const QByteArray& bytes);

/// Reads a workbook of Excel 97 to 2003 (BIFF8). A formula gives the result that was saved with it; FreeXL is
/// not used because it reads every formula cell, and so most totals, as blank.
Result<Workbook> readXls(const QByteArray& bytes, Progress progress);

} // namespace tickmark::importing
