#include "ui/pdf/Measuring.h"

#include <QFontMetricsF>
#include <QTextLayout>

namespace tickmark {

QStringList wrap(const QString& text, const QFont& font, double width)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(QString(text).replace('\n', QChar::LineSeparator), font);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width + 0.5);
        lines << text.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

std::vector<TableSlice> sliceTable(const Table& table, double room)
{
    const QFont font = paperFont(tableSize, QFont::Medium);
    const QFontMetricsF metrics(font);
    std::vector<double> natural; // with nothing wrapped
    std::vector<double> narrow;  // with a long title on two lines
    const auto cover = [&](size_t column, const QString& text, bool isTitle) {
        for (std::vector<double>* widths : {&natural, &narrow})
            widths->resize(std::max(widths->size(), column + 1));
        double width = std::min(room, metrics.size(0, text).width());
        natural[column] = std::max(natural[column], width + 2 * cellPadding + 1);
        if (isTitle && width > 80 && text.contains(' '))
            width = metrics.size(0, wrap(text, font, 0.75 * width).join('\n')).width();
        narrow[column] = std::max(narrow[column], width + 2 * cellPadding + 1);
    };
    for (size_t column = 0; const QString& title : table.header)
        cover(column++, title, true);
    for (const auto& row : table.rows) {
        for (size_t column = 0; column < row.size(); ++column)
            cover(column, row[column].text, false);
    }
    const auto least = [&](int column) {
        return std::min(narrow[column], (table.holdsFigures(column) ? 0.5 : 0.2) * room);
    };

    std::vector<TableSlice> slices;
    for (int next = 1; slices.empty() ? !natural.empty() : next < int(natural.size());) {
        TableSlice slice{{0}, {least(0)}};
        double spare = room - least(0);
        for (; next < int(natural.size()) && least(next) <= spare; spare -= least(next++)) {
            slice.columns.push_back(next);
            slice.widths.push_back(least(next));
        }
        double wanted = 0;
        for (const int column : slice.columns)
            wanted += natural[column] - least(column);
        for (size_t place = 0; place < slice.columns.size(); ++place) {
            const double want = natural[slice.columns[place]] - slice.widths[place];
            // Figures spread out, while words stay close together.
            double share = 1 / double(slice.columns.size());
            if (!table.holdsFigures(slice.columns.back()))
                share = place + 1 == slice.columns.size() ? 0.85 : 0.15 / double(slice.columns.size() - 1);
            slice.widths[place] += wanted > spare ? spare * want / wanted : want + share * (spare - wanted);
        }
        slices.push_back(std::move(slice));
    }
    return slices;
}

std::vector<Cell> headerRow(const Table& table)
{
    std::vector<Cell> header;
    for (const QString& title : table.header)
        header.push_back({title, Tone::Muted, true});
    return header;
}

bool isGroupHeading(const std::vector<Cell>& row)
{
    return row.size() > 1 && row.front().isStrong &&
           std::all_of(row.begin() + 1, row.end(), [](const Cell& cell) { return cell.text.isEmpty(); });
}

TextStyle cellStyle(const Cell& cell, bool isFigure)
{
    return {paperFont(tableSize, cell.isStrong ? QFont::Medium : QFont::Normal),
            Theme::light().ink(cell.tone == Tone::Muted ? Tone::Muted : Tone::Plain),
            isFigure ? Qt::AlignRight : Qt::AlignLeft};
}

QStringList cellLines(const std::vector<Cell>& row, const TableSlice& slice, size_t place)
{
    const size_t column = slice.columns[place];
    if (column >= row.size())
        return {};
    return wrap(row[column].text, cellStyle(row[column], false).font, slice.widths[place] - 2 * cellPadding);
}

double rowHeight(const std::vector<Cell>& row, const TableSlice& slice)
{
    qsizetype lines = 1;
    for (size_t place = 0; place < slice.columns.size(); ++place)
        lines = std::max(lines, cellLines(row, slice, place).size());
    return double(lines) * cellStyle({}, false).leading() + cellPadding;
}

} // namespace tickmark
