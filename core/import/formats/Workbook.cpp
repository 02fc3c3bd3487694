#include "core/import/formats/Workbook.h"

#include "core/import/Captions.h"
#include "core/import/Limits.h"
#include "core/support/Text.h"

#include <QDate>
#include <QRegularExpression>

#include <map>

namespace tickmark::importing {

void Workbook::noteHidden(const QString& sheet)
{
    warnings.append(tr("The sheet \"%1\" is hidden, and was not read.").arg(sheet));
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
    static const QRegularExpression unit = caseless(R"(,_? ?["\\]? ?[kmb]|[万亿])");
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
        const QString warning =
            tr("\"%1\" shows its numbers divided by %2. They are read as shown, so check the unit.")
                .arg(workbook.sheets.back().name(), formatNumber(std::pow(10.0, style.shift)));
        if (!workbook.warnings.contains(warning))
            workbook.warnings.append(warning);
    }
    return workbook.sheets.back().set(row, column, {{text.constData(), size_t(text.size())}, !isDate});
}

} // namespace tickmark::importing
