#include "core/import/Import.h"

#include "core/import/DocumentFiles.h"
#include "core/import/DocumentTable.h"
#include "core/import/choice/StatementReader.h"
#include "core/import/facts/FactReader.h"
#include "core/import/records/DatedHeaders.h"
#include "core/import/records/LongForm.h"
#include "core/import/records/TableReader.h"
#include "core/import/sense/Sense.h"
#include "core/support/Text.h"

#include <ranges>

namespace tickmark::importing {
namespace {

using Sources = std::vector<Source>;
using Sheets = std::vector<const Grid*>;

/// What the header of a sheet says, if it is a table's.
struct HeaderSigns
{
    int items = 0;
    int keys = 0; ///< Columns for the company or the period.
    int periods = 0;
    bool hasValue = false;

    [[nodiscard]] bool isTable() const
    {
        return periods == 0 && (items > 1 || (keys > 0 && (items > 0 || hasValue)) || keys > 1);
    }
};

HeaderSigns signsOf(const Grid& grid)
{
    HeaderSigns signs;
    const int row = findHeaderRow(grid);
    const QStringList stacked = row < 0 ? QStringList() : stackedHeaders(grid, row);
    for (int column = 0; row >= 0 && column < std::max<qsizetype>(grid.widthOf(row), stacked.size());
         ++column) {
        const QString text = stacked.value(column, grid.textAt(row, column));
        const bool isDated = isDatedItem(text);
        signs.items += isDated || matchCaption(text).item;
        signs.keys += isWord("company", text) || isWord("code", text) || isWord("year", text) ||
                      isWord("period_end", text) || isWord("first_year", text);
        signs.periods += column > 0 && !isDated && readPeriod(text).isKnown() && text.count(' ') < 6;
        signs.hasValue |= isWord("value", text);
    }
    return signs;
}

/// A statement has line items under its periods or, if its captions are all new to us, plain periods.
bool isStatement(const PrintedTable& table, const ImportOptions& options)
{
    const auto isItem = [&](int row) { return matchCaption(table.captionAt(row)).item != nullptr; };
    const auto isPlain = [](const PeriodColumn& column) { return isOnlyPeriod(column.periodText); };
    const auto periods = std::ranges::count_if(table.columns, isPlain);
    const bool hasNothingElse = table.grid->filledCount(table.headerRow) <= 2 &&
                                !isWord("company", table.grid->textAt(table.headerRow, 0));
    return table.titledAs != Statement::Other &&
           (options.layout || table.titledAs ||
            std::ranges::any_of(table.rows | std::views::take(300), isItem) ||
            periods > (hasNothingElse ? 0 : 1));
}

bool hasCaptionsDown(const Grid& sheet)
{
    std::set<const LineItem*> totals;
    for (int row = 0; row < std::min(sheet.rowCount(), 100); ++row) {
        const CaptionMatch match = matchCaption(sheet.textAt(row, 0));
        if (match.item && match.item->isTotal && !match.isCode && sheet.at(row, 0).text.size() > 4)
            totals.insert(match.item);
    }
    return totals.size() > 1;
}

bool isTrialBalance(const RecordTable& table)
{
    const auto has = [&](const char* list) {
        return std::ranges::any_of(table.columns,
                                   [&](const TableColumn& column) { return isWord(list, column.header); });
    };
    return has("debit") && has("credit") && !table.has(Role::Kind::Label);
}

void warnUnread(const Grid& sheet, ImportLog& log)
{
    log.warn(tr("A sheet was not read. To read it, choose it."), sheet.name(), Setting::Sheet);
}

Result<Source> readSheetAsTable(const Input& input, const Grid& sheet, const ImportOptions& options,
                                ImportLog& log, Progress progress)
{
    TRY_ASSIGN(const RecordTable table, surveyTable(sheet, input.text.separator == ',', options, log));
    if (!options.layout && !table.has(Role::Kind::Caption) && !table.has(Role::Kind::Item) &&
        hasCaptionsDown(sheet))
        return Error{
            sheet.name(),
            tr("The rows are the lines of a statement, but no year or date stands above its figures."),
            tr("Put one above each column, or read the rows as records."), Setting::Layout};
    if (!options.layout && isTrialBalance(table))
        return Error{
            sheet.name(),
            tr("This is a trial balance or a ledger, whose accounts are not yet summed into statements."),
            tr("Export the balance sheet and the income statement, or read the rows as records."),
            Setting::Layout};
    TRY_ASSIGN(const Records records, readRecords(table, input.stem, options, log));
    if (table.has(Role::Kind::Caption) && table.has(Role::Kind::Value))
        return readLongForm(table, records, options, log, progress);
    return readTable(table, records, options, log, progress);
}

/// Reads every sheet that is plainly a table or, if none is, the largest.
Result<Sources> readTables(const Input& input, const Sheets& sheets, const ImportOptions& options,
                           ImportLog& log, Progress progress)
{
    Sheets tables;
    std::ranges::copy_if(sheets, std::back_inserter(tables),
                         [](const Grid* sheet) { return signsOf(*sheet).isTable(); });
    if (tables.empty())
        tables = {*std::ranges::max_element(
            sheets, {}, [](const Grid* sheet) { return qint64(sheet->rowCount()) * sheet->columnCount(); })};
    Sources sources;
    for (const Grid* sheet : sheets) {
        if (std::ranges::count(tables, sheet) == 0) {
            log.skip({sheet}, tr("Not a table of companies"));
            warnUnread(*sheet, log);
            continue;
        }
        TRY_ASSIGN(sources.emplace_back(),
                   readSheetAsTable(input, *sheet, options, log, progress.part(1.0 / double(tables.size()))));
    }
    return sources;
}

/// A statement whose periods were not recognised must not be lost in silence.
void warnOfStrayTotal(const Grid& sheet, int rows, const Source& source, ImportLog& log)
{
    for (int row = 0; row < std::min(rows, 300); ++row) {
        const LineItem* item = nullptr;
        for (int column = 0; column < std::min(sheet.widthOf(row), 20); ++column) {
            const CellValue figure = readCellEitherWay(sheet.at(row, column));
            if (figure.kind == CellValue::Kind::Text && !item)
                item = matchCaption(sheet.textAt(row, column)).item;
            if (figure.isNumber() && item && item->isTotal && !source.find(ColumnKind::Item, item->id))
                return log.warn(tr("A line was not read, as no year or date stands above its figures."),
                                describe({&sheet, row}) + ": " + item->name);
        }
    }
}

Result<Sources> readFigures(const Input& input, const Sheets& sheets, const ImportOptions& options,
                            ImportLog& log, Progress progress)
{
    std::vector<PrintedTable> tables;
    for (const Grid* sheet : sheets) {
        TRY(progress.check());
        if (options.layout ? options.layout == Layout::Statements : !signsOf(*sheet).isTable())
            std::ranges::move(findTables(*sheet), std::back_inserter(tables));
    }
    if (std::ranges::none_of(tables,
                             [&](const PrintedTable& table) { return isStatement(table, options); })) {
        if (options.layout == Layout::Statements)
            return Error{{},
                         tr("No row gives the periods of a statement."),
                         tr("Put a year or a date above each column of figures.")};
        return readTables(input, sheets, options, log, progress);
    }
    Sources sources(1);
    TRY_ASSIGN(sources.front(), readStatements(input, tables, options, log, progress));
    for (const Grid* sheet : sheets) {
        const auto first = std::ranges::find(tables, sheet, &PrintedTable::grid);
        if (first == tables.end())
            log.skip({sheet}, tr("No periods across the top"));
        if (first == tables.end() && signsOf(*sheet).isTable() && signsOf(*sheet).keys > 0)
            warnUnread(*sheet, log);
        else
            warnOfStrayTotal(*sheet, first == tables.end() ? sheet->rowCount() : first->headerRow,
                             sources.front(), log);
    }
    return sources;
}

/// Sheets of documents, and sheets of figures or labels. Labels may come with the dates of disclosure.
Result<Sources> readSheets(const Input& input, Sheets sheets, ImportOptions options, ImportLog& log,
                           Progress progress)
{
    Sources texts;
    for (const Grid* sheet : std::exchange(sheets, {})) {
        if (holdsDocuments(*sheet, options)) {
            TRY_ASSIGN(texts.emplace_back(), readDocumentTable(*sheet, options, log, progress));
            continue;
        }
        sheets.push_back(sheet);
        if (const QString disclosed = disclosureHeader(*sheet, options); !disclosed.isEmpty()) {
            ImportLog aside;
            TRY_ASSIGN(texts.emplace_back(), readDocumentTable(*sheet, options, aside, progress.part(0)));
            options.roles[disclosed] = {Role::Kind::Ignore}; // as an indicator it would give the label away
        }
    }
    if (!log.mappings.empty() &&
        std::ranges::none_of(sheets, [](const Grid* sheet) { return signsOf(*sheet).isTable(); })) {
        for (const Grid* sheet : sheets)
            warnUnread(*sheet, log);
        return texts;
    }
    TRY_ASSIGN(Sources sources, readFigures(input, sheets, options, log, progress));
    std::ranges::move(texts, std::back_inserter(sources));
    return sources;
}

/// The figures of a filing, and its discussion where it has one.
Result<Sources> readFiling(const Input& input, const ImportOptions& options, ImportLog& log,
                           Progress progress)
{
    Sources sources(1);
    TRY_ASSIGN(sources.front(), readFacts(*input.facts, input.stem, options, log, progress));
    if (input.prose.isEmpty())
        return sources;
    const CompanyPeriod last = std::ranges::max(sources.front().rows, {}, &CompanyPeriod::end);
    TRY_ASSIGN(sources.emplace_back(), sourceOfDocuments({.documents = {{.kind = DocumentKind::Filing,
                                                                         .companies = {log.company},
                                                                         .periodEnd = last.end,
                                                                         .text = input.prose}}},
                                                         log, progress));
    return sources;
}

Result<Sources> readSources(const Input& input, const ImportOptions& options, ImportLog& log,
                            Progress progress)
{
    if (input.facts)
        return readFiling(input, options, log, progress);
    if (!input.prose.isEmpty()) {
        TRY_ASSIGN(Source source, readProse(input, options, log, progress));
        return Sources{std::move(source)};
    }
    Sheets sheets;
    for (const Grid& sheet : input.sheets) {
        if (options.sheet.isEmpty() || sheet.name().isEmpty() ||
            sheet.name().compare(options.sheet, Qt::CaseInsensitive) == 0)
            sheets.push_back(&sheet);
    }
    if (sheets.empty())
        return Error{{},
                     tr("No visible sheet is called \"%1\".").arg(options.sheet),
                     tr("Check its spelling."),
                     Setting::Sheet};
    return readSheets(input, sheets, options, log, progress);
}

} // namespace

ImportPlan planImport(const InputPtr& input, const ImportOptions& options, Progress progress)
{
    if (options.acceptsSuggestions) {
        ImportOptions accepted = options;
        accepted.acceptsSuggestions = false;
        accepted.roles.merge(firstSuggestions(planImport(input, accepted, progress).log));
        return planImport(input, accepted, progress.part(0));
    }
    ImportPlan plan{.input = input, .log = {.warnings = input->warnings}};
    Result<std::vector<Source>> sources = readSources(*input, options, plan.log, progress);
    for (size_t index = 0; sources && index < sources->size(); ++index) {
        if (const Result<void> sense = checkSense((*sources)[index], options, plan.log); !sense)
            sources = sense.error();
    }
    if (sources && !std::ranges::all_of(*sources, &Source::isConsistent))
        sources = Error{
            .problem = tr("An amount is too large to hold, or a date or a period's length is out of range."),
            .remedy = tr("Look for a mistyped figure or year.")};
    if (!sources) {
        plan.problem = sources.error().within(input->name);
        return plan;
    }
    for (Source& source : *sources) {
        source.name = input->name;
        source.sha256 = input->sha256;
        source.importedAt = QDateTime::currentDateTimeUtc();
        plan.sources.push_back(std::make_shared<const Source>(std::move(source)));
    }
    return plan;
}

Result<std::vector<SourcePtr>> importFile(const QString& path, const ImportOptions& options,
                                          Progress progress)
{
    TRY_ASSIGN(const std::vector<InputPtr> inputs, loadFile(path, {}, progress.part(0.5)));
    std::vector<SourcePtr> sources;
    for (const InputPtr& input : inputs) {
        const ImportPlan plan = planImport(input, options, progress.part(0.5 / double(inputs.size())));
        if (plan.problem)
            return *plan.problem;
        sources.insert(sources.end(), plan.sources.begin(), plan.sources.end());
    }
    return sources;
}

} // namespace tickmark::importing
