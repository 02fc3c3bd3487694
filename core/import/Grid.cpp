#include "core/import/Grid.h"

#include "core/import/Limits.h"
#include "core/support/Text.h"

namespace tickmark::importing {

int Grid::filledCount(int row) const
{
    int count = 0;
    for (int column = 0; column < widthOf(row); ++column)
        count += !at(row, column).isEmpty();
    return count;
}

QString Grid::cellName(int row, int column) const
{
    return (m_name.isEmpty() ? tr("cell") + ' ' : m_name + '!') + columnLetters(column) +
           QString::number(row + 1);
}

Result<void> Grid::set(int row, int column, GridCell cell)
{
    cell.text = trimmed(cell.text);
    if (cell.isEmpty())
        return {};
    if (row < 0 || column < 0 || row < rowCount() - 1 || (row == rowCount() - 1 && column < widthOf(row)))
        return Error{m_name, tr("The cells are out of order, so the file is damaged."),
                     tr("Open it in a spreadsheet and save it again.")};
    m_columnCount = std::max(m_columnCount, column + 1);
    if (column >= limits::columns || (qint64(row) + 1) * m_columnCount > limits::cells ||
        m_text.size() + cell.text.size() >= numberBit)
        return tooManyCells(m_name);
    if (row >= rowCount())
        m_rowStarts.resize(size_t(row) + 2, m_rowStarts.back());
    for (int blank = widthOf(row); blank < column; ++blank)
        m_ends.push_back(quint32(m_text.size()));
    m_text.append(cell.text);
    m_ends.push_back(quint32(m_text.size()) | (cell.isNumber ? numberBit : 0));
    m_rowStarts.back() = quint32(m_ends.size() - 1);
    return {};
}

Error tooManyCells(const QString& sheet)
{
    return {sheet,
            tr("The table is over the limit of %1 columns or %2 cells.")
                .arg(formatNumber(limits::columns), formatNumber(limits::cells)),
            tr("Delete what is not needed, or split the file.")};
}

QString columnLetters(int column)
{
    QString letters;
    for (; column >= 0; column = column / 26 - 1)
        letters.prepend(QChar('A' + column % 26));
    return letters;
}

std::string_view trimmed(std::string_view text)
{
    const auto isPlain = [](char byte) { return byte > ' ' && byte < 0x7f; };
    while (!text.empty() && !(isPlain(text.front()) && isPlain(text.back()))) {
        const size_t before = text.size();
        for (const std::string_view space :
             {" ", "\t", "\r", "\n", "\u00a0", "\u202f", "\u2009", "\u200b", "\u3000", "\ufeff"}) {
            if (text.starts_with(space))
                text.remove_prefix(space.size());
            if (text.ends_with(space))
                text.remove_suffix(space.size());
        }
        if (text.size() == before)
            break;
    }
    return text;
}

} // namespace tickmark::importing
