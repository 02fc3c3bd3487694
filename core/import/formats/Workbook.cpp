#include "core/import/formats/Workbook.h"

#include "core/import/Limits.h"
#include "core/import/words/Vocabulary.h"
#include "core/support/Text.h"

#include <QDate>
#include <QRegularExpression>

#include <map>
#include <ranges>

namespace tickmark::importing {

void Workbook::noteHidden(const QString& sheet)
{
    log.warn(tr("A hidden sheet was not read."), sheet);
}

void Workbook::noteHiddenColumn(int column)
{
    log.warn(tr("A hidden column was not read."), describe({&sheets.back(), -1, column}));
}

void Workbook::noteUncalculated(int row, int column)
{
    uncalculated.try_emplace(sheets.size() - 1, sheets.back().cellName(row, column));
}

Result<void> Workbook::dropUncalculated()
{
    const QString remedy = tr("Open the workbook in a spreadsheet, recalculate it and save it again.");
    for (const auto& [sheet, cell] : uncalculated | std::views::reverse) {
        if (sheets.size() == 1)
            return Error{cell, tr("The formula was saved without its result."), remedy};
        log.warn(
            tr("A sheet was not read, since its formulas were saved without their results. %1").arg(remedy),
            sheets[sheet].name());
        sheets.erase(sheets.begin() + qsizetype(sheet));
    }
    return {};
}

Result<void> Workbook::checkSize()
{
    cells += qint64(sheets.back().rowCount()) * sheets.back().columnCount();
    return cells > limits::cells ? tooManyCells({}) : Result<void>();
}

CellStyle CellStyle::of(int formatId, const QString& code)
{
    if (code.isEmpty()) {
        const auto isIn = [&](int first, int last) { return formatId >= first && formatId <= last; };
        // ECMA-376 18.8.30. From 27 on, they are Chinese, Japanese, Korean and Thai formats.
        return {.isDate = isIn(14, 17) || formatId == 22 || isIn(27, 31) || isIn(34, 36) || isIn(50, 58) ||
                          isIn(71, 74) || formatId == 77 || formatId == 81,
                .isPercent = isIn(9, 10) || isIn(67, 68)};
    }
    static const QRegularExpression literals = caseless(R"("[^"]*"|\[[^\]]*\]|[\\_*].|General)");
    static const QRegularExpression thousands(R"([0#](,+)(?![0#,?]))");
    // Ten thousands are shown by printing a point among the digits, as 0"."0000 does.
    static const QRegularExpression printedPoint(R"re(^[^;.]*[0#](?:\\\.|"\.")([0#]+)(?![0#]|\\\.|"\."))re");
    static const QRegularExpression unit = caseless(R"(,[_ "\\]*[kmb]|[万亿])");
    const QString bare = code.left(255).remove(literals).section(';', 0, 0).toLower();
    const auto shift =
        int(3 * thousands.match(bare).capturedLength(1) + printedPoint.match(code).capturedLength(1));
    const bool isCode = shift == 0 && bare.size() > 1 && bare.count('0') == bare.size();
    return {.isDate = (bare.contains('y') || bare.contains('d')) && !bare.contains('#'),
            .isPercent = bare.contains('%'),
            .shift = shift,
            .showsUnit = code.contains(unit),
            .digits = isCode ? int(bare.size()) : 0};
}

Result<void> setNumber(Workbook& workbook, int row, int column, double value, CellStyle style, bool is1904)
{
    const bool isDate = style.isDate && value >= 1 && value < 2'900'000;
    QByteArray text;
    if (isDate)
        text = (is1904 ? QDate(1904, 1, 1) : QDate(1899, 12, 30))
                   .addDays(qint64(value))
                   .toString(Qt::ISODate)
                   .toLatin1();
    else if (style.isPercent)
        text = QByteArray::number(value * 100, 'g', 15) + '%';
    else
        text = exactNumber(value / std::pow(10.0, style.shift));
    if (style.digits > 0 && value >= 0)
        text = text.rightJustified(style.digits, '0');
    static const std::map<int, QByteArray> units{{3, "k"}, {4, "万"}, {6, "m"}, {8, "亿"}, {9, "bn"}};
    if (style.showsUnit && units.contains(style.shift)) {
        text += units.at(style.shift);
    } else if (style.shift > 0) {
        workbook.log.warn(
            tr("A sheet shows its numbers divided by %1. They are read as shown, so check the unit.")
                .arg(formatNumber(std::pow(10.0, style.shift))),
            workbook.sheets.back().name());
    }
    return workbook.sheets.back().set(row, column, {{text.constData(), size_t(text.size())}, !isDate});
}

} // namespace tickmark::importing
