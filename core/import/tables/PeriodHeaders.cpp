#include "core/import/tables/PeriodHeaders.h"

#include "core/import/Numbers.h"
#include "core/import/meanings/Dictionary.h"
#include "core/import/words/Periods.h"
#include "core/import/words/Titles.h"
#include "core/import/words/Units.h"

#include <QRegularExpression>

#include <map>
#include <set>

namespace tickmark::importing {
namespace {

bool isPeriodHeading(GridCell cell)
{
    static const QRegularExpression bare(R"(^(?:19|20)\d\d(?:[.,]0|\.[01]\d|[01]\d[0-3]\d)?$)");
    if (cell.isEmpty() || cell.text.size() > 120)
        return false;
    const QString text = cell.toString();
    if (holdsNumber(cell) && !text.contains(bare))
        return false;
    return readPeriod(text).isKnown() || relativeYear(text).has_value();
}

/// Whether text beside a row of periods could stand in a header's corner.
bool isCorner(const QString& text)
{
    return text.isEmpty() || isWord("caption", text) || isWord("year", text) || isWord("period_end", text) ||
           statementInTitle(text) || readUnit(text).scale || readPeriod(text).months > 0;
}

/// Dates that have lost their format: day numbers a year apart, or at the ends of months. Below other
/// numbers, where amounts might look so by chance, they must be both.
std::vector<int> dayNumberColumns(const Grid& grid, int row)
{
    std::vector<int> columns;
    std::vector<QDate> days;
    for (int column = 0; column < grid.widthOf(row); ++column) {
        const QString text = grid.textAt(row, column);
        if (holdsNumber(grid.at(row, column))) {
            columns.push_back(column);
            if (!days.emplace_back(dateOfDayNumber(text)).isValid())
                return {};
        } else if (columns.empty() ? !isCorner(text) && !isWord("note", text) : namesLine(text)) {
            return {};
        }
    }
    std::ranges::sort(days);
    const auto isNoYear = [](QDate first, QDate next) {
        return first.daysTo(next) < 364 || first.daysTo(next) > 371;
    };
    const bool areYears = days.size() > 1 && std::ranges::adjacent_find(days, isNoYear) == days.end();
    const bool areMonthEnds =
        std::ranges::all_of(days, [](QDate day) { return day.day() == day.daysInMonth(); });
    if (areYears == areMonthEnds)
        return areYears ? columns : std::vector<int>();
    for (int above = row - 1; above >= 0; --above) {
        if (hasNumbers(grid, above))
            return {};
    }
    return columns;
}

/// The first column holds figures where the captions stand to their right. Otherwise a period there is a
/// title.
bool isFirstColumnDated(const Grid& grid, int row, const std::vector<int>& others)
{
    const QString text = grid.textAt(row, 0);
    const auto isSameYear = [&](int column) {
        return readPeriod(grid.textAt(row, column)).fiscalYear() == readPeriod(text).fiscalYear();
    };
    if (!isPeriodHeading(grid.at(row, 0)) || std::ranges::any_of(others, isSameYear) ||
        (others.empty() && !isWord("caption", grid.textAt(row, 1))))
        return false;
    int below = row + 1;
    while (below < std::min(grid.rowCount(), row + 10) && !holdsFigure(grid.at(below, 0)))
        ++below;
    return below < std::min(grid.rowCount(), row + 10) && !isPeriodHeading(grid.at(below, 0));
}

/// Whether bare numbers are years, and not amounts that look like them. Under another header they must run on
/// from one another or repeat that header's.
bool areYears(const Grid& grid, int row, const std::vector<int>& columns, const Header* above)
{
    const auto yearsIn = [&](int at, const std::vector<int>& among) {
        std::set<int> years;
        for (const int column : among)
            years.insert(readPeriod(grid.textAt(at, column)).fiscalYear());
        return years;
    };
    const std::set<int> years = yearsIn(row, columns);
    const bool isSeries = years.size() > 1 && *years.rbegin() - *years.begin() + 1 == std::ssize(years);
    return !above || isSeries ||
           (2 * columns.size() >= above->columns.size() &&
            std::ranges::includes(yearsIn(above->row, above->columns), years));
}

/// The columns in which a row gives periods; none where it is no header. `above` is the last header, if any.
std::vector<int> periodColumnsOf(const Grid& grid, int row, const Header* above)
{
    constexpr size_t fewestBesideNumbers = 4;
    int numbers = 0;
    std::vector<int> columns;
    int bare = 0;
    for (int column = 1; column < grid.widthOf(row); ++column) {
        const GridCell cell = grid.at(row, column);
        if (isPeriodHeading(cell)) {
            columns.push_back(column);
            bare += holdsNumber(cell);
        } else if (holdsNumber(cell)) {
            ++numbers;
        }
    }
    // A long run of periods may have a count of years or a rate of growth beside it.
    if (numbers > 0 && (columns.size() < fewestBesideNumbers || numbers > 1))
        return dayNumberColumns(grid, row);
    if (isFirstColumnDated(grid, row, columns))
        columns.insert(columns.begin(), 0);
    if (columns.empty())
        return {};
    QString caption;
    for (int column = 0; column < columns.front() && caption.isEmpty(); ++column)
        caption = grid.textAt(row, column);
    // A title that stands alone over the captions is no heading of a column.
    if (caption.isEmpty() && columns.size() == 1 && statementInTitle(grid.textAt(row, columns.front())))
        return {};
    if (says("file_date", caption))
        return {};
    const int last = grid.widthOf(row) - 1;
    if (caption.isEmpty() && bare > 0 &&
        (namesLine(grid.textAt(row, last)) || namesLine(grid.textAt(row, columns.front() + 1))))
        return {};
    if (bare > 0)
        return (!namesLine(caption) || isWord("caption", caption)) && areYears(grid, row, columns, above)
                   ? columns
                   : std::vector<int>();
    // A line may hold dates of its own, such as those of filing.
    return !above || !isWord("other_date", caption) ? columns : std::vector<int>();
}

/// The one column of a statement that leaves its period to the title: the only one of amounts, the outer of
/// an inner and an outer one, or the total of several.
std::optional<Header> findLoneColumn(const Grid& grid)
{
    std::map<int, std::set<int>> rowsByColumn;
    int firstRow = -1;
    int items = 0;
    for (int row = 0; row < std::min(grid.rowCount(), 300); ++row) {
        int caption = 0;
        while (caption < grid.widthOf(row) && !holdsText(grid.at(row, caption)))
            ++caption;
        for (int column = caption + 1; column < grid.widthOf(row); ++column) {
            if (readCellEitherWay(grid.at(row, column)).kind == CellValue::Kind::Number)
                rowsByColumn[column].insert(row);
        }
        firstRow = firstRow < 0 && !rowsByColumn.empty() ? row : firstRow;
        items +=
            firstRow >= 0 && caption + 1 < grid.widthOf(row) && matchCaption(grid.textAt(row, caption)).item;
    }
    if (items < 2 || firstRow < 1)
        return std::nullopt;
    std::vector<int> columns;
    std::vector<int> rows;
    for (const auto& [column, filled] : rowsByColumn) {
        bool holdsCodes = false;
        for (int row = 0; row < firstRow; ++row)
            holdsCodes |= isWord("account_code", grid.textAt(row, column));
        if (!holdsCodes)
            columns.push_back(column);
        if (filled.size() > rows.size())
            rows.assign(filled.begin(), filled.end());
    }
    const int whole = columns.size() > 2 ? wholeAmong(grid, rows, columns, NumberFormat::DecimalPoint) : -1;
    const int last = whole < 0 ? rowsByColumn.rbegin()->first : whole;
    int header = firstRow - 1;
    while (header > 0 && grid.at(header, last).isEmpty() && !readPeriod(grid.textAt(header, 0)).isKnown())
        --header;
    const auto isAside = [&](const auto& each) {
        const auto isShared = [&](int row) { return rowsByColumn.at(last).contains(row); };
        return each.first == last || isWord("note", grid.textAt(header, each.first)) ||
               (each.first == last - 1 && grid.at(header, each.first).isEmpty() &&
                std::ranges::none_of(each.second, isShared)) ||
               isWord("account_code", grid.textAt(header, each.first));
    };
    const bool isOnlyTotal =
        isWord("total", grid.textAt(header, last)) && !isWord("total", grid.textAt(header, last - 1));
    if (whole < 0 && !isOnlyTotal && !std::ranges::all_of(rowsByColumn, isAside))
        return std::nullopt;
    return Header{header, {last}};
}

} // namespace

std::vector<Header> findHeaders(const Grid& grid)
{
    constexpr int mostRowsBeforeHeader = 100;
    std::vector<Header> headers;
    for (int row = 0, filled = 0;
         row < grid.rowCount() && (!headers.empty() || filled < mostRowsBeforeHeader); ++row) {
        filled += grid.widthOf(row) > 0;
        std::vector<int> columns = periodColumnsOf(grid, row, headers.empty() ? nullptr : &headers.back());
        if (columns.empty())
            continue;
        // Of header rows that touch, the fullest gives the columns.
        const bool touches = !headers.empty() && row == headers.back().row + 1;
        if (touches && columns.size() > headers.back().columns.size())
            headers.pop_back();
        else if (touches && holdsText(grid.at(row, columns.front())))
            continue;
        headers.push_back({row, std::move(columns)});
    }
    if (const std::optional<Header> lone = headers.empty() ? findLoneColumn(grid) : std::nullopt)
        headers.push_back(*lone);
    return headers;
}

int wholeAmong(const Grid& grid, std::span<const int> rows, const std::vector<int>& columns,
               NumberFormat format)
{
    constexpr double leastShareOfRows = 0.8;
    const auto amountAt = [&](int row, int column) {
        const CellValue figure = readCell(grid.at(row, column), format);
        return figure.kind == CellValue::Kind::Number ? figure.value : 0;
    };
    for (const int whole : columns) {
        int given = 0;
        int agreeing = 0;
        for (const int row : rows) {
            const double stated = amountAt(row, whole);
            double others = -stated;
            for (const int column : columns)
                others += amountAt(row, column);
            const auto equals = [&](double other) {
                return std::abs(other - stated) <= std::abs(stated) / 1000;
            };
            given += stated != 0;
            agreeing += stated != 0 && (equals(others) || equals(others / double(columns.size() - 1)));
        }
        if (given > 0 && agreeing >= leastShareOfRows * given)
            return whole;
    }
    return -1;
}

bool namesLine(const QString& caption)
{
    return matchCaption(caption).item && !isWord("side", caption);
}

bool holdsNumber(GridCell cell)
{
    return readCellEitherWay(cell).isNumber();
}

bool holdsFigure(GridCell cell)
{
    const CellValue::Kind kind = readCellEitherWay(cell).kind;
    return kind != CellValue::Kind::Blank && kind != CellValue::Kind::Text;
}

bool holdsText(GridCell cell)
{
    return readCellEitherWay(cell).kind == CellValue::Kind::Text;
}

bool hasNumbers(const Grid& grid, int row)
{
    for (int column = 0; column < grid.widthOf(row); ++column) {
        if (holdsNumber(grid.at(row, column)))
            return true;
    }
    return false;
}

} // namespace tickmark::importing
