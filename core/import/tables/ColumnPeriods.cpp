#include "core/import/tables/ColumnPeriods.h"

#include "core/import/meanings/Dictionary.h"
#include "core/import/tables/Forecasts.h"
#include "core/import/words/Titles.h"
#include "core/support/Text.h"

#include <ranges>

namespace tickmark::importing {
namespace {

/// The period that the titles give, with a length from the titles or the sheet's name.
Period titlePeriodOf(const PrintedTable& table, std::optional<DateOrder> order)
{
    QStringList titles = table.titles + QStringList{table.grid->name()};
    titles.removeIf([](const QString& title) { return says("file_date", title); });
    std::ranges::stable_partition(titles,
                                  [](const QString& title) { return statementInTitle(title).has_value(); });
    Period found;
    for (const QString& title : titles) {
        Period period = readPeriod(title);
        if (period.otherEnd.isValid() && !order)
            period = {.year = period.end.year(), .months = period.months};
        period.settle(order.value_or(DateOrder::DayFirst));
        const bool isBetter =
            period.isKnown() && (!found.isKnown() || (!found.end.isValid() && period.end.isValid()));
        const int months = found.months ? found.months : period.months;
        found = isBetter ? period : found;
        found.months = months;
    }
    return found;
}

std::vector<PeriodCandidate> candidatesOf(const PrintedTable& table)
{
    std::vector<PeriodCandidate> candidates;
    for (const PeriodColumn& column : table.columns)
        candidates.push_back(column.candidate);
    return candidates;
}

/// Fills in the date that a heading such as "2024" or "Prior year" leaves to the title.
void completeDate(Period& period, const PeriodColumn& column, const Period& title)
{
    if (!period.isKnown()) {
        const int offset = relativeYear(column.periodText).value_or(0);
        const bool opensYear = offset < 0 && says("year_opening", column.periodText);
        period.year = title.end.isValid() || title.year == noYear ? noYear : title.year + offset;
        period.end = opensYear && title.end.isValid() ? QDate(title.end.year() - 1, 12, 31)
                                                      : title.end.addYears(offset);
        period.monthsElapsed = title.monthsElapsed;
    } else if (!period.end.isValid() && period.months % monthsInYear == 0 && title.end.isValid() &&
               fiscalYearOf(title.end) == title.end.year() && period.year <= title.end.year() &&
               (title.months <= monthsInYear || period.year == title.end.year()) &&
               !(title.isInterim() && period.months > 0)) {
        period.end = title.end.addYears(period.year - title.end.year());
    }
}

/// A title's length goes for the columns that end when it does, or whole years before.
void completeLength(Period& period, const Period& title)
{
    const bool isTitled = !title.end.isValid() || !period.end.isValid() ||
                          yearEndMonthOf(period.end) == yearEndMonthOf(title.end);
    const bool isLong = title.months > monthsInYear;
    if (period.months == 0 && isTitled && (!isLong || period.fiscalYear() == title.fiscalYear()) &&
        (title.months != monthsInYear || title.end.isValid())) {
        period.months = title.months;
        period.monthsElapsed = title.monthsElapsed;
    }
}

void readColumn(PrintedTable& table, PeriodColumn& column, const Period& title)
{
    PeriodCandidate& candidate = column.candidate;
    completeDate(candidate.period, column, title);
    candidate.whySkipped = whyNotReported(column.heading);
    if (candidate.whySkipped.isEmpty() && says("trailing", table.grid->name()))
        candidate.whySkipped = whyNotReported(table.grid->name());
    column.isRestated = says("restated", column.heading);
    if (!candidate.period.isKnown() && candidate.whySkipped.isEmpty()) {
        candidate.whySkipped = tr("No year");
        table.problem = Error{describe({table.grid, table.headerRow, column.index}),
                              tr("Nothing says which year \"%1\" is.").arg(column.heading),
                              tr("Give the fiscal year that the statements report."), Setting::Year};
    }
}

Result<void> readHeadings(std::vector<PrintedTable>& tables, const ImportOptions& options, ImportLog& log)
{
    QStringList texts;
    QStringList titles;
    for (PrintedTable& table : tables) {
        titles += table.titles;
        QHash<QString, int> uses;
        for (PeriodColumn& column : table.columns) {
            if (++uses[column.heading] > 1)
                column.heading += " (" + columnLetters(column.index) + ')';
            column.isChosen = options.periods.contains(column.heading);
            texts += column.isChosen ? options.periods.at(column.heading) : column.periodText;
        }
    }
    ImportOptions ordered = options;
    ordered.dateOrder = options.dateOrder ? options.dateOrder : evidentDateOrder(texts + titles);
    TRY_ASSIGN(const std::vector<Period> periods, log.readPeriods(texts, ordered));
    for (size_t next = 0; PrintedTable & table : tables) {
        Period title = titlePeriodOf(table, ordered.dateOrder);
        title.year = title.isKnown() ? title.year : options.year;
        for (PeriodColumn& column : table.columns) {
            PeriodCandidate& candidate = column.candidate = {periods[next++]};
            if (!column.isChosen) {
                readColumn(table, column, title);
                continue;
            }
            candidate.whySkipped = candidate.period.isKnown() ? QString() : tr("Your choice");
            candidate.period.months = candidate.period.months ? candidate.period.months : monthsInYear;
        }
        // Over twelve months, "Year ended 30 September" is the length of them all and of none.
        if (const bool isBrokenDown = hasCloseDates(candidatesOf(table));
            !isBrokenDown || (title.isInterim() && table.columns.size() <= 2)) {
            for (PeriodColumn& column : table.columns)
                completeLength(column.candidate.period, title);
        }
    }
    return {};
}

void skipParentOnly(std::vector<PrintedTable>& tables, const ImportOptions& options)
{
    const auto isParent = [&](const PrintedTable& table, const PeriodColumn& column) {
        const auto saysSo = [](const QString& title) {
            return isParentOnly(title) && (statementInTitle(title) || isWord("parent_only", title));
        };
        return !options.periods.contains(column.heading) &&
               (isParentOnly(column.heading) || isParentOnly(table.grid->name()) ||
                std::ranges::any_of(table.titles, saysSo));
    };
    const bool hasGroup = std::ranges::any_of(tables, [&](const PrintedTable& table) {
        return std::ranges::any_of(table.columns,
                                   [&](const PeriodColumn& column) { return !isParent(table, column); });
    });
    for (PrintedTable& table : tables) {
        for (PeriodColumn& column : table.columns) {
            if (hasGroup && isParent(table, column))
                column.candidate.whySkipped = tr("Parent company only");
        }
    }
}

/// A retailer's "Fiscal 2023" may end in January 2024, and its balance sheet be headed by that date alone.
void pairNamesWithDates(std::vector<PrintedTable>& tables)
{
    constexpr int lastMonthNamedEarlier = 6;
    int lastNamed = noYear;
    QDate lastDated;
    for (const PrintedTable& table : tables) {
        for (const PeriodColumn& column : table.columns) {
            const Period& period = column.candidate.period;
            if (column.candidate.whySkipped.isEmpty() && !period.isInterim() && table.titledAs) {
                lastNamed = std::max(lastNamed, period.end.isValid() ? noYear : period.year);
                lastDated = std::max(lastDated, period.end);
            }
        }
    }
    if (!lastDated.isValid() || lastNamed != fiscalYearOf(lastDated) - 1 ||
        yearEndMonthOf(lastDated) > lastMonthNamedEarlier)
        return;
    const auto isYearly = [&](const PeriodColumn& column) {
        return !column.candidate.period.end.isValid() ||
               yearEndMonthOf(column.candidate.period.end) == yearEndMonthOf(lastDated);
    };
    if (!std::ranges::all_of(
            tables, [&](const PrintedTable& table) { return std::ranges::all_of(table.columns, isYearly); }))
        return;
    for (PrintedTable& table : tables) {
        for (PeriodColumn& column : table.columns) {
            if (Period& period = column.candidate.period; period.end.isValid() && !column.isChosen)
                period.year = fiscalYearOf(period.end) - 1;
        }
    }
}

/// By a title's words, by stated lengths, or by a table whose dates are a year apart.
int yearEndOf(const std::vector<PrintedTable>& tables)
{
    std::vector<PeriodCandidate> all;
    for (const PrintedTable& table : tables) {
        for (const QString& title : table.titles) {
            if (const int month = says("trailing", title) ? 0 : yearEndInTitle(title))
                return month;
        }
        std::ranges::copy(candidatesOf(table), std::back_inserter(all));
    }
    const bool hasStatedYear = std::ranges::any_of(all, [](const PeriodCandidate& each) {
        return each.period.end.isValid() && each.period.months > 0 && !each.period.isInterim();
    });
    for (const PrintedTable& table : tables) {
        const std::vector<PeriodCandidate> own = candidatesOf(table);
        const bool areUnstated =
            std::ranges::none_of(own, [](const PeriodCandidate& each) { return each.period.months > 0; });
        if (const int month = !hasStatedYear && areUnstated && own.size() > 2 ? evidentYearEnd(own) : 0)
            return month;
    }
    return evidentYearEnd(all);
}

Result<void> classifyColumns(PrintedTable& table, int evidentMonth, NumberFormat format,
                             const ImportOptions& options, ImportLog& log)
{
    std::vector<PeriodCandidate> candidates = candidatesOf(table);
    PeriodClues clues{.hasFlows =
                          table.titledAs == Statement::Income || table.titledAs == Statement::CashFlow};
    bool hasBalances = table.titledAs == Statement::Balance;
    for (const int row : table.rows | std::views::reverse) {
        const CaptionMatch match = matchCaption(table.captionAt(row));
        clues.isChinese |= match.isChinese;
        clues.hasFlows |= match.item && match.item->isFlow && match.item->isTotal && !match.is("net_income");
        hasBalances |= match.item && match.item->statement == Statement::Balance;
        for (size_t index = 0; match.is("revenue") && index < candidates.size(); ++index) {
            if (const double revenue = table.figureAt(row, table.columns[index], format).value;
                !isMissing(revenue))
                candidates[index].revenue = revenue;
        }
    }
    clues.hasFlows |= !hasBalances;
    const auto isInterim = [](const PeriodCandidate& each) { return each.period.isInterim(); };
    const bool isYearToDate = std::ranges::any_of(
        table.columns, [](const PeriodColumn& each) { return says("year_to_date", each.heading); });
    // Dates a year apart are years, even where the company has since changed its year end.
    const bool needsYearEnd = hasCloseDates(candidates) || std::ranges::any_of(candidates, isInterim) ||
                              isYearToDate || !clues.hasFlows;
    clues.yearEndMonth = options.yearEndMonth;
    if (clues.yearEndMonth == 0)
        clues.yearEndMonth =
            clues.isChinese && evidentMonth == 0 ? monthsInYear : evidentMonth * needsYearEnd;
    for (size_t index = 0; index < candidates.size(); ++index) {
        Period& period = candidates[index].period;
        if (table.columns[index].isChosen || !says("year_to_date", table.columns[index].heading) ||
            period.months > 3)
            continue;
        if (clues.yearEndMonth > 0 && period.end.isValid())
            period.months = monthsIntoYear(period.end, clues.yearEndMonth);
        else
            candidates[index].whySkipped = tr("A year to date, of unknown length");
    }
    TRY(classifyPeriods(candidates, clues, log));
    for (size_t index = 0; index < candidates.size(); ++index)
        table.columns[index].candidate = candidates[index];
    return {};
}

/// A restated column beside the one first reported is a later report's. Of other columns for one period, the
/// whole is kept and its cost centres or segments are not.
Result<void> settleRepeats(PrintedTable& table, NumberFormat format)
{
    std::map<std::tuple<int, QDate, int, Basis>, std::vector<PeriodColumn*>> byPeriod;
    for (PeriodColumn& column : table.columns) {
        const PeriodCandidate& each = column.candidate;
        if (each.whySkipped.isEmpty())
            byPeriod[{each.period.fiscalYear(), each.period.end, each.period.months, each.basis}].push_back(
                &column);
    }
    for (const auto& [period, columns] : byPeriod) {
        if (columns.size() == 2 && columns[0]->isRestated != columns[1]->isRestated)
            continue;
        std::vector<int> indexes;
        for (PeriodColumn* column : columns) {
            column->isRestated = false;
            indexes.push_back(column->index);
        }
        const int whole =
            columns.size() == 1 ? indexes.front() : wholeAmong(*table.grid, table.rows, indexes, format);
        if (whole < 0)
            return Error{describe({table.grid, table.headerRow, columns[1]->index}),
                         tr("\"%1\" and \"%2\" are repeated columns for the same period.")
                             .arg(columns[0]->heading, columns[1]->heading),
                         tr("Skip one of them."), Setting::Period};
        for (PeriodColumn* column : columns)
            column->candidate.whySkipped =
                column->index == whole ? QString() : tr("A part or a copy of another column");
    }
    return {};
}

/// Shares of revenue or of assets may stand under the same years as the amounts, with no percent sign.
void skipColumnsWithoutAmounts(PrintedTable& table, NumberFormat format)
{
    constexpr double largestShare = 10;
    constexpr double leastBesideShares = 1000;
    std::vector<double> largest;
    for (const PeriodColumn& column : table.columns) {
        largest.push_back(0);
        for (const int row : table.rows) {
            if (const CellValue figure = table.figureAt(row, column, format);
                figure.isNumber() && figure.kind != CellValue::Kind::Percent)
                largest.back() = std::max(largest.back(), std::abs(figure.value));
            else if (figure.kind == CellValue::Kind::Text &&
                     table.grid->at(row, column.index).text.starts_with('#'))
                largest.back() =
                    std::max(largest.back(), leastBesideShares); // a broken formula must be reported
        }
    }
    const double least = std::ranges::max(largest) > leastBesideShares ? largestShare : 0;
    for (size_t index = 0; index < largest.size(); ++index) {
        if (PeriodCandidate& candidate = table.columns[index].candidate;
            candidate.whySkipped.isEmpty() && largest[index] <= least)
            candidate.whySkipped = tr("No amounts");
    }
}

} // namespace

Result<void> readColumnPeriods(std::vector<PrintedTable>& tables, NumberFormat format,
                               const ImportOptions& options, ImportLog& log)
{
    TRY(readHeadings(tables, options, log));
    skipParentOnly(tables, options);
    markBases(tables, format, QDate::currentDate());
    pairNamesWithDates(tables);
    const int evidentMonth = yearEndOf(tables);
    std::set<std::pair<QString, QString>> listed;
    for (PrintedTable& table : tables) {
        Result<void> outcome = classifyColumns(table, evidentMonth, format, options, log);
        skipColumnsWithoutAmounts(table, format);
        if (outcome)
            outcome = settleRepeats(table, format);
        if (!outcome)
            table.problem = outcome.error();
        for (const PeriodColumn& column : table.columns) {
            const PeriodCandidate& read = column.candidate;
            if (listed.emplace(table.grid->name(), column.heading).second)
                log.periods.push_back({column.heading,
                                       read.period,
                                       read.whySkipped,
                                       {table.grid, table.headerRow, column.index},
                                       read.basis});
        }
    }
    return {};
}

} // namespace tickmark::importing
