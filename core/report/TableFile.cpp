#include "core/report/TableFile.h"

#include "core/report/Spreadsheet.h"
#include "core/support/CsvWriter.h"
#include "core/support/Text.h"

#include <QLocale>

#include <algorithm>

namespace tickmark {
namespace {

/// A figure is only what formatNumber() would write, so a code such as 000659 keeps its zeros.
SheetEntry entryOf(const QString& text)
{
    constexpr int exactDigits = 15;
    const QLocale locale;
    QString figure = text;
    const auto takePrefix = [&](const QString& prefix) {
        const bool hasIt = figure.startsWith(prefix);
        figure.remove(0, hasIt ? prefix.size() : 0);
        return hasIt;
    };
    const bool isStarred = takePrefix("* ");
    takePrefix(locale.positiveSign());
    const bool isPercent = figure.endsWith(locale.percent());
    figure.chop(isPercent ? locale.percent().size() : 0);

    const QString plain = QString(figure).remove(locale.groupSeparator());
    bool isNumber = false;
    const double value = locale.toDouble(plain, &isNumber);
    if (!isNumber || !std::isfinite(value) ||
        std::ranges::count_if(plain, [](QChar c) { return c.isDigit(); }) > exactDigits)
        return {text};
    const int decimals = int(plain.section(locale.decimalPoint(), 1).size());
    QString written = formatNumber(value, decimals);
    if (figure != written && figure != written.remove(locale.groupSeparator()))
        return {text};
    return {.text = text,
            .value = isPercent ? QByteArray::number(value / 100, 'g', exactDigits).toDouble() : value,
            .format = QByteArray(isStarred ? "\"* \"" : "") + (figure == plain ? "0" : "#,##0") +
                      (decimals > 0 ? '.' + QByteArray(decimals, '0') : "") + (isPercent ? "%" : "")};
}

QString clipboardField(const QString& text)
{
    if (!isMissing(entryOf(text).value))
        return text;
    QString field = inertInSpreadsheets(text.simplified());
    // A spreadsheet would drop the quotes, and run what they held.
    return field.startsWith('"') ? '"' + field.replace('"', "\"\"") + '"' : field;
}

} // namespace

QString tableText(const Table& table)
{
    QString text;
    const auto addLine = [&](const auto& cells, auto textOf) {
        QStringList fields;
        for (const auto& cell : cells)
            fields << clipboardField(std::invoke(textOf, cell));
        if (!fields.isEmpty())
            text += fields.join('\t') + '\n';
    };
    addLine(table.header, std::identity());
    for (const std::vector<Cell>& cells : table.rows)
        addLine(cells, &Cell::text);
    return text;
}

QByteArray tableCsv(const Table& table)
{
    CsvWriter csv(table.header.isEmpty() ? QStringList{tr("Name"), tr("Value")} : table.header);
    const QString dash = formatNumber(missing);
    for (const std::vector<Cell>& cells : table.rows) {
        for (const Cell& cell : cells) {
            if (const double value = entryOf(cell.text).value; !isMissing(value) || cell.text == dash)
                csv << value;
            else
                csv << cell.text;
        }
        csv.endRow();
    }
    return "\xEF\xBB\xBF" + csv.take(); // without the mark, Excel does not read it as UTF-8
}

Result<QByteArray> tableWorkbook(const Table& table)
{
    constexpr int mostRows = 1'048'575;
    constexpr int mostColumns = 16'384;
    if (table.rows.size() > mostRows || table.header.size() > mostColumns)
        return Error{.problem = tr("The table is larger than a worksheet."), .remedy = tr("Save it as CSV.")};
    Worksheet sheet{.name = tr("Table"), .frozenRows = table.header.isEmpty() ? 0 : 1};
    const auto add = [&](SheetEntry entry) {
        const size_t column = sheet.rows.back().size();
        if (entry.format.isEmpty() && table.holdsFigures(qsizetype(column)))
            entry.format = wordsAtRight;
        sheet.widths.resize(std::max(sheet.widths.size(), column + 1), 10);
        sheet.widths[column] =
            std::clamp(1.1 * double(entry.text.toUtf8().size()) + 3, sheet.widths[column], 70.0);
        sheet.rows.back().push_back(std::move(entry));
    };
    sheet.rows.resize(sheet.frozenRows);
    for (const QString& title : table.header)
        add({.text = title, .look = SheetEntry::Look::Header});
    for (const std::vector<Cell>& cells : table.rows) {
        sheet.rows.emplace_back();
        for (const Cell& cell : cells)
            add(entryOf(cell.text));
    }
    return spreadsheetBytes({std::move(sheet)});
}

} // namespace tickmark
