#pragma once

#include "core/report/Document.h"
#include "core/support/Result.h"

// A table as it leaves the window. A cell that shows a figure in the user's locale leaves as that number, to
// the digits shown. Any other stays text, and is never run as a formula.

namespace tickmark {

/// Lines of fields separated by tabs, for the clipboard.
[[nodiscard]] QString tableText(const Table& table);
/// UTF-8, with commas and decimal points. A percentage is a fraction, and a dash is an empty field.
[[nodiscard]] QByteArray tableCsv(const Table& table);
Result<QByteArray> tableWorkbook(const Table& table);

} // namespace tickmark
