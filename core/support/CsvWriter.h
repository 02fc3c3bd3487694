#pragma once

#include <QByteArray>
#include <QStringList>

namespace tickmark {

/// Builds UTF-8 CSV, a field at a time.
class CsvWriter
{
public:
    explicit CsvWriter(const QStringList& header);

    /// Text that a spreadsheet would run as a formula gets a leading apostrophe.
    CsvWriter& operator<<(const QString& text);
    /// Exact; a missing figure is an empty field.
    CsvWriter& operator<<(double value);
    void endRow();

    /// What was written since the last call.
    [[nodiscard]] QByteArray take();
    [[nodiscard]] qsizetype size() const { return m_bytes.size(); }

private:
    QByteArray m_bytes;
};

/// `text`, with a leading apostrophe where a spreadsheet would otherwise run it as a formula.
[[nodiscard]] QString inertInSpreadsheets(const QString& text);

} // namespace tickmark
