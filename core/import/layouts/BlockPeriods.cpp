#include "core/import/layouts/BlockPeriods.h"

#include "core/import/Captions.h"
#include "core/import/Titles.h"
#include "core/statements/Source.h"
#include "core/support/Text.h"

#include <ranges>

namespace tickmark::importing {
namespace {

/// The period that the titles give, with a length from the titles or the sheet's name.
Period titlePeriodOf(const Block& block, std::optional<DateOrder> order)
{
    QStringList titles = block.titles + QStringList{block.grid->name()};
    titles.removeIf(isFileDate);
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

/// Fills in what a heading such as "2024" or "Prior year" leaves to the title.
void complete(Period& period, const PeriodColumn& column, const Period& title)
{
    if (!period.isKnown()) {
        const int offset = relativeYear(column.periodText).value_or(0);
        const bool opensYear = column.periodText.contains("初") || column.periodText.contains("年末");
        period.year = title.end.isValid() || title.year == noYear ? noYear : title.year + offset;
        period.end = offset < 0 && opensYear && title.end.isValid() ? QDate(title.end.year() - 1, 12, 31)
                                                                    : title.end.addYears(offset);
    } else if (!period.end.isValid() && title.end.isValid() && title.end.dayOfYear() > 7 &&
               period.year <= title.end.year() && (title.months <= 12 || period.year == title.end.year())) {
        period.end = title.end.addYears(period.year - title.end.year());
    }
    const bool isTitled = !title.end.isValid() || !period.end.isValid() ||
                          yearEndMonthOf(period.end) == yearEndMonthOf(title.end);
    const bool isLong = title.months > 12;
    if (period.months == 0 && isTitled && (!isLong || period.fiscalYear() == title.fiscalYear()) &&
        (title.months != 12 || title.end.isValid()))
        period.months = title.months;
}

Result<void> readHeadings(std::vector<Block>& blocks, const ImportOptions& options, Findings& findings)
{
    QStringList texts;
    QStringList titles;
    for (Block& block : blocks) {
        titles += block.titles;
        QHash<QString, int> uses;
        for (PeriodColumn& column : block.columns) {
            if (++uses[column.heading] > 1)
                column.heading += " (" + columnLetters(column.index) + ')';
            texts += options.periods.contains(column.heading) ? options.periods.at(column.heading)
                                                              : column.periodText;
        }
    }
    ImportOptions ordered = options;
    ordered.dateOrder = options.dateOrder ? options.dateOrder : evidentDateOrder(texts + titles);
    TRY_ASSIGN(const std::vector<Period> periods, findings.readPeriods(texts, ordered));
    for (size_t next = 0; Block & block : blocks) {
        Period title = titlePeriodOf(block, ordered.dateOrder);
        title.year = title.isKnown() ? title.year : options.year;
        for (PeriodColumn& column : block.columns) {
            Candidate& candidate = column.candidate = {periods[next++]};
            if (options.periods.contains(column.heading)) {
                candidate.whySkipped = candidate.period.isKnown() ? QString() : tr("Your choice");
                candidate.period.months = candidate.period.months ? candidate.period.months : 12;
                continue;
            }
            complete(candidate.period, column, title);
            candidate.whySkipped = whyNotReported(column.heading);
            if (candidate.whySkipped.isEmpty())
                candidate.whySkipped = whyNotReported(block.grid->name());
            column.isRestated = isRestated(column.heading);
            if (!candidate.period.isKnown() && candidate.whySkipped.isEmpty())
                return findings.ask(Question::Year,
                                    {describe({block.grid, block.headerRow, column.index}),
                                     tr("Nothing says which year \"%1\" is.").arg(column.heading),
                                     tr("Give the fiscal year that the statements report (--year YEAR).")});
        }
    }
    return {};
}

void skipParentOnly(std::vector<Block>& blocks, const ImportOptions& options)
{
    const auto isParent = [&](const Block& block, const PeriodColumn& column) {
        const auto saysSo = [](const QString& title) {
            return isParentOnly(title) && (statementInTitle(title) || isWord("parent_only", title));
        };
        return !options.periods.contains(column.heading) &&
               (isParentOnly(column.heading) || isParentOnly(block.grid->name()) ||
                std::ranges::any_of(block.titles, saysSo));
    };
    const bool hasGroup = std::ranges::any_of(blocks, [&](const Block& block) {
        return std::ranges::any_of(block.columns,
                                   [&](const PeriodColumn& column) { return !isParent(block, column); });
    });
    for (Block& block : blocks) {
        for (PeriodColumn& column : block.columns) {
            if (hasGroup && isParent(block, column))
                column.candidate.whySkipped = tr("Parent company only");
        }
    }
}

std::vector<Candidate> candidatesOf(const Block& block)
{
    std::vector<Candidate> candidates;
    for (const PeriodColumn& column : block.columns)
        candidates.push_back(column.candidate);
    return candidates;
}

/// By stated lengths, or else by a statement whose dates are all a year apart.
int yearEndOf(const std::vector<Block>& blocks)
{
    std::vector<Candidate> all;
    int yearly = 0;
    for (const Block& block : blocks) {
        std::vector<Candidate> own = candidatesOf(block);
        std::erase_if(own, [](const Candidate& each) {
            return !each.whySkipped.isEmpty() || !each.period.end.isValid();
        });
        all.insert(all.end(), own.begin(), own.end());
        if (yearly == 0 && own.size() > 1 && own.front().period.months == 0 && !hasCloseDates(own))
            yearly = yearEndMonthOf(own.front().period.end);
    }
    const bool hasStatedYear =
        std::ranges::any_of(all, [](const Candidate& each) { return each.period.months >= 11; });
    return yearly && !hasStatedYear ? yearly : evidentYearEnd(all);
}

Result<void> pickAnnualColumns(Block& block, int evidentMonth, NumberFormat format,
                               const ImportOptions& options, Findings& findings)
{
    std::vector<Candidate> candidates = candidatesOf(block);
    bool isChinese = false;
    for (const int row : block.rows | std::views::reverse) {
        const CaptionMatch match = matchCaption(block.captionAt(row));
        isChinese |= match.isChinese;
        for (size_t index = 0; match.item == findLineItem("revenue") && index < candidates.size(); ++index)
            candidates[index].revenue =
                readFigure(block.grid->at(row, block.figureSpot(row, block.columns[index]).column), format)
                    .value;
    }
    const int month = options.yearEndMonth        ? options.yearEndMonth
                      : isChinese                 ? 12
                      : hasCloseDates(candidates) ? evidentMonth
                                                  : 0;
    TRY(pickAnnual(candidates, month, isChinese, findings));
    for (size_t index = 0; index < candidates.size(); ++index)
        block.columns[index].candidate = candidates[index];
    return {};
}

/// A restated column beside the one first reported is a later report's; any other repeat needs the user.
Result<void> refuseRepeats(Block& block)
{
    std::map<std::pair<int, QDate>, PeriodColumn*> seen;
    std::set<PeriodColumn*> paired;
    for (PeriodColumn& column : block.columns) {
        const Period& period = column.candidate.period;
        if (!column.candidate.whySkipped.isEmpty())
            continue;
        const auto [earlier, isNew] = seen.try_emplace({period.fiscalYear(), period.end}, &column);
        if (!isNew && earlier->second->isRestated == column.isRestated)
            return Error{describe({block.grid, block.headerRow, column.index}),
                         tr("\"%1\" and \"%2\" are repeated columns for the same period.")
                             .arg(earlier->second->heading, column.heading),
                         tr("Skip one of them (--period \"%1=skip\").").arg(column.heading)};
        if (!isNew)
            paired.insert({earlier->second, &column});
    }
    for (PeriodColumn& column : block.columns)
        column.isRestated &= paired.contains(&column);
    return {};
}

} // namespace

Result<void> readBlockPeriods(std::vector<Block>& blocks, NumberFormat format, const ImportOptions& options,
                              Findings& findings)
{
    Result<void> outcome = readHeadings(blocks, options, findings);
    skipParentOnly(blocks, options);
    const int evidentMonth = yearEndOf(blocks);
    std::set<std::pair<QString, QString>> listed;
    for (Block& block : blocks) {
        if (outcome)
            outcome = pickAnnualColumns(block, evidentMonth, format, options, findings);
        if (outcome)
            outcome = refuseRepeats(block);
        for (const PeriodColumn& column : block.columns) {
            if (listed.emplace(block.grid->name(), column.heading).second)
                findings.periods.push_back({column.heading,
                                            column.candidate.period,
                                            column.candidate.whySkipped,
                                            {block.grid, block.headerRow, column.index}});
        }
    }
    return outcome;
}

} // namespace tickmark::importing
