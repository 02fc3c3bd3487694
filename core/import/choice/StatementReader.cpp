#include "core/import/choice/StatementReader.h"

#include "core/import/choice/Conventions.h"
#include "core/import/choice/StatementWriter.h"
#include "core/import/sense/Sense.h"
#include "core/import/tables/ColumnPeriods.h"
#include "core/import/tables/Companies.h"
#include "core/import/words/Titles.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

Result<NumberFormat> numberFormatOf(const Input& input, const std::vector<PrintedTable>& tables,
                                    const ImportOptions& options, ImportLog& log)
{
    FormatClues clues;
    FormatClues percents; // of change, beside the figures
    for (const PrintedTable& table : tables) {
        for (const int row : table.rows) {
            for (const PeriodColumn& column : table.columns)
                clues.note(*table.grid, row, table.figureSpot(row, column).column);
            for (int column = table.columns.front().index; column < table.grid->widthOf(row); ++column) {
                if (table.grid->at(row, column).text.ends_with('%'))
                    percents.note(*table.grid, row, column);
            }
        }
    }
    if (!clues.point.grid && !clues.comma.grid)
        clues.add(percents);
    return log.settleNumberFormat(clues, options, input.text.separator == ',');
}

/// Notes and schedules must not bring their own questions to a file that has statements.
void dropSideTables(std::vector<PrintedTable>& tables, const ImportOptions& options, ImportLog& log)
{
    const bool hasTitled = std::ranges::any_of(tables, [](const PrintedTable& table) {
        return table.titledAs && table.titledAs != Statement::Other && !table.items().isEmpty();
    });
    std::erase_if(tables, [&](const PrintedTable& table) {
        const bool isNote = table.titledAs == Statement::Other;
        const bool isSchedule =
            hasTitled && !table.titledAs && options.roles.empty() && table.items().isEmpty();
        if (isNote || isSchedule)
            log.skip({table.grid, table.headerRow}, isNote ? tr("A note, or a statement that is not analysed")
                                                           : tr("Not one of the main statements"));
        return isNote || isSchedule;
    });
}

/// The statements of the tables whose periods could be read.
Result<std::vector<FoundStatement>> findStatements(const std::vector<PrintedTable>& tables,
                                                   NumberFormat format, const ImportOptions& options,
                                                   ImportLog& log, Progress progress)
{
    std::vector<FoundStatement> found;
    std::optional<Error> firstProblem;
    for (const PrintedTable& table : tables) {
        TRY(progress.check());
        const QString place = describe({table.grid, table.headerRow});
        if (table.problem) {
            firstProblem = firstProblem ? firstProblem : table.problem;
            log.skip({table.grid, table.headerRow}, table.problem->problem);
            if (table.titledAs)
                log.warn(tr("A statement was not read. %1").arg(table.problem->remedy), place,
                         table.problem->setting);
            continue;
        }
        Columns columns;
        for (const PeriodColumn& column : table.columns) {
            if (column.candidate.whySkipped.isEmpty())
                columns.push_back(&column);
            else if ((table.titledAs || tables.size() == 1) && !column.isChosen &&
                     whyNotReported(column.heading).isEmpty())
                log.warn(tr("A column was skipped: %1.").arg(column.candidate.whySkipped.toLower()),
                         column.heading, Setting::Period);
        }
        for (LineRun& run : columns.empty() ? std::vector<LineRun>() : readLineRuns(table, columns, format))
            found.push_back(
                {.table = &table, .columns = columns, .reading = readRun(std::move(run), options.roles)});
    }
    if (!found.empty())
        return found;
    if (firstProblem)
        return *firstProblem;
    if (log.periods.empty())
        return Error{
            {}, tr("The file holds notes, and no statement."), tr("Import the statements themselves.")};
    const PeriodReading& first = log.periods.front();
    return Error{describe(first.spot),
                 tr("No column holds a period's figures. \"%1\" was skipped: %2.")
                     .arg(first.heading, first.whySkipped.toLower()),
                 tr("Say which period a column is for."), Setting::Period};
}

} // namespace

Result<Source> readStatements(const Input& input, std::vector<PrintedTable> tables,
                              const ImportOptions& options, ImportLog& log, Progress progress)
{
    log.layout = Layout::Statements;
    dropSideTables(tables, options, log);
    nameCompanies(tables);
    // The company is asked for last, so that the rest of the reading can be shown with the question.
    const bool hasUnnamed = std::ranges::count(tables, QString(), &PrintedTable::company) > 0;
    QString stated = statedCompany(input, tables);
    if (stated.isEmpty() && options.company.isEmpty() && !options.mayNameAfterFile)
        stated = unexplainedTitle(tables);
    const Result<void> named = hasUnnamed ? log.settleCompany(stated, input.stem, options) : Result<void>();
    TRY_ASSIGN(const NumberFormat format, numberFormatOf(input, tables, options, log));
    TRY(readColumnPeriods(tables, format, options, log));
    TRY_ASSIGN(std::vector<FoundStatement> found, findStatements(tables, format, options, log, progress));
    settleUnits(found, input, options, log);
    chooseMainStatements(found, options, log);
    TRY_ASSIGN(Source source, writeStatements(found, options, log));
    settleConventions(source, log);
    if (!named)
        return named.error();
    return source;
}

} // namespace tickmark::importing
