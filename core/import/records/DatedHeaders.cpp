#include "core/import/records/DatedHeaders.h"

#include "core/import/meanings/Dictionary.h"
#include "core/import/words/Periods.h"

namespace tickmark::importing {

bool isDatedItem(const QString& header)
{
    const DatedName dated = splitYear(header);
    const CaptionMatch match = dated.year == noYear ? CaptionMatch() : matchCaption(dated.name);
    return match.item && (!match.isCode || dated.name.size() > 3);
}

QStringList stackedHeaders(const Grid& grid, int row)
{
    // The companies' column is headed in one of the rows at most. Text in both makes the second a record.
    if (row + 1 >= grid.rowCount() || (!grid.at(row, 0).isEmpty() && !grid.at(row + 1, 0).isEmpty()))
        return {};
    QStringList headers;
    QString spanning;
    int datedItems = 0;
    for (int column = 0; column < std::max(grid.widthOf(row), grid.widthOf(row + 1)); ++column) {
        const QString upper = grid.textAt(row, column).simplified();
        const QString lower = grid.textAt(row + 1, column).simplified();
        spanning = upper.isEmpty() ? spanning : upper;
        const bool isYearBelow = isOnlyPeriod(lower);
        if (lower.isEmpty() || isYearBelow == isOnlyPeriod(spanning)) {
            headers << (upper.isEmpty() ? lower : upper);
            continue;
        }
        const QString& name = isYearBelow ? spanning : lower;
        const QString& when = isYearBelow ? lower : spanning;
        const Period period = readPeriod(when);
        headers << name + ' ' + (period.isInterim() ? when : QString::number(period.fiscalYear()));
        datedItems += isDatedItem(headers.last());
    }
    return datedItems > 1 ? headers : QStringList();
}

} // namespace tickmark::importing
