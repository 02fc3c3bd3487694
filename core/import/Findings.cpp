#include "core/import/Findings.h"

#include "core/statements/Source.h"
#include "core/support/Text.h"

namespace tickmark::importing {

void Findings::skip(Spot spot, const QString& reason)
{
    if (++skipCount <= 1000)
        skips.push_back({describe(spot), reason, spot});
}

Error Findings::ask(Question topic, Error error)
{
    question = topic;
    return error;
}

Result<NumberFormat> Findings::settleNumberFormat(const FormatEvidence& evidence,
                                                  const ImportOptions& options, bool isCommaSeparated)
{
    const auto textAt = [](Spot cell) { return cell.grid->textAt(cell.row, cell.column); };
    const QString remedy = tr("Say whether the decimal mark is a point or a comma (--decimal point|comma).");
    if (evidence.credit.grid && !evidence.debit.grid)
        return Error{
            describe(evidence.credit),
            tr("\"%1\" is ambiguous: it may be a credit or in crores, and no figure is marked as a debit.")
                .arg(textAt(evidence.credit)),
            tr("Mark the debits with DR, or take the letters out and state the unit in the title.")};
    if (options.numberFormat) {
        numberFormat = options.numberFormat;
    } else if (evidence.point.grid && evidence.comma.grid) {
        return ask(Question::NumberFormat,
                   {describe(evidence.comma),
                    tr("\"%1\" has a decimal comma, but \"%2\" in %3 has a decimal point.")
                        .arg(textAt(evidence.comma), textAt(evidence.point), describe(evidence.point)),
                    tr("Write all the numbers in one format.")});
    } else if (evidence.comma.grid) {
        numberFormat = NumberFormat::DecimalComma;
    } else if (evidence.point.grid || (evidence.ambiguous.grid && isCommaSeparated)) {
        numberFormat = NumberFormat::DecimalPoint;
    } else if (evidence.ambiguous.grid) {
        return ask(Question::NumberFormat,
                   {describe(evidence.ambiguous),
                    tr("\"%1\" is ambiguous: its mark may set off thousands or decimals, and no other number "
                       "settles it.")
                        .arg(textAt(evidence.ambiguous)),
                    remedy});
    }
    return numberFormat.value_or(NumberFormat::DecimalPoint);
}

Result<void> Findings::settleCompany(const QString& stated, const QString& fileName,
                                     const ImportOptions& options)
{
    company = options.company.isEmpty() ? stated : options.company;
    if (!companyKey(stated).contains(companyKey(company)) &&
        !companyKey(company).contains(companyKey(stated)))
        warnings.append(tr("The file names \"%1\", and is imported as \"%2\".").arg(stated, company));
    if (!company.isEmpty())
        return {};
    if (!options.mayNameAfterFile)
        return ask(Question::Company, {{},
                                       tr("The file does not say whose figures these are."),
                                       tr("Name the company (--company NAME).")});
    company = fileName;
    warnings.append(
        tr("The file names no company, so it is called \"%1\" unless you name it (--company).").arg(company));
    return {};
}

Result<std::vector<Period>> Findings::readPeriods(const QStringList& texts, const ImportOptions& options)
{
    const std::optional<DateOrder> order = options.dateOrder ? options.dateOrder : evidentDateOrder(texts);
    std::vector<Period> read;
    for (const QString& text : texts) {
        Period& period = read.emplace_back(readPeriodCell(text));
        if (period.otherEnd.isValid() && !order)
            return ask(Question::DateOrder,
                       {{},
                        tr("The date in \"%1\" is ambiguous: the day or the month may come first.").arg(text),
                        tr("Say which (--dates day-first|month-first).")});
        period.settle(order.value_or(DateOrder::DayFirst));
    }
    return read;
}

QString describe(Spot spot)
{
    if (!spot.grid)
        return {};
    if (spot.row >= 0 && spot.column >= 0)
        return spot.grid->cellName(spot.row, spot.column);
    QStringList parts{spot.grid->name(), spot.row >= 0      ? tr("row %1").arg(spot.row + 1)
                                         : spot.column >= 0 ? tr("column %1").arg(columnLetters(spot.column))
                                                            : QString()};
    parts.removeAll(QString());
    return parts.join(", ");
}

Error notANumber(Spot cell, const QString& caption)
{
    return {describe(cell),
            tr("\"%1\" is not a number, and \"%2\" should be one.")
                .arg(cell.grid->textAt(cell.row, cell.column).left(60), caption),
            tr("Correct or empty the cell, or leave the figures out (--role \"%1=ignore\").").arg(caption)};
}

} // namespace tickmark::importing
