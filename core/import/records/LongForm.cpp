#include "core/import/records/LongForm.h"

#include "core/import/choice/Amounts.h"
#include "core/import/choice/Conventions.h"
#include "core/import/choice/Signs.h"
#include "core/import/choice/SourceBuilder.h"
#include "core/import/words/Titles.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

using Kind = Role::Kind;

Line lineFor(const QString& caption, const QString& statementTitle, Spot spot, const ImportOptions& options)
{
    const std::optional<Statement> statement = statementNamed(statementTitle);
    const CaptionMatch match = matchCaption(caption, {statement});
    Line line = Line::flat(caption, match.item ? match : matchConcept(caption), options.roles, statement);
    line.mapping.spot = spot;
    return line;
}

Result<void> refuseRepeats(Line& line, const Grid& grid)
{
    std::ranges::stable_sort(line.own.amounts, {}, &ClientLine::Amount::row);
    const auto repeat =
        std::ranges::adjacent_find(line.own.amounts, [](const auto& first, const auto& second) {
            return first.row == second.row && first.value != second.value;
        });
    if (repeat != line.own.amounts.end() && line.mapping.role.item)
        return Error{
            describe({&grid, std::next(repeat)->fileRow - 1}),
            tr("\"%1\" is repeated with another figure: the same company and period have it on row %2.")
                .arg(line.mapping.caption)
                .arg(repeat->fileRow),
            tr("Delete one of the rows, or add a column that names each row's statement.")};
    line.own.amounts.erase(std::ranges::unique(line.own.amounts, {}, &ClientLine::Amount::row).begin(),
                           line.own.amounts.end());
    return {};
}

} // namespace

Result<Source> readLongForm(const RecordTable& table, const Records& records, const ImportOptions& options,
                            ImportLog& log, Progress progress)
{
    const Grid& grid = *table.grid;
    const TableColumn& captionColumn = *table.find(Kind::Caption);
    const TableColumn& valueColumn = *table.find(Kind::Value);
    std::vector<int> rows;
    for (const Record& record : records.rows)
        rows.push_back(record.line);
    const Levels captions = levelsOf(grid, &captionColumn, rows);
    const Levels statements = levelsOf(grid, table.find(Kind::StatementName), rows);
    const Levels currencies = levelsOf(grid, table.find(Kind::Currency), rows);
    const Levels units = levelsOf(grid, table.find(Kind::Unit), rows);
    std::vector<StatedUnit> rowUnits;
    for (const QString& text : QStringList{QString()} + units.texts)
        rowUnits.push_back(readUnit(text).within(valueColumn.unit).within(table.unit));

    log.isLongForm = true;
    SourceBuilder builder;
    struct Known
    {
        Line line;
        StatedUnit unit;
        int place = 0;
    };
    std::map<std::pair<int, int>, Known> lines;
    for (size_t at = 0; at < rows.size(); ++at) {
        TRY(progress.check());
        const CellValue figure = readCell(grid.at(rows[at], valueColumn.index), table.format);
        if (captions.ofRow[at] < 0) {
            log.skip({&grid, rows[at]}, tr("No caption"));
            continue;
        }
        const QString& caption = captions.texts[captions.ofRow[at]];
        const auto [entry, isNew] = lines.try_emplace({captions.ofRow[at], statements.ofRow[at]});
        Known& known = entry->second;
        if (isNew)
            known = {lineFor(caption, statements.texts.value(statements.ofRow[at]),
                             {&grid, rows[at], captionColumn.index}, options),
                     readCaptionUnit(caption),
                     builder.addPlace(grid.name().isEmpty() ? caption : grid.name() + ", " + caption)};
        const LineItem* item = known.line.mapping.role.item;
        if (figure.kind == CellValue::Kind::Text && item)
            return notANumber({&grid, rows[at], valueColumn.index}, caption);
        if (isMissing(figure.value) ||
            (records.rows[at].hasBalancesOnly() && !(item && item->statement == Statement::Balance)))
            continue;
        const StatedUnit unit = known.unit.within(rowUnits[units.ofRow[at] + 1]);
        if (item && item->measure == Measure::Money)
            noteUnit(unit, options, builder.source(), log);
        const CompanyPeriod& key = records.rows[at].key;
        const int row = builder.rowFor(records.companies[key.company], key, {},
                                       currencies.texts.value(currencies.ofRow[at], unit.currency).toUpper());
        known.line.own.amounts.push_back(
            {row, figure.amount(item ? scaleFor(*item, unit, options) : 1, item), known.place, rows[at] + 1});
    }
    for (auto& [key, known] : lines) {
        TRY(refuseRepeats(known.line, grid));
        std::vector<double> values;
        for (const ClientLine::Amount& amount : known.line.own.amounts)
            values.push_back(amount.value);
        if (const LineItem* item = known.line.own.item)
            known.line.own.itemSign = qint8(usualSign(values, *item, known.line.match));
        builder.addLine(std::move(known.line));
    }
    if (std::ranges::any_of(records.rows, &Record::hasBalancesOnly))
        log.warn(balancesOnlyWarning());
    for (qsizetype company = 0; company < records.codes.size(); ++company)
        builder.setCode(records.companies[company], records.codes[company]);
    TRY_ASSIGN(Source source, builder.finish(options, log));
    source.filings.clear();
    source.hasYearsFromEnds = records.hasYearsFromEnds;
    settleConventions(source, log);
    return source;
}

} // namespace tickmark::importing
