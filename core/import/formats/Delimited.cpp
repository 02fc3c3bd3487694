#include "core/import/formats/Delimited.h"

#include "core/support/Text.h"

#include <map>

namespace tickmark::importing {

RecordReader::RecordReader(std::string_view text, char separator, char quote)
    : m_text(text), m_separator(separator), m_quote(quote)
{
}

bool RecordReader::next()
{
    m_fields.clear();
    m_unescaped.clear();
    if (m_position >= m_text.size())
        return false;
    do {
        m_fields.push_back(readField());
    } while (m_position < m_text.size() && m_text[m_position++] == m_separator);
    if (m_position < m_text.size() && m_text[m_position - 1] == '\r' && m_text[m_position] == '\n')
        ++m_position;
    return !m_hasOpenQuote;
}

std::string_view RecordReader::readBare()
{
    const size_t begin = m_position;
    size_t end = begin;
    while (end < m_text.size() && m_text[end] != m_separator && m_text[end] != '\n' && m_text[end] != '\r')
        ++end;
    m_position = end;
    return m_text.substr(begin, end - begin);
}

std::string_view RecordReader::readField()
{
    size_t open = m_position;
    // Spreadsheets are told to keep leading zeros by ="000659".
    while (open < m_text.size() && (m_text[open] == ' ' || m_text[open] == '='))
        ++open;
    if (!m_quote || open >= m_text.size() || m_text[open] != m_quote)
        return readBare();

    std::string& field = m_unescaped.emplace_back();
    for (m_position = open + 1;; ++m_position) {
        const size_t close = m_text.find(m_quote, m_position);
        if (close == std::string_view::npos) {
            m_hasOpenQuote = true;
            m_position = m_text.size();
            return {};
        }
        field.append(m_text.substr(m_position, close - m_position));
        m_position = close + 1;
        if (m_position >= m_text.size() || m_text[m_position] != m_quote)
            return field.append(readBare());
        field.push_back(m_quote);
    }
}

char detectSeparator(std::string_view text)
{
    char best = ',';
    double bestScore = 0;
    // Commas also occur inside numbers and captions, so the others win a near tie.
    for (const char separator : {'\t', ';', '|', ','}) {
        RecordReader reader(text.substr(0, 1 << 18), separator);
        std::map<size_t, int> linesByWidth;
        int splitLines = 0;
        for (int line = 0; line < 200 && reader.next(); ++line) {
            splitLines += reader.fields().size() > 1;
            linesByWidth[reader.fields().size()] += reader.fields().size() > 1;
        }
        int evenLines = 0;
        for (const auto& [width, lines] : linesByWidth)
            evenLines = std::max(evenLines, lines);
        if (const double score = (evenLines + splitLines) * (separator == ',' ? 0.8 : 1); score > bestScore) {
            bestScore = score;
            best = separator;
        }
    }
    return best;
}

Result<Grid> readDelimited(std::string_view text, char separator, Progress progress)
{
    Grid grid;
    grid.reserve(text.size());
    RecordReader reader(text, separator);
    int row = 0;
    for (; reader.next(); ++row) {
        TRY(progress.check());
        for (int column = 0; const std::string_view field : reader.fields())
            TRY(grid.set(row, column++, {field}));
    }
    if (reader.hasOpenQuote())
        return Error{tr("row %1").arg(row + 1), tr("A quotation mark opens here and is never closed."),
                     tr("Close or remove it. If the file was cut short, export it again.")};
    return grid;
}

} // namespace tickmark::importing
