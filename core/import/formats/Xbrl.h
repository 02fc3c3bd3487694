#pragma once

#include "core/import/formats/Facts.h"
#include "core/support/Progress.h"

#include <span>
#include <string_view>

namespace tickmark::importing {

[[nodiscard]] bool isXbrl(std::string_view text);
/// Whether a text that is XBRL is a page with tagged figures, and not an instance.
[[nodiscard]] bool isInlineXbrl(const QByteArray& text);

/// Reads an XBRL instance, or the inline XBRL documents that together make one report. The text is UTF-8.
Result<FactSet> readXbrl(std::span<const QByteArray> documents, Progress progress);

} // namespace tickmark::importing
