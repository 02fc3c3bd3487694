#pragma once

#include "core/import/words/Periods.h"

// What the text of an annual report says of itself.
namespace tickmark::importing {

/// Item 7 of a whole Form 10-K. Empty where the text is not a whole 10-K, or has no such item.
[[nodiscard]] QString itemSevenOf(const QString& text);

/// Whether the text has the numbered items of a Form 10-K.
[[nodiscard]] bool isWholeReport(const QString& text);

/// Whether a filing is a few lines that send the reader to another document.
[[nodiscard]] bool refersElsewhere(const QString& text);

struct Cover
{
    QString company;
    Period period;
};

/// From EDGAR's header or a 10-K's cover page. What neither states is left empty.
[[nodiscard]] Cover readCover(const QString& text);

} // namespace tickmark::importing
