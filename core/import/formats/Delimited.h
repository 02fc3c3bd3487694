#pragma once

#include "core/import/Grid.h"
#include "core/support/Progress.h"

#include <deque>

namespace tickmark::importing {

/// Splits UTF-8 text into records, with any line end. The text must outlive it.
class RecordReader
{
public:
    /// A `quote` of 0 means that the format has no quoting.
    RecordReader(std::string_view text, char separator, char quote = '"');

    /// Moves to the next record; false at the end, or at a quote that is never closed.
    bool next();
    /// Valid until the next call of next().
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return m_fields; }
    [[nodiscard]] bool hasOpenQuote() const { return m_hasOpenQuote; }

private:
    std::string_view readField();
    std::string_view readBare();

    std::string_view m_text;
    size_t m_position = 0;
    char m_separator;
    char m_quote;
    bool m_hasOpenQuote = false;
    std::vector<std::string_view> m_fields;
    std::deque<std::string> m_unescaped;
};

/// The comma, semicolon, tab or bar that splits the first lines most evenly.
[[nodiscard]] char detectSeparator(std::string_view text);

Result<Grid> readDelimited(std::string_view text, char separator, Progress progress = {});

} // namespace tickmark::importing
