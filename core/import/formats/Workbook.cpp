#include "core/import/formats/Workbook.h"

#include "core/import/Limits.h"
#include "core/support/Text.h"

#include <QDate>
#include <QRegularExpression>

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
        return {.isDate = isIn(14, 17) || formatId == 22 || isIn(27, 31) || formatId == 36 || isIn(50, 58),
                .isPercent = isIn(9, 10)};
    }
    static const QRegularExpression literals(R"("[^"]*"|\[[^\]]*\]|[\\_*].|General)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression scaling(R"([0#](,+)(?![0#,?]))");
    static const QRegularExpression unit(R"(,_? ?["\\]? ?[kmb])", QRegularExpression::CaseInsensitiveOption);
    const QString bare = code.left(255).remove(literals).section(';', 0, 0).toLower();
    return {.isDate = bare.contains('y') || bare.contains('d'),
            .isPercent = bare.contains('%'),
            .thousands = int(scaling.match(bare).capturedLength(1)),
            .showsUnit = code.contains(unit),
            .digits = bare.size() > 1 && bare.count('0') == bare.size() ? int(bare.size()) : 0};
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
        text = exactNumber(value / std::pow(1000.0, style.thousands));
    if (style.digits > 0 && value >= 0)
        text = text.rightJustified(style.digits, '0');
    if (style.showsUnit && style.thousands > 0 && style.thousands <= 3) {
        text += std::array{"k", "m", "bn"}[style.thousands - 1];
    } else if (style.thousands > 0) {
        const QString warning =
            tr("\"%1\" shows its numbers divided by %2. They are read as shown, so check the unit.")
                .arg(workbook.sheets.back().name(), formatNumber(std::pow(1000.0, style.thousands)));
        if (!workbook.warnings.contains(warning))
            workbook.warnings.append(warning);
    }
    return workbook.sheets.back().set(row, column, {{text.constData(), size_t(text.size())}, !isDate});
}

} // namespace tickmark::importing
