#include "core/import/tables/PrintedTable.h"

#include "core/import/meanings/Dictionary.h"
#include "core/import/tables/PeriodHeaders.h"
#include "core/import/words/Titles.h"
#include "core/statements/Source.h"
#include "core/support/Text.h"

#include <QRegularExpression>

#include <ranges>

namespace tickmark::importing {
namespace {

constexpr int rowsSampled = 300;

/// The total beside twelve months or four quarters is their year.
void addYearTotal(PrintedTable& table)
{
    const std::vector<PeriodColumn>& parts = table.columns;
    const Period first = readPeriod(parts.front().periodText);
    const Period last = readPeriod(parts.back().periodText);
    const bool areMonths = parts.size() == monthsInYear && first.end.isValid() &&
                           isSamePeriodEnd(first.end.addMonths(monthsInYear - 1), last.end);
    const bool areQuarters =
        parts.size() == 4 && first.monthsElapsed == 3 && last.monthsElapsed == monthsInYear;
    const int next = parts.back().index + 1;
    const QString heading = table.grid->textAt(table.headerRow, next);
    if (!(areMonths || areQuarters) || !isWord("total", heading))
        return;
    const QString end = areMonths
                            ? lastDayOfMonthNumber(last.end.year() * monthsInYear + last.end.month() - 1)
                                  .toString(Qt::ISODate)
                            : QString::number(last.year);
    table.columns.push_back(
        {.index = next, .heading = heading, .periodText = "12 months " + end, .unit = parts.back().unit});
}

/// A header row above the periods, whose cells each span the columns up to the next.
QString spanningText(const Grid& grid, int row, int column, int firstColumn)
{
    while (column > firstColumn && grid.at(row, column).isEmpty())
        --column;
    return grid.textAt(row, column);
}

class TableFinder
{
public:
    explicit TableFinder(const Grid& grid) : m_grid(grid) {}

    std::vector<PrintedTable> find()
    {
        const std::vector<Header> headers = findHeaders(m_grid);
        int previous = -1;
        for (size_t index = 0; index < headers.size(); ++index) {
            const auto& [row, columns] = headers[index];
            addTables(row, columns, previous,
                      index + 1 < headers.size() ? headers[index + 1].row : m_grid.rowCount());
            previous = row;
        }
        return std::move(m_tables);
    }

private:
    /// Beside a line item's caption, only a unit or a remark on the period continues a header.
    [[nodiscard]] bool isHeaderPart(int row, const std::vector<int>& columns) const
    {
        const QString caption = m_grid.textAt(row, 0);
        const bool isLine = namesLine(caption);
        const bool isTitle = !caption.isEmpty() && m_grid.widthOf(row) == 1;
        return !isTitle && !hasNumbers(m_grid, row) && std::ranges::any_of(columns, [&](int column) {
            const QString text = m_grid.textAt(row, column);
            return holdsText(m_grid.at(row, column)) &&
                   (!isLine || readUnit(text).scale || readPeriod(text).isKnown() ||
                    says("column_remark", text));
        });
    }

    [[nodiscard]] PeriodColumn describeColumn(int column, int firstColumn, int top, int header,
                                              int bottom) const
    {
        QStringList all;
        QStringList dated;
        PeriodColumn described{.index = column};
        for (int row = top; row < bottom; ++row) {
            QString text =
                (row < header ? spanningText(m_grid, row, column, firstColumn) : m_grid.textAt(row, column))
                    .simplified();
            if (const QDate day = dateOfDayNumber(text); day.isValid())
                text = day.toString(Qt::ISODate);
            const bool isDate = readPeriod(text).isKnown();
            if (text.isEmpty() || (row != header && isDate && isWord("other_date", m_grid.textAt(row, 0))))
                continue;
            all += text;
            described.unit = described.unit.within(readUnit(text));
            if (row <= header || isDate || readPeriod(text).months > 0)
                dated += text;
        }
        described.heading = all.isEmpty() ? tr("Column %1").arg(columnLetters(column)) : all.join(' ');
        described.words = described.heading;
        const QString own = m_grid.textAt(header, column);
        described.periodText =
            relativeYear(own) && !readPeriod(dated.join(' ')).isKnown() ? own : dated.join(' ');
        // "Year ended 31 March" may stand in the corner, with only the years over the columns.
        if (const QString corner = m_grid.textAt(header, 0);
            !readPeriod(corner).isKnown() && readPeriod(corner + ' ' + described.periodText).end.isValid() &&
            !readPeriod(described.periodText).end.isValid())
            described.periodText = corner + ' ' + described.periodText;
        return described;
    }

    /// Counts distinct items, since a column of sections repeats a few.
    [[nodiscard]] qsizetype itemsIn(int column, const std::vector<int>& rows) const
    {
        QSet<const LineItem*> items{nullptr};
        for (const int row : rows | std::views::take(rowsSampled))
            items << (holdsText(m_grid.at(row, column)) ? matchCaption(m_grid.textAt(row, column)).item
                                                        : nullptr);
        return items.size() - 1;
    }

    /// The columns from `first` up to `end` that hold captions, the one with the most line items first.
    [[nodiscard]] std::vector<int> captionColumns(int first, int end, int header,
                                                  const std::vector<int>& rows) const
    {
        std::vector<std::tuple<int, int, int>> scored;
        for (int column = first; column < end; ++column) {
            const QString heading = m_grid.textAt(header, column);
            const auto isText = [&](int row) {
                return m_grid.at(row, column).text.size() > 1 && holdsText(m_grid.at(row, column));
            };
            const auto texts = std::ranges::count_if(rows | std::views::take(rowsSampled), isText);
            const qsizetype matches = texts > 0 ? itemsIn(column, rows) : 0;
            const bool namesCompanies =
                isWord("company", heading) && !isWord("caption", heading) && end - first > 1 && matches < 2;
            if (texts > 0 && (first == 0 || matches > 0) && !namesCompanies && !isWord("note", heading) &&
                !isWord("statement", heading))
                scored.emplace_back(-matches, -texts, column);
        }
        std::ranges::sort(scored);
        std::vector<int> columns;
        for (const auto& each : scored)
            columns.push_back(std::get<2>(each));
        return columns;
    }

    /// Whether `neighbour` has no heading of its own, and figures only where `column` has none.
    [[nodiscard]] bool isOverflow(const PrintedTable& table, int column, int neighbour) const
    {
        if (neighbour < 0 || !m_grid.at(table.headerRow, neighbour).isEmpty() ||
            std::ranges::count(table.captionColumns, neighbour) > 0 ||
            isWord("note", m_grid.textAt(table.headerRow + 1, neighbour)))
            return false;
        int figures = 0;
        for (const int row : table.rows) {
            if (!holdsFigure(m_grid.at(row, neighbour)))
                continue;
            if (holdsFigure(m_grid.at(row, column)) ||
                readCellEitherWay(m_grid.at(row, neighbour)).kind == CellValue::Kind::Percent)
                return false;
            ++figures;
        }
        return figures > 0;
    }

    void findOverflows(PrintedTable& table) const
    {
        const int first = table.columns.front().index;
        const int side = isOverflow(table, first, first - 1) ? -1 : 1;
        for (PeriodColumn& column : table.columns)
            column.overflow = isOverflow(table, column.index, column.index + side) ? column.index + side : -1;
    }

    /// The texts between the header and the last figures above it, the nearest first.
    [[nodiscard]] QStringList titlesAbove(int top, int header, int firstColumn, int previousHeader) const
    {
        QStringList titles;
        for (int row = header;
             row > previousHeader && (row >= top || !hasNumbers(m_grid, row) || previousHeader < 0); --row) {
            for (int column = 0; column < (row >= top ? firstColumn : m_grid.widthOf(row)); ++column) {
                if (const QString text = m_grid.textAt(row, column); !text.isEmpty())
                    titles += text;
            }
        }
        return titles;
    }

    void addTables(int header, const std::vector<int>& columns, int previousHeader, int end)
    {
        int top = header;
        while (top > std::max(previousHeader + 1, header - 3) && isHeaderPart(top - 1, columns) &&
               !statementInTitle(spanningText(m_grid, top - 1, columns.back(), 1)))
            --top;
        int bottom = header + 1;
        while (bottom < std::min(end, header + 6) && isHeaderPart(bottom, columns))
            ++bottom;
        PrintedTable table{.grid = &m_grid,
                           .headerRow = header,
                           .titles = titlesAbove(top, header, columns.front(), previousHeader)};
        for (int row = bottom; row < end; ++row) {
            if (m_grid.widthOf(row) > 0)
                table.rows.push_back(row);
        }
        // Statements side by side each have captions of their own. Figures may stand to the left of the
        // first.
        for (int first = 0; const int column : columns) {
            if (std::vector<int> captions = captionColumns(first, column, header, table.rows);
                !captions.empty()) {
                if (!table.captionColumns.empty()) {
                    addPanel(table);
                    table.columns.clear();
                }
                table.captionColumns = std::move(captions);
            }
            table.columns.push_back(describeColumn(column, columns.front(), top, header, bottom));
            first = column + 1;
        }
        // A bilingual file may have the language that we know on the right.
        const std::vector<int> right =
            captionColumns(columns.back() + 1, m_grid.columnCount(), header, table.rows);
        if (table.captionColumns.empty() ||
            (!right.empty() &&
             itemsIn(right.front(), table.rows) > 2 * itemsIn(table.captionColumns.front(), table.rows) + 1))
            table.captionColumns.insert(table.captionColumns.begin(), right.begin(), right.end());
        if (!table.captionColumns.empty())
            addPanel(table);
    }

    /// Splits the rows where a company column changes, or a title starts another statement under the same
    /// header.
    void addPanel(PrintedTable whole)
    {
        addYearTotal(whole);
        findOverflows(whole);
        int companyColumn = -1;
        for (int column = whole.columns.front().index - 1; column >= 0; --column) {
            const QString heading = m_grid.textAt(whole.headerRow, column);
            const bool holdsNames = heading.isEmpty() && !whole.rows.empty() &&
                                    std::ranges::all_of(whole.rows | std::views::take(2), [&](int row) {
                                        return !companyInTitle(m_grid.textAt(row, column)).isEmpty();
                                    });
            if ((isWord("company", heading) || isWord("code", heading) || holdsNames) &&
                column != whole.captionColumns.front())
                companyColumn = column;
        }
        std::erase(whole.captionColumns, companyColumn);
        const std::vector<int> rows = std::exchange(whole.rows, {});
        m_tables.push_back(whole);
        for (const int row : rows) {
            const QString company = companyColumn < 0 ? QString() : m_grid.textAt(row, companyColumn);
            const QString caption = whole.captionAt(row);
            const auto isFigure = [&](const PeriodColumn& column) {
                return holdsFigure(m_grid.at(row, whole.figureSpot(row, column).column));
            };
            const bool isTitle = std::ranges::none_of(whole.columns, isFigure) && statementInTitle(caption) &&
                                 !says("within_statement", caption);
            if (isTitle || (!company.isEmpty() && company != whole.company)) {
                whole.company = company.isEmpty() ? whole.company : company;
                if (!m_tables.back().rows.empty())
                    m_tables.push_back(whole);
                m_tables.back().company = whole.company;
            }
            if (isTitle)
                m_tables.back().titles.prepend(caption);
            else
                m_tables.back().rows.push_back(row);
        }
    }

    const Grid& m_grid;
    std::vector<PrintedTable> m_tables;
};

} // namespace

Spot PrintedTable::captionSpot(int row) const
{
    const auto column =
        std::ranges::find_if(captionColumns, [&](int each) { return holdsText(grid->at(row, each)); });
    return {grid, row, column == captionColumns.end() ? -1 : *column};
}

QString PrintedTable::captionAt(int row) const
{
    const Spot spot = captionSpot(row);
    return spot.column < 0 ? QString() : grid->textAt(row, spot.column).simplified();
}

Spot PrintedTable::figureSpot(int row, const PeriodColumn& column) const
{
    return {grid, row,
            column.overflow >= 0 && holdsFigure(grid->at(row, column.overflow)) ? column.overflow
                                                                                : column.index};
}

CellValue PrintedTable::figureAt(int row, const PeriodColumn& column, NumberFormat format) const
{
    return readCell(grid->at(row, figureSpot(row, column).column), format);
}

QSet<const LineItem*> PrintedTable::items() const
{
    QSet<const LineItem*> found;
    for (const int row : rows | std::views::take(rowsSampled))
        found << matchCaption(captionAt(row)).item;
    found.remove(nullptr);
    return found;
}

std::vector<PrintedTable> findTables(const Grid& grid)
{
    std::vector<PrintedTable> tables = TableFinder(grid).find();
    // A unit holds for the rest of its sheet, and one in a footer for all of it.
    StatedUnit footer;
    for (int row = grid.rowCount() - 1;
         !tables.empty() && row > tables.back().headerRow && !hasNumbers(grid, row); --row) {
        for (int column = 0; column < grid.widthOf(row); ++column)
            footer = footer.within(readUnit(grid.textAt(row, column)));
    }
    StatedUnit above = readUnit(grid.name()).within(footer);
    for (PrintedTable& table : tables) {
        QStringList texts = table.titles;
        for (size_t at = 0; at < table.rows.size() && !hasNumbers(grid, table.rows[at]); ++at)
            texts += table.captionAt(table.rows[at]);
        for (int column = 0; !table.rows.empty() && column < grid.widthOf(table.headerRow); ++column) {
            if (isWord("unit", grid.textAt(table.headerRow, column)))
                texts += '(' + grid.textAt(table.rows.front(), column) + ')';
        }
        for (const QString& text : texts)
            table.unit = table.unit.within(readUnit(text));
        table.unit = table.unit.within(above);
        above = table.columns.front().unit.within(table.unit);
        for (const QString& title : table.titles) {
            const std::optional<Statement> named = statementInTitle(title);
            if (named && (!table.titledAs || title.contains('(')) && table.titledAs != Statement::Other)
                table.titledAs = !table.titledAs || named == Statement::Other ? named : table.titledAs;
        }
        if (!table.titledAs)
            table.titledAs = statementNamed(grid.name());
    }
    std::erase_if(tables, [&](const PrintedTable& table) {
        return std::ranges::none_of(table.rows, [&](int row) { return hasNumbers(grid, row); });
    });
    return tables;
}

} // namespace tickmark::importing
