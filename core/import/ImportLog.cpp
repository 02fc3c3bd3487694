#include "core/import/ImportLog.h"

#include "core/statements/Source.h"
#include "core/support/Text.h"

namespace tickmark::importing {

void ImportLog::skip(Spot spot, const QString& reason)
{
    if (++skipCount <= 1000)
        skips.push_back({describe(spot), reason, spot});
}

void ImportLog::warn(const QString& text, const QString& concerning, Setting setting)
{
    auto known = std::ranges::find(warnings, text, &Warning::text);
    if (known == warnings.end())
        known = warnings.insert(known, {.text = text, .setting = setting});
    if (!concerning.isEmpty() && (known->cases.isEmpty() || known->cases.last() != concerning))
        known->cases << concerning;
}

QString Warning::message() const
{
    constexpr int mostCasesNamed = 4;
    QStringList distinct = cases;
    distinct.removeDuplicates();
    if (distinct.isEmpty())
        return text;
    const QString named = distinct.mid(0, mostCasesNamed).join("; ");
    if (distinct.size() <= mostCasesNamed)
        return tr("%1 This concerns %2.").arg(text, named);
    return tr("%1 This concerns %2; and %3 more.")
        .arg(text, named, formatNumber(double(distinct.size() - mostCasesNamed)));
}

Result<NumberFormat> ImportLog::settleNumberFormat(const FormatClues& clues, const ImportOptions& options,
                                                   bool isCommaSeparated)
{
    const auto textAt = [](Spot cell) { return cell.grid->textAt(cell.row, cell.column); };

    if (clues.credit.grid && !clues.debit.grid)
        return Error{
            describe(clues.credit),
            tr("\"%1\" is ambiguous: it may be a credit or in crores, and no figure is marked as a debit.")
                .arg(textAt(clues.credit)),
            tr("Mark the debits with DR, or take the letters out and state the unit in the title.")};
    if (options.numberFormat) {
        numberFormat = options.numberFormat;
    } else if (clues.point.grid && clues.comma.grid) {
        return Error{describe(clues.comma),
                     tr("\"%1\" has a decimal comma, but \"%2\" in %3 has a decimal point.")
                         .arg(textAt(clues.comma), textAt(clues.point), describe(clues.point)),
                     tr("Write all the numbers in one format."), Setting::NumberFormat};
    } else if (clues.comma.grid) {
        numberFormat = NumberFormat::DecimalComma;
    } else if (clues.point.grid || (clues.ambiguous.grid && isCommaSeparated)) {
        numberFormat = NumberFormat::DecimalPoint;
    } else if (clues.ambiguous.grid) {
        return Error{describe(clues.ambiguous),
                     tr("\"%1\" is ambiguous: its mark may set off thousands or decimals, and no other "
                        "number settles it.")
                         .arg(textAt(clues.ambiguous)),
                     tr("Say whether the decimal mark is a point or a comma."), Setting::NumberFormat};
    }
    return numberFormat.value_or(NumberFormat::DecimalPoint);
}

Result<void> ImportLog::settleCompany(const QString& stated, const QString& fileName,
                                      const ImportOptions& options)
{
    company = options.company.isEmpty() ? stated : options.company;
    if (!companyKey(stated).contains(companyKey(company)) &&
        !companyKey(company).contains(companyKey(stated)))
        warn(tr("The file names \"%1\", and is imported as \"%2\".").arg(stated, company));
    if (!company.isEmpty())
        return {};
    if (!options.mayNameAfterFile)
        return Error{{},
                     tr("The file does not say whose figures these are."),
                     tr("Name the company."),
                     Setting::Company};
    company = fileName;
    warn(tr("The file names no company, so it is called \"%1\" unless you name it.").arg(company), {},
         Setting::Company);
    return {};
}

Result<std::vector<Period>> ImportLog::readPeriods(const QStringList& texts, const ImportOptions& options)
{
    const std::optional<DateOrder> order = options.dateOrder ? options.dateOrder : evidentDateOrder(texts);
    std::vector<Period> read;
    for (const QString& text : texts) {
        Period& period = read.emplace_back(readPeriodCell(text));
        if (period.otherEnd.isValid() && !order)
            return Error{
                {},
                tr("The date in \"%1\" is ambiguous: the day or the month may come first.").arg(text),
                tr("Say which."),
                Setting::DateOrder};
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
    QStringList parts{spot.grid->name()};
    if (spot.row >= 0)
        parts << tr("row %1").arg(spot.row + 1);
    else if (spot.column >= 0)
        parts << tr("column %1").arg(columnLetters(spot.column));
    parts.removeAll(QString());
    return parts.join(", ");
}

Error notANumber(Spot cell, const QString& caption)
{
    return {describe(cell),
            tr("\"%1\" is not a number, and \"%2\" should be one.")
                .arg(cell.grid->textAt(cell.row, cell.column).left(60), caption),
            tr("Correct or empty the cell, or choose to ignore the line."), Setting::Role};
}

Roles firstSuggestions(const ImportLog& log)
{
    Roles roles;
    for (const Mapping& mapping : log.mappings) {
        if (!mapping.suggestions.empty())
            roles.emplace(mapping.key, Role::of(mapping.suggestions.front().item));
    }
    return roles;
}

} // namespace tickmark::importing
