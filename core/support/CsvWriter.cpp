#include "core/support/CsvWriter.h"

#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {

CsvWriter::CsvWriter(const QStringList& header)
{
    for (const QString& name : header)
        *this << name;
    endRow();
}

CsvWriter& CsvWriter::operator<<(const QString& text)
{
    QByteArray field = inertInSpreadsheets(text).toUtf8();
    if (std::ranges::any_of(field, [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; }))
        field = '"' + field.replace('"', "\"\"") + '"';
    m_bytes.append(field).append(',');
    return *this;
}

CsvWriter& CsvWriter::operator<<(double value)
{
    m_bytes.append(exactNumber(value)).append(',');
    return *this;
}

void CsvWriter::endRow()
{
    m_bytes.back() = '\n';
}

QByteArray CsvWriter::take()
{
    return std::exchange(m_bytes, {});
}

QString inertInSpreadsheets(const QString& text)
{
    return !text.isEmpty() && QStringView(u"=+-@\t\r").contains(text.front()) ? '\'' + text : text;
}

} // namespace tickmark
