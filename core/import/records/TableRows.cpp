#include "core/import/records/TableRows.h"

#include "core/import/formats/Facts.h"
#include "core/import/records/RepeatedRows.h"
#include "core/import/tables/PeriodKinds.h"
#include "core/statements/Source.h"
#include "core/support/Text.h"

#include <QSet>

#include <unordered_map>

namespace tickmark::importing {
namespace {

using Kind = Role::Kind;

/// Equal for names that differ only in case, spacing, the form of their letters or a closing point.
QString spellingKey(const QString& text)
{
    const QString key = text.normalized(QString::NormalizationForm_KC).simplified().toCaseFolded();
    return key.endsWith('.') ? key.chopped(1) : key;
}

QString whyNoRecord(const RecordTable& table, int row, const TableColumn* naming)
{
    const Grid& grid = *table.grid;
    const int last = grid.widthOf(row) - 1;
    if (grid.at(row, last).text == grid.at(table.headerRow, last).text &&
        grid.at(row, 0).text == grid.at(table.headerRow, 0).text)
        return tr("The header again");
    int first = 0;
    while (grid.at(row, first).isEmpty())
        ++first;
    if (first == last && grid.filledCount(table.headerRow) > 2 &&
        readCell(grid.at(row, first), table.format).kind == CellValue::Kind::Text)
        return tr("A note with no figures");
    const auto saysNothing = [&](const TableColumn& column) {
        const GridCell cell = grid.at(row, column.index);
        return cell.isEmpty() || readCell(cell, table.format).kind == CellValue::Kind::Nil;
    };
    if (first > 0 && std::ranges::all_of(table.columns, saysNothing))
        return tr("Only dashes");
    // "Total" is also a company, so its row must lack a period or end the table. Its years may be added up.
    const auto isDatedBy = [&](Kind kind) {
        return readPeriodCell(table.cell(row, kind).toString()).isKnown();
    };
    if (!isWord("total", grid.textAt(row, first)))
        return {};
    const bool isTotal = naming && first == naming->index && table.dating()
                             ? !isDatedBy(Kind::Year) && !isDatedBy(Kind::PeriodEnd)
                             : row + 3 >= grid.rowCount();
    return isTotal ? tr("A total") : QString();
}

std::vector<int> recordLines(const RecordTable& table, const TableColumn* naming, ImportLog& log)
{
    const Grid& grid = *table.grid;
    std::vector<int> lines;
    for (int row = table.firstRow; row < grid.rowCount(); ++row) {
        if (grid.widthOf(row) == 0)
            continue;
        // Only a row that begins as the header does, or a short or late one, can be anything but a record.
        const bool isSuspect = grid.widthOf(row) < grid.columnCount() || row + 3 >= grid.rowCount() ||
                               grid.at(row, 0).text == grid.at(table.headerRow, 0).text ||
                               grid.at(row, 0).isEmpty() || grid.at(row, 1).isEmpty();
        if (const QString reason = isSuspect ? whyNoRecord(table, row, naming) : QString(); !reason.isEmpty())
            log.skip({&grid, row}, reason);
        else
            lines.push_back(row);
    }
    return lines;
}

/// Parent-only rows are left out where there are consolidated ones.
void dropParentRows(const RecordTable& table, std::vector<int>& lines, ImportLog& log)
{
    const Levels bases = levelsOf(*table.grid, table.find(Kind::Basis), lines);
    std::vector<bool> isParent;
    for (const QString& text : bases.texts)
        isParent.push_back(isWord("parent_only", text));
    if (std::ranges::count(isParent, false) == 0)
        return;
    std::vector<int> kept;
    for (size_t at = 0; at < lines.size(); ++at) {
        if (bases.ofRow[at] >= 0 && isParent[bases.ofRow[at]])
            log.skip({table.grid, lines[at]}, tr("Parent company only"));
        else
            kept.push_back(lines[at]);
    }
    lines = std::move(kept);
}

/// A code decides who is who. Its last name is shown, with the code where two companies share the name.
Levels companiesOf(const RecordTable& table, const std::vector<int>& lines)
{
    Levels names = levelsOf(*table.grid, table.find(Kind::Company), lines);
    const Levels codes = levelsOf(*table.grid, table.find(Kind::Code), lines);
    if (names.texts.isEmpty())
        return codes;
    if (std::ranges::count(codes.ofRow, -1) > 0)
        return names;
    Levels companies = codes;
    for (size_t at = 0; at < lines.size(); ++at) {
        if (names.ofRow[at] >= 0)
            companies.texts[codes.ofRow[at]] = names.texts[names.ofRow[at]];
    }
    QHash<QString, int> uses;
    for (const QString& name : std::as_const(companies.texts))
        ++uses[name];
    for (qsizetype code = 0; code < codes.texts.size(); ++code) {
        if (uses.value(companies.texts[code]) > 1)
            companies.texts[code] += " (" + codes.texts[code] + ')';
    }
    return companies;
}

/// The period that a column gives each line. A cell that is filled must hold one.
Result<std::vector<Period>> periodsOf(const RecordTable& table, Kind kind, const std::vector<int>& lines,
                                      const ImportOptions& options, ImportLog& log)
{
    const TableColumn* column = table.find(kind);
    const Levels levels = levelsOf(*table.grid, column, lines);
    TRY_ASSIGN(const std::vector<Period> read, log.readPeriods(levels.texts, options));
    std::vector<Period> periods(lines.size());
    for (size_t at = 0; at < lines.size(); ++at) {
        const int level = levels.ofRow[at];
        if (level >= 0 && !read[level].isKnown() && !isWord("trailing", levels.texts[level]))
            return Error{table.grid->cellName(lines[at], column->index),
                         tr("\"%1\" is not a year or a date.").arg(levels.texts[level].left(60)),
                         tr("Write it as 2024 or 2024-12-31, or give the column another role."),
                         Setting::Role};
        periods[at] = level < 0 ? Period() : read[level];
    }
    return periods;
}

int lengthIn(const QString& text)
{
    constexpr int quarters = 4;
    if (const int number = text.toInt(); number > quarters && number <= 2 * monthsInYear)
        return number;
    if (isWord("annual", text))
        return monthsInYear;
    if (const int months = readPeriod(text).months)
        return months;
    return isWord("interim", text) ? monthsInYear / quarters : 0;
}

/// How many months each line covers by its own account, or 0. Quarters may be numbered 1 to 4.
std::vector<int> lengthsOf(const RecordTable& table, const std::vector<int>& lines)
{
    const Levels levels = levelsOf(*table.grid, table.find(Kind::Frequency), lines);
    // A report's type is a code, in which 1 is no quarter.
    const bool isCoded =
        table.has(Kind::Frequency) && isWord("report_type", table.find(Kind::Frequency)->header);
    std::vector<int> months;
    for (const QString& text : levels.texts)
        months.push_back(isCoded && text.toInt() > 0 ? 0 : lengthIn(text));
    // Some vendors mark every annual row as the fourth quarter's.
    if (levels.texts.size() == 1 &&
        (levels.texts.front() == "4" || readPeriod(levels.texts.front()).monthsElapsed == monthsInYear))
        months = {monthsInYear};
    std::vector<int> lengths;
    for (const int level : levels.ofRow)
        lengths.push_back(level < 0 ? 0 : months[level]);
    return lengths;
}

Result<std::vector<PeriodCandidate>> candidatesOf(const RecordTable& table, const std::vector<int>& lines,
                                                  const ImportOptions& options, ImportLog& log)
{
    TRY_ASSIGN(const std::vector<Period> years, periodsOf(table, Kind::Year, lines, options, log));
    TRY_ASSIGN(const std::vector<Period> ends, periodsOf(table, Kind::PeriodEnd, lines, options, log));
    const std::vector<int> lengths = lengthsOf(table, lines);
    const TableColumn* frequency = table.find(Kind::Frequency);
    const auto revenue = std::ranges::find(table.columns, findLineItem("revenue"),
                                           [](const auto& each) { return each.role.item; });
    std::vector<PeriodCandidate> candidates(lines.size());
    for (size_t at = 0; at < lines.size(); ++at) {
        Period& period = candidates[at].period = ends[at].isKnown() ? ends[at] : years[at];
        period.year = years[at].year != noYear ? years[at].year : period.year;
        period.months = lengths[at] ? lengths[at] : std::max(years[at].months, ends[at].months);
        if (period.isInterim() && !period.end.isValid() && frequency) {
            const QString text = frequency->cell(*table.grid, lines[at]).toString();
            period.monthsElapsed =
                text.toInt() > 0 ? text.toInt() * period.months : readPeriod(text).monthsElapsed;
        }
        if (period.end.isValid() && revenue != table.columns.end())
            candidates[at].revenue = readCell(table.grid->at(lines[at], revenue->index), table.format).value;
        if (!period.isKnown() && !(table.cell(lines[at], Kind::Year).isEmpty() &&
                                   table.cell(lines[at], Kind::PeriodEnd).isEmpty()))
            candidates[at].whySkipped = tr("A trailing period");
    }
    return candidates;
}

/// A year column that gives each date a year of its own settles the matter; otherwise the dates must.
Result<void> classifyRows(const RecordTable& table, const std::vector<int>& companyOf,
                          std::vector<PeriodCandidate>& candidates, const ImportOptions& options,
                          ImportLog& log)
{
    std::vector<std::vector<size_t>> byCompany;
    for (size_t at = 0; at < candidates.size(); ++at) {
        byCompany.resize(std::max(byCompany.size(), size_t(companyOf[at]) + 1));
        if (candidates[at].period.end.isValid() || candidates[at].period.isInterim())
            byCompany[companyOf[at]].push_back(at);
    }
    const bool isChinese =
        std::ranges::any_of(table.columns, [](const auto& each) { return each.match.isChinese; });
    for (const std::vector<size_t>& rows : byCompany) {
        std::vector<PeriodCandidate> own;
        std::map<int, QDate> endOfYear;
        bool hasOwnYears = true;
        for (const size_t at : rows) {
            const Period& period = own.emplace_back(candidates[at]).period;
            hasOwnYears &= period.year != noYear && !period.isInterim() &&
                           endOfYear.try_emplace(period.year, period.end).first->second == period.end;
        }
        if (hasOwnYears)
            continue;
        // A lone quarter of a Chinese company must not pass for its year.
        const int month = isChinese ? monthsInYear : 0;
        TRY(classifyPeriods(
            own,
            {.yearEndMonth = options.yearEndMonth ? options.yearEndMonth : month, .isChinese = isChinese},
            log));
        for (size_t index = 0; index < rows.size(); ++index)
            candidates[rows[index]] = own[index];
    }
    return {};
}

Result<void> expandRanges(const RecordTable& table, Records& records, const ImportOptions& options,
                          ImportLog& log)
{
    std::vector<int> lines;
    for (const Record& record : records.rows)
        lines.push_back(record.line);
    TRY_ASSIGN(const std::vector<Period> firsts, periodsOf(table, Kind::FirstYear, lines, options, log));
    TRY_ASSIGN(const std::vector<Period> lasts, periodsOf(table, Kind::LastYear, lines, options, log));
    std::vector<Record> expanded;
    for (size_t at = 0; at < lines.size(); ++at) {
        const int first = firsts[at].end.isValid() ? firsts[at].end.year() : firsts[at].year;
        if (first == noYear || lasts[at].fiscalYear() < first)
            return Error{describe({table.grid, lines[at]}),
                         tr("The range of years lacks an end, or runs backwards."),
                         tr("Give its first year and its last.")};
        for (int year = first; year <= lasts[at].fiscalYear(); ++year)
            expanded.push_back({lines[at], {records.rows[at].key.company, year}});
    }
    records.rows = std::move(expanded);
    return {};
}

/// A record for each year in which a row has a figure.
void expandHeaderYears(const RecordTable& table, Records& records)
{
    for (Record record : std::exchange(records.rows, {})) {
        std::set<int> years;
        for (const TableColumn& column : table.columns) {
            if (column.dated.year != noYear && column.holdsFigures() &&
                readCell(column.cell(*table.grid, record.line), table.format).kind != CellValue::Kind::Blank)
                years.insert(column.dated.year);
        }
        for (const int year : years.empty() ? std::set{*table.years.rbegin()} : years) {
            record.key.year = year;
            records.rows.push_back(record);
        }
    }
}

} // namespace

Levels levelsOf(const Grid& grid, const TableColumn* column, const std::vector<int>& lines)
{
    Levels levels{.ofRow = std::vector(lines.size(), -1)};
    std::unordered_map<std::string_view, int> index;
    std::unordered_map<QString, int> spellings;
    for (size_t at = 0; column && at < lines.size(); ++at) {
        const GridCell cell = column->cell(grid, lines[at]);
        if (at > 0 && cell.text == column->cell(grid, lines[at - 1]).text) {
            levels.ofRow[at] = levels.ofRow[at - 1];
            continue;
        }
        const auto [place, isNew] = index.try_emplace(cell.text, -1);
        // NA and NM are also tickers.
        const bool isName = column->role.kind == Kind::Company || column->role.kind == Kind::Code;
        if (isNew && !cell.isEmpty() &&
            (isName || readCell(cell, NumberFormat::DecimalPoint).kind != CellValue::Kind::Blank)) {
            const QString text = cell.toString();
            const bool isTyped = column->role.kind == Kind::Company || column->role.kind == Kind::Industry ||
                                 column->role.kind == Kind::Category;
            place->second = int(levels.texts.size());
            if (isTyped)
                place->second = spellings.try_emplace(spellingKey(text), place->second).first->second;
            if (place->second == levels.texts.size())
                levels.texts.append(text);
        }
        levels.ofRow[at] = place->second;
    }
    return levels;
}

Result<Records> readRecords(const RecordTable& table, const QString& name, const ImportOptions& options,
                            ImportLog& log)
{
    const TableColumn* naming = table.naming();
    const TableColumn* dating = table.dating();
    std::vector<int> lines = recordLines(table, naming, log);
    dropParentRows(table, lines, log);
    Levels companies = companiesOf(table, lines);
    const bool isOneCompany =
        dating && (!options.company.isEmpty() || table.has(Kind::Item) || table.has(Kind::Caption)) &&
        (!options.company.isEmpty() || !table.has(Kind::Label));
    if (!naming && isOneCompany) {
        TRY(log.settleCompany({}, name, options));
        companies = {{log.company}, std::vector(lines.size(), 0)};
    }
    for (size_t at = 0; at < lines.size(); ++at) {
        if (companies.ofRow[at] >= 0)
            continue;
        if (naming)
            return Error{table.grid->cellName(lines[at], naming->index), tr("The row names no company."),
                         tr("Fill in \"%1\" on every row, or delete the row.").arg(naming->header)};
        companies.ofRow[at] = int(companies.texts.size());
        companies.texts.append(QString("%1 #%2").arg(name).arg(at + 1));
    }
    TRY_ASSIGN(std::vector<PeriodCandidate> candidates, candidatesOf(table, lines, options, log));
    TRY(classifyRows(table, companies.ofRow, candidates, options, log));

    const QString registerName =
        table.has(Kind::Code) ? captionKey(table.find(Kind::Code)->header) : QString();
    Records records;
    std::vector numbers(companies.texts.size(), -1);
    for (size_t at = 0; at < lines.size(); ++at) {
        const Period& period = candidates[at].period;
        if (!candidates[at].whySkipped.isEmpty()) {
            log.skip({table.grid, lines[at]}, candidates[at].whySkipped);
            continue;
        }
        if (dating && !period.isKnown())
            return Error{table.grid->cellName(lines[at], dating->index), tr("The row has no year."),
                         tr("Fill in \"%1\" on every row, or delete the row.").arg(dating->header)};
        int& number = numbers[companies.ofRow[at]];
        if (number < 0) {
            number = int(records.companies.size());
            records.companies.append(companies.texts[companies.ofRow[at]]);
            if (table.has(Kind::Code))
                records.codes.append(
                    codeInRegister(registerName, table.cell(lines[at], Kind::Code).toString().toUpper()));
        }
        records.hasYearsFromEnds |= dating && period.year == noYear;
        CompanyPeriod key = candidates[at].keyFor(number);
        key.year = dating ? key.year : options.year;
        records.rows.push_back({lines[at], key});
    }
    // Rows that are merely numbered say nothing of who is who in another file.
    if (!table.has(Kind::Code) || !isWord("register", table.find(Kind::Code)->header))
        records.codes.clear();
    if (!table.has(Kind::Caption))
        dropRepeatedRows(table, records, log);
    if (table.has(Kind::FirstYear))
        TRY(expandRanges(table, records, options, log));
    if (!table.years.empty())
        expandHeaderYears(table, records);
    if (records.rows.empty())
        return Error{table.grid->name(), tr("The table has a header but no row of figures."),
                     tr("Check that the whole table was exported.")};
    return records;
}

} // namespace tickmark::importing
