#include "core/import/records/TableColumns.h"

#include "core/import/RoleChoices.h"
#include "core/import/records/DatedHeaders.h"
#include "core/import/records/RowGroups.h"
#include "core/import/words/Titles.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <QRegularExpression>

#include <span>
#include <unordered_set>

namespace tickmark::importing {
namespace {

using Kind = Role::Kind;

constexpr int mostLevels = 50; ///< Of a category.

/// Most cells are digits with perhaps a sign and a point, which is quicker to see than to read.
bool isPlainNumber(std::string_view text)
{
    text.remove_prefix(text.starts_with('-'));
    size_t digits = 0;
    size_t points = 0;
    for (const char byte : text) {
        digits += byte >= '0' && byte <= '9';
        points += byte == '.';
    }
    return digits > 0 && digits < 60 && points <= 1 && digits + points == text.size() && text != "000";
}

CellValue::Kind kindAt(const Grid& grid, int row, int column)
{
    const GridCell cell = grid.at(row, column);
    return isPlainNumber(cell.text) ? CellValue::Kind::Number : readCellEitherWay(cell).kind;
}

int countKind(const Grid& grid, int row, CellValue::Kind kind)
{
    int count = 0;
    for (int column = 0; column < grid.widthOf(row); ++column)
        count += kindAt(grid, row, column) == kind;
    return count;
}

bool isDatedAlike(const Grid& grid, int row, int other)
{
    for (int column = 0; column < grid.widthOf(row); ++column) {
        if (isOnlyPeriod(grid.textAt(row, column)) && isOnlyPeriod(grid.textAt(other, column)))
            return true;
    }
    return false;
}

/// Further header rows hold no number or record's date, and hold words above columns that go on to hold
/// numbers.
int findFirstRecord(const Grid& grid, int headerRow)
{
    int numbered = headerRow + 1;
    while (numbered < grid.rowCount() && countKind(grid, numbered, CellValue::Kind::Number) == 0)
        ++numbered;
    if (numbered == grid.rowCount() || numbered > headerRow + 6)
        return headerRow + 1;
    for (int row = numbered - 1; row > headerRow; --row) {
        if (isDatedAlike(grid, row, numbered))
            continue;
        for (int column = 0; column < grid.widthOf(row); ++column) {
            if (kindAt(grid, row, column) == CellValue::Kind::Text &&
                kindAt(grid, numbered, column) == CellValue::Kind::Number &&
                (column > 0 || grid.filledCount(row) == 1))
                return row + 1;
        }
    }
    return headerRow + 1;
}

/// What a column's values look like.
struct Profile
{
    int numbers = 0;
    int texts = 0;
    bool hasPercents = false;
    std::unordered_set<std::string_view> levels; ///< Up to one more than a category may have.
    FormatClues clues;

    [[nodiscard]] bool isNumeric() const { return numbers >= texts; }
    [[nodiscard]] bool mostlyHolds(const std::function<bool(const QString&)>& test) const
    {
        const auto passes = [&](std::string_view level) { return test(GridCell{level}.toString()); };
        return 2 * size_t(std::ranges::count_if(levels, passes)) >= std::max<size_t>(levels.size(), 1);
    }
};

Profile profileOf(const RecordTable& table, int column)
{
    const Grid& grid = *table.grid;
    const std::string_view header = grid.at(table.headerRow, column).text;
    Profile profile;
    CellValue::Kind kind = CellValue::Kind::Blank;
    std::string_view text;
    for (int row = table.firstRow; row < grid.rowCount(); ++row) {
        // A company's name is repeated down its years.
        const std::string_view above = std::exchange(text, grid.at(row, column).text);
        const bool isPlain = isPlainNumber(text);
        if (isPlain)
            kind = CellValue::Kind::Number;
        else if (kind != CellValue::Kind::Text || text != above)
            kind = readCellEitherWay(grid.at(row, column)).kind;
        if (kind == CellValue::Kind::Blank || kind == CellValue::Kind::Nil || text == header ||
            (grid.widthOf(row) == 1 && grid.columnCount() > 2))
            continue;
        ++(kind == CellValue::Kind::Text ? profile.texts : profile.numbers);
        profile.hasPercents |= kind == CellValue::Kind::Percent;
        if (profile.levels.size() <= mostLevels)
            profile.levels.insert(text);
        if (kind != CellValue::Kind::Text && !(profile.clues.point.grid && isPlain))
            profile.clues.note(grid, row, column);
    }
    return profile;
}

/// Whether the values bear out what the header suggests.
bool suits(Kind kind, const Profile& profile)
{
    const auto isPeriod = [](const QString& text) { return readPeriod(text).isKnown(); };
    switch (kind) {
    case Kind::PeriodEnd:
        return profile.mostlyHolds([](const QString& text) { return readPeriodCell(text).isKnown(); });
    case Kind::Year:
    case Kind::FirstYear:
    case Kind::LastYear:
        return profile.mostlyHolds(isPeriod);
    case Kind::Label:
        return !profile.levels.empty() &&
               (profile.levels.size() <= 2 || profile.mostlyHolds([](const QString& text) {
                   return (isWord("positive", text) || isWord("negative", text));
               }));
    case Kind::Basis:
        return profile.mostlyHolds(
            [](const QString& text) { return isWord("consolidated", text) || isWord("parent_only", text); });
    case Kind::Frequency:
        return profile.levels.size() <= 16 && profile.mostlyHolds([](const QString& text) {
            return readPeriod(text).months > 0 || isWord("annual", text) || isWord("interim", text);
        });
    case Kind::Unit:
        return profile.mostlyHolds([](const QString& text) {
            const StatedUnit unit = readUnit(text);
            return unit.scale || !unit.currency.isEmpty();
        });
    case Kind::Caption:
        return !profile.isNumeric();
    case Kind::Value:
        return profile.isNumeric();
    default:
        return true;
    }
}

/// Gives the column a role by one of its headers. `match.rank` orders rivals for the role.
bool recognise(TableColumn& column, const QString& header, const Profile& profile, CaptionContext context)
{
    const CaptionMatch match = matchCaption(header, context);
    if (match.item && profile.isNumeric() &&
        (!profile.hasPercents || match.item->measure == Measure::Share)) {
        column.role = {Kind::Item, match.item};
        column.match = match;
        column.certainty = match.certainty;
        return true;
    }
    for (const Role role : columnRoles()) {
        if (const int rank = wordRank(role.id(), header); rank >= 0 && suits(role.kind, profile)) {
            column.role = role;
            column.match.rank = rank;
            column.certainty = Certainty::Certain;
            return true;
        }
    }
    return false;
}

/// A statement with its periods down is a table, whose "Inventories" may be a cash flow.
CaptionContext contextOf(const RecordTable& table)
{
    QStringList headers;
    for (int column = 0; column < table.grid->columnCount(); ++column)
        headers += table.grid->textAt(table.headerRow, column);
    const bool isCashFlow = statementNamed(table.grid->name()) == Statement::CashFlow ||
                            (statementOfCaptions(headers) == Statement::CashFlow && headers.size() > 3);
    // Vendors' field names are told from everyday captions by the company that they keep.
    const auto isOnlyCode = [](const QString& header) { return matchCaption(header).isCode; };
    return {.statement = isCashFlow ? std::optional(Statement::CashFlow) : std::nullopt,
            .isCoded = std::ranges::any_of(headers, isOnlyCode)};
}

void guessFromValues(TableColumn& column, const Profile& profile, bool hasHeader)
{
    static const QRegularExpression identifier(R"([ _](?:ID|[Ii]d)$)");
    const int filled = profile.numbers + profile.texts;
    column.certainty = Certainty::Likely;
    column.match = {};
    column.role = {Kind::Ignore};
    if (filled == 0)
        column.note = tr("Empty");
    else if (!hasHeader)
        column.note = tr("No header");
    else if (column.header.contains(identifier) && !profile.clues.point.grid && !profile.clues.comma.grid)
        column.note = tr("An identifier");
    else if (profile.isNumeric())
        column.role = {Kind::Indicator};
    else if (profile.levels.size() <= mostLevels && 2 * std::ssize(profile.levels) <= filled)
        column.role = {Kind::Category};
    else
        column.role = {Kind::Text};
}

bool allowsSeveral(Kind kind)
{
    return kind == Kind::Indicator || kind == Kind::Category || kind == Kind::Text || kind == Kind::Label ||
           kind == Kind::Unmatched || kind == Kind::Ignore;
}

/// Of columns with one role, the user's choices stay, or else the best named; an item's parts and lesser
/// codes stay too.
void settleRivals(RecordTable& table, const std::vector<Profile>& profiles)
{
    const auto order = [&](const TableColumn& column) {
        return std::tuple(column.certainty != Certainty::Chosen, profiles[column.index].levels.empty(),
                          column.match.rank);
    };
    const auto keyOf = [](const TableColumn& column) {
        return std::pair(column.role.id(), column.dated.year);
    };
    std::map<std::pair<QString, int>, TableColumn> best;
    for (const TableColumn& column : table.columns) {
        const auto [place, isNew] = best.try_emplace(keyOf(column), column);
        if (order(column) < order(place->second))
            place->second = column;
    }
    for (TableColumn& column : table.columns) {
        const TableColumn& winner = best.at(keyOf(column));
        const bool isPart =
            winner.match.isPart && column.match.isPart && winner.match.entry != column.match.entry;
        // A lesser code stands in, row by row, where the best is blank.
        const bool isFallback = column.match.isCode && winner.match.entry != column.match.entry;
        const bool isAdded =
            column.role.item && (winner.certainty == Certainty::Chosen ? column.certainty == Certainty::Chosen
                                                                       : isPart || isFallback);
        if (winner.index == column.index || isAdded || allowsSeveral(column.role.kind))
            continue;
        if (column.role.item)
            guessFromValues(column, profiles[column.index], true);
        else
            column.role = {Kind::Ignore};
        column.note = tr("\"%1\" is used as %2").arg(winner.header, winner.role.name());
    }
}

/// Some roles mean something only beside others; a lone short code such as "AT" is more likely a coincidence.
void dropLoneRoles(RecordTable& table, const std::vector<Profile>& profiles)
{
    const auto items =
        std::ranges::count(table.columns, Kind::Item, [](const auto& each) { return each.role.kind; });
    const bool isLong = table.has(Kind::Caption) && table.has(Kind::Value) && items == 0;
    const bool isRange =
        table.has(Kind::FirstYear) && table.has(Kind::LastYear) && !table.has(Kind::Year) && items == 0;
    const bool isKeyed = table.dating() != nullptr;
    for (TableColumn& column : table.columns) {
        const Kind kind = column.role.kind;
        const bool isLone =
            ((kind == Kind::Caption || kind == Kind::Value || kind == Kind::StatementName) && !isLong) ||
            ((kind == Kind::FirstYear || kind == Kind::LastYear) && !isRange) ||
            (column.match.isCode && column.header.size() <= 3 && items < 3 && !isKeyed);
        if (isLone && column.certainty != Certainty::Chosen)
            guessFromValues(column, profiles[column.index], true);
    }
}

/// With no header that says so, the company is a first column of text, and the period a first column of
/// dates.
void guessKeys(RecordTable& table, const std::vector<Profile>& profiles)
{
    const bool hasItems = table.has(Kind::Item) || table.has(Kind::Caption);
    for (TableColumn& column : std::span(table.columns).first(std::min<size_t>(2, table.columns.size()))) {
        const Profile& profile = profiles[column.index];
        const bool isKeyed = table.dating() || !table.years.empty();
        if (column.certainty != Certainty::Likely || column.role.item || profile.levels.empty())
            continue;
        if (hasItems && !isKeyed && std::ranges::all_of(profile.levels, [](std::string_view level) {
                return readPeriod(GridCell{level}.toString()).isKnown() ||
                       isWord("trailing", GridCell{level}.toString());
            }))
            column.role = {Kind::PeriodEnd};
        else if (hasItems && column.index == 0 && !profile.isNumeric() && !table.naming())
            column.role = {Kind::Company};
        if (column.role.kind != Kind::Ignore)
            column.note.clear();
    }
}

/// In a table that names its companies, a column of nothing but years is the year, whatever its header.
void guessYear(RecordTable& table, const std::vector<Profile>& profiles)
{
    constexpr int firstYear = 1950;
    const auto isYear = [](std::string_view level) {
        const int number = GridCell{level}.toString().toInt();
        return number >= firstYear && number <= QDate::currentDate().year();
    };
    const auto holdsYears = [&](const TableColumn& column) {
        const Profile& profile = profiles[column.index];
        return column.role.kind == Kind::Indicator && column.certainty != Certainty::Chosen &&
               profile.levels.size() > 1 && std::ranges::all_of(profile.levels, isYear);
    };
    if (!table.naming() || table.dating() || !table.years.empty() ||
        std::ranges::count_if(table.columns, holdsYears) != 1)
        return;
    // A year of founding stands beside companies that are each named once.
    if (const Profile& names = profiles[table.naming()->index];
        std::ssize(names.levels) < names.numbers + names.texts)
        std::ranges::find_if(table.columns, holdsYears)->role = {Kind::Year};
}

/// A label belongs to one year, so beside it "Revenue 2022" and "Revenue 2023" are indicators of one case.
bool hasYearsInHeaders(const RecordTable& table)
{
    return !table.dating() && !table.has(Kind::Label) &&
           std::ranges::any_of(table.columns, [](const TableColumn& column) {
               return isDatedItem(column.header) && column.holdsFigures() &&
                      (column.role.item || column.certainty != Certainty::Chosen);
           });
}

void takeYearsFromHeaders(RecordTable& table, const std::vector<Profile>& profiles, CaptionContext context,
                          ImportLog& log)
{
    std::set<std::pair<QString, int>> taken;
    for (TableColumn& column : table.columns) {
        const DatedName dated = splitYear(column.header);
        const Profile& profile = profiles[column.index];
        if (dated.year == noYear && column.holdsFigures()) {
            column.role = {Kind::Ignore};
            column.note = tr("No year in its header");
            log.warn(tr("A column was not read: the other headers give a year, and it does not."),
                     column.header);
        } else if (column.holdsFigures()) {
            // Two columns of one name and year would be added up as its parts.
            column.dated = {taken.emplace(dated.name, dated.year).second ? dated.name : column.header,
                            dated.year};
            column.unit = column.unit.within(readCaptionUnit(dated.name));
            table.years.insert(dated.year);
            if (column.certainty != Certainty::Chosen && matchCaption(dated.name, context).item)
                recognise(column, dated.name, profile, context);
        }
    }
}

} // namespace

bool TableColumn::holdsFigures() const
{
    return role.item || role.kind == Kind::Indicator || role.kind == Kind::Unmatched;
}

const TableColumn* RecordTable::find(Role::Kind kind) const
{
    const auto found =
        std::ranges::find(columns, kind, [](const TableColumn& each) { return each.role.kind; });
    return found == columns.end() ? nullptr : &*found;
}

GridCell RecordTable::cell(int row, Role::Kind kind) const
{
    const TableColumn* column = find(kind);
    return column ? column->cell(*grid, row) : GridCell();
}

int findHeaderRow(const Grid& grid)
{
    const int rows = std::min(grid.rowCount(), 100);
    int widest = 0;
    for (int row = 0; row < rows; ++row)
        widest = std::max(widest, grid.filledCount(row));
    const auto namesKey = [&](int row) {
        const QString first = grid.textAt(row, 0);
        return isWord("company", first) || isWord("code", first) || isWord("year", first);
    };
    int header = -1;
    for (int row = 0; row < rows; ++row) {
        if (!stackedHeaders(grid, row).isEmpty())
            return row;
        const int filled = grid.filledCount(row);
        const int texts = countKind(grid, row, CellValue::Kind::Text);
        if (header >= 0 && texts < filled)
            break;
        // A row of group names above the header is less full than it.
        const bool isFuller =
            header < 0 || filled > grid.filledCount(header) + (namesKey(row) && !namesKey(header) ? 0 : 1);
        if (2 * filled > widest && isFuller && 2 * texts >= filled)
            header = row;
        else if (2 * filled > widest && header < 0)
            break;
    }
    return header;
}

Result<RecordTable> surveyTable(const Grid& grid, bool isCommaSeparated, const ImportOptions& options,
                                ImportLog& log)
{
    RecordTable table{.grid = &grid, .headerRow = findHeaderRow(grid)};
    if (table.headerRow < 0)
        return Error{grid.name(),
                     tr("No row names the columns, and no row gives the periods of a statement."),
                     tr("Add a header row above the figures.")};
    const QStringList stacked = stackedHeaders(grid, table.headerRow);
    table.firstRow = stacked.isEmpty() ? findFirstRecord(grid, table.headerRow) : table.headerRow + 2;
    for (int row = 0; row < table.headerRow; ++row) {
        for (int column = 0; column < grid.widthOf(row); ++column)
            table.unit = table.unit.within(readUnit(grid.textAt(row, column)));
        if (grid.widthOf(row) > 0)
            log.skip({&grid, row}, tr("A title"));
    }
    std::vector<Profile> profiles(grid.columnCount());
    parallelFor(grid.columnCount(), [&](int column) { profiles[column] = profileOf(table, column); });

    const CaptionContext context = contextOf(table);
    QHash<QString, int> uses;
    for (int index = 0; index < grid.columnCount(); ++index) {
        TableColumn& column = table.columns.emplace_back(TableColumn{.index = index});
        QStringList headers;
        for (int row = table.headerRow; row < table.firstRow; ++row) {
            headers.append(grid.textAt(row, index).simplified());
            column.unit = column.unit.within(
                readCaptionUnit(row == table.headerRow ? headers.last() : '(' + headers.last() + ')'));
        }
        if (table.headerRow > 0 && headers.join(QString()).isEmpty())
            headers.append(grid.textAt(table.headerRow - 1, index).simplified());
        if (!stacked.isEmpty())
            headers = {stacked.value(index)};
        headers.removeAll(QString());
        const QString name = headers.value(0, tr("Column %1").arg(columnLetters(index)));
        for (column.header = name; uses[column.header]++ > 0;)
            column.header = QString("%1 (%2)").arg(name).arg(uses[name]);
        column.dated = {column.header};
        if (const std::optional<Role> role = chosenRole(options.roles, column.header)) {
            column.role = *role;
            column.certainty = Certainty::Chosen;
        } else if (std::ranges::none_of(headers, [&](const QString& each) {
                       return recognise(column, each, profiles[index], context);
                   })) {
            guessFromValues(column, profiles[index], !headers.isEmpty());
        }
    }
    dropLoneRoles(table, profiles);
    if (hasYearsInHeaders(table))
        takeYearsFromHeaders(table, profiles, context, log);
    guessKeys(table, profiles);
    guessYear(table, profiles);
    settleRivals(table, profiles);
    fillGroups(table, log);

    FormatClues clues;
    for (const TableColumn& column : table.columns) {
        log.mappings.push_back({column.header,
                                column.header,
                                column.role,
                                column.certainty,
                                column.note,
                                {&grid, table.headerRow, column.index}});
        const Kind kind = column.role.kind;
        if (kind == Kind::Item || kind == Kind::Indicator || kind == Kind::Value || kind == Kind::Unmatched)
            clues.add(profiles[column.index].clues);
    }
    TRY_ASSIGN(table.format, log.settleNumberFormat(clues, options, isCommaSeparated));
    return table;
}

} // namespace tickmark::importing
