#include "core/import/layouts/Blocks.h"

#include "core/import/Captions.h"
#include "core/import/Titles.h"
#include "core/statements/Source.h"
#include "core/support/Text.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

bool holdsNumber(GridCell cell)
{
    return readFigureEitherWay(cell).isNumber();
}

bool holdsFigure(GridCell cell)
{
    const Figure::Kind kind = readFigureEitherWay(cell).kind;
    return kind != Figure::Kind::Blank && kind != Figure::Kind::Text;
}

bool holdsText(GridCell cell)
{
    return readFigureEitherWay(cell).kind == Figure::Kind::Text;
}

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

bool hasNumbers(const Grid& grid, int row)
{
    for (int column = 0; column < grid.widthOf(row); ++column) {
        if (holdsNumber(grid.at(row, column)))
            return true;
    }
    return false;
}

/// The columns in which a row gives periods; none where it is no header.
std::vector<int> periodColumnsOf(const Grid& grid, int row, bool isUnderHeader)
{
    std::vector<int> columns;
    int bare = 0;
    for (int column = 1; column < grid.widthOf(row); ++column) {
        const GridCell cell = grid.at(row, column);
        if (isPeriodHeading(cell)) {
            columns.push_back(column);
            bare += holdsNumber(cell);
        } else if (holdsNumber(cell)) {
            return {};
        }
    }
    if (columns.empty())
        return {};
    QString caption;
    for (int column = 0; column < columns.front() && caption.isEmpty(); ++column)
        caption = grid.textAt(row, column);
    // A title that stands alone over the captions is no heading of a column.
    if (caption.isEmpty() && columns.size() == 1 && statementInTitle(grid.textAt(row, columns.front())))
        return {};
    if (isFileDate(caption))
        return {};
    const bool isNeutral = caption.isEmpty() || isWord("caption", caption) || isWord("year", caption) ||
                           isWord("period_end", caption) || statementInTitle(caption) ||
                           readUnit(caption).scale || readPeriod(caption).months > 0;
    if (isNeutral || isWord("note", caption) || isWord("note", grid.textAt(row, columns.front() - 1)))
        return columns;
    // Amounts can look like years, and a line may hold dates of its own, such as those of filing.
    const auto yearAt = [&](int column) { return readPeriod(grid.textAt(row, column)).fiscalYear(); };
    const bool isSeries = columns.size() > 1 && std::ranges::adjacent_find(columns, [&](int left, int right) {
                                                    return std::abs(yearAt(left) - yearAt(right)) != 1;
                                                }) == columns.end();
    const bool isLine = matchCaption(caption).item && !isWord("side", caption);
    if (bare > 0)
        return !isLine && (!isUnderHeader || (isSeries && isWord("side", caption))) ? columns
                                                                                    : std::vector<int>();
    return !isUnderHeader || !isWord("other_date", caption) ? columns : std::vector<int>();
}

/// A row that heads columns of figures, and those columns.
using Header = std::pair<int, std::vector<int>>;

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
            if (readFigureEitherWay(grid.at(row, column)).kind == Figure::Kind::Number)
                rowsByColumn[column].insert(row);
        }
        firstRow = firstRow < 0 && !rowsByColumn.empty() ? row : firstRow;
        items +=
            firstRow >= 0 && caption + 1 < grid.widthOf(row) && matchCaption(grid.textAt(row, caption)).item;
    }
    if (items < 2 || firstRow < 1)
        return std::nullopt;
    const int last = rowsByColumn.rbegin()->first;
    int header = firstRow - 1;
    while (header > 0 && grid.at(header, last).isEmpty() && !readPeriod(grid.textAt(header, 0)).isKnown())
        --header;
    const auto isAside = [&](const auto& each) {
        const auto isShared = [&](int row) { return rowsByColumn.at(last).contains(row); };
        return each.first == last || isWord("note", grid.textAt(header, each.first)) ||
               (each.first == last - 1 && grid.at(header, each.first).isEmpty() &&
                std::ranges::none_of(each.second, isShared));
    };
    if (!isWord("total", grid.textAt(header, last)) && !std::ranges::all_of(rowsByColumn, isAside))
        return std::nullopt;
    return Header{header, {last}};
}

/// Twelve months or four quarters give way to the total beside them.
void preferYearTotal(Block& block)
{
    const std::vector<PeriodColumn>& parts = block.columns;
    const Period first = readPeriod(parts.front().periodText);
    const Period last = readPeriod(parts.back().periodText);
    const bool areMonths =
        parts.size() == 12 && first.end.isValid() && isSamePeriodEnd(first.end.addMonths(11), last.end);
    const bool areQuarters = parts.size() == 4 && first.months == 3 && last.months == 3;
    const int next = parts.back().index + 1;
    if (const QString heading = block.grid->textAt(block.headerRow, next);
        (areMonths || areQuarters) && isWord("total", heading))
        block.columns = {{.index = next,
                          .heading = heading,
                          .periodText = "12 months " + (last.end.isValid() ? last.end.toString(Qt::ISODate)
                                                                           : QString::number(last.year)),
                          .unit = parts.back().unit}};
}

/// A header row above the periods, whose cells each span the columns up to the next.
QString spanningText(const Grid& grid, int row, int column, int firstColumn)
{
    while (column > firstColumn && grid.at(row, column).isEmpty())
        --column;
    return grid.textAt(row, column);
}

class BlockFinder
{
public:
    explicit BlockFinder(const Grid& grid) : m_grid(grid) {}

    std::vector<Block> find()
    {
        constexpr int mostRowsBeforeHeader = 100;
        std::vector<Header> headers;
        for (int row = 0, filled = 0;
             row < m_grid.rowCount() && (!headers.empty() || filled < mostRowsBeforeHeader); ++row) {
            filled += m_grid.widthOf(row) > 0;
            std::vector<int> columns = periodColumnsOf(m_grid, row, !headers.empty());
            if (columns.empty())
                continue;
            // Of header rows that touch, the fullest gives the columns.
            const bool touches = !headers.empty() && row == headers.back().first + 1;
            if (touches && columns.size() > headers.back().second.size())
                headers.pop_back();
            else if (touches && holdsText(m_grid.at(row, columns.front())))
                continue;
            headers.emplace_back(row, std::move(columns));
        }
        if (const std::optional<Header> lone = headers.empty() ? findLoneColumn(m_grid) : std::nullopt)
            headers.push_back(*lone);
        int previous = -1;
        for (size_t index = 0; index < headers.size(); ++index) {
            const auto& [row, columns] = headers[index];
            addBlocks(row, columns, previous,
                      index + 1 < headers.size() ? headers[index + 1].first : m_grid.rowCount());
            previous = row;
        }
        return std::move(m_blocks);
    }

private:
    /// Beside a line item's caption, only a unit or a remark on the period continues a header.
    [[nodiscard]] bool isHeaderPart(int row, const std::vector<int>& columns) const
    {
        static const QRegularExpression remark =
            caseless("audited|actual|draft|restated|^(?-i)(?:[^#]|[A-Z]{3})$");
        const QString caption = m_grid.textAt(row, 0);
        const bool isLine = matchCaption(caption).item && !isWord("side", caption);
        return !hasNumbers(m_grid, row) && std::ranges::any_of(columns, [&](int column) {
            const QString text = m_grid.textAt(row, column);
            return holdsText(m_grid.at(row, column)) &&
                   (!isLine || readUnit(text).scale || readPeriod(text).isKnown() || text.contains(remark));
        });
    }

    [[nodiscard]] PeriodColumn describeColumn(int column, int firstColumn, int top, int header,
                                              int bottom) const
    {
        QStringList all;
        QStringList dated;
        PeriodColumn described{.index = column};
        for (int row = top; row < bottom; ++row) {
            const QString text =
                (row < header ? spanningText(m_grid, row, column, firstColumn) : m_grid.textAt(row, column))
                    .simplified();
            const bool isDate = readPeriod(text).isKnown();
            if (text.isEmpty() || (row != header && isDate && isWord("other_date", m_grid.textAt(row, 0))))
                continue;
            all += text;
            described.unit = described.unit.within(readUnit(text));
            if (row <= header || isDate || readPeriod(text).months > 0)
                dated += text;
        }
        described.heading = all.isEmpty() ? tr("Column %1").arg(columnLetters(column)) : all.join(' ');
        described.periodText = dated.join(' ');
        // "Year ended 31 March" may stand in the corner, with only the years over the columns.
        if (const QString corner = m_grid.textAt(header, 0);
            !readPeriod(corner).isKnown() && readPeriod(corner + ' ' + described.periodText).end.isValid() &&
            !readPeriod(described.periodText).end.isValid())
            described.periodText = corner + ' ' + described.periodText;
        return described;
    }

    /// The columns from `first` up to `end` that hold captions, the one with the most line items first.
    [[nodiscard]] std::vector<int> captionColumns(int first, int end, int header,
                                                  const std::vector<int>& rows) const
    {
        std::vector<std::tuple<int, int, int>> scored;
        for (int column = first; column < end; ++column) {
            int matches = 0;
            int texts = 0;
            const QString heading = m_grid.textAt(header, column);
            if (isWord("company", heading) && !isWord("caption", heading) && end - first > 1)
                continue;
            for (const int row : std::span(rows).first(std::min<size_t>(rows.size(), 300))) {
                if (m_grid.at(row, column).text.size() > 1 && holdsText(m_grid.at(row, column))) {
                    ++texts;
                    matches += matchCaption(m_grid.textAt(row, column)).item != nullptr;
                }
            }
            if (texts > 0 && (first == 0 || matches > 0) && !isWord("note", heading) &&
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
    [[nodiscard]] bool isOverflow(const Block& block, int column, int neighbour) const
    {
        if (neighbour < 0 || !m_grid.at(block.headerRow, neighbour).isEmpty() ||
            std::ranges::count(block.captionColumns, neighbour) > 0 ||
            isWord("note", m_grid.textAt(block.headerRow + 1, neighbour)))
            return false;
        int figures = 0;
        for (const int row : block.rows) {
            if (!holdsFigure(m_grid.at(row, neighbour)))
                continue;
            if (holdsFigure(m_grid.at(row, column)) ||
                readFigureEitherWay(m_grid.at(row, neighbour)).kind == Figure::Kind::Percent)
                return false;
            ++figures;
        }
        return figures > 0;
    }

    void findOverflows(Block& block) const
    {
        const int first = block.columns.front().index;
        const int side = isOverflow(block, first, first - 1) ? -1 : 1;
        for (PeriodColumn& column : block.columns)
            column.overflow = isOverflow(block, column.index, column.index + side) ? column.index + side : -1;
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

    void addBlocks(int header, const std::vector<int>& columns, int previousHeader, int end)
    {
        int top = header;
        while (top > std::max(previousHeader + 1, header - 3) && isHeaderPart(top - 1, columns) &&
               !statementInTitle(spanningText(m_grid, top - 1, columns.back(), 1)))
            --top;
        int bottom = header + 1;
        while (bottom < std::min(end, header + 6) && isHeaderPart(bottom, columns))
            ++bottom;
        Block block{.grid = &m_grid,
                    .headerRow = header,
                    .titles = titlesAbove(top, header, columns.front(), previousHeader)};
        for (int row = bottom; row < end; ++row) {
            if (m_grid.widthOf(row) > 0)
                block.rows.push_back(row);
        }
        // Statements side by side each have captions of their own.
        for (int first = 0; const int column : columns) {
            if (std::vector<int> captions = captionColumns(first, column, header, block.rows);
                !captions.empty()) {
                addPanel(block);
                block.columns.clear();
                block.captionColumns = std::move(captions);
            }
            if (!block.captionColumns.empty())
                block.columns.push_back(describeColumn(column, columns.front(), top, header, bottom));
            first = column + 1;
        }
        addPanel(block);
    }

    /// Splits the rows where a company column changes, or a title starts another statement under the same
    /// header.
    void addPanel(Block whole)
    {
        if (whole.columns.empty())
            return;
        preferYearTotal(whole);
        findOverflows(whole);
        int companyColumn = -1;
        for (int column = whole.columns.front().index - 1; column >= 0; --column) {
            const QString heading = m_grid.textAt(whole.headerRow, column);
            if ((isWord("company", heading) || isWord("code", heading)) &&
                column != whole.captionColumns.front())
                companyColumn = column;
        }
        std::erase(whole.captionColumns, companyColumn);
        const std::vector<int> rows = std::exchange(whole.rows, {});
        m_blocks.push_back(whole);
        for (const int row : rows) {
            const QString company = companyColumn < 0 ? QString() : m_grid.textAt(row, companyColumn);
            const QString caption = whole.captionAt(row);
            const auto isFigure = [&](const PeriodColumn& column) {
                return holdsFigure(m_grid.at(row, whole.figureSpot(row, column).column));
            };
            const bool isTitle = std::ranges::none_of(whole.columns, isFigure) && statementInTitle(caption);
            if (isTitle || (!company.isEmpty() && company != whole.company)) {
                whole.company = company.isEmpty() ? whole.company : company;
                if (!m_blocks.back().rows.empty())
                    m_blocks.push_back(whole);
                m_blocks.back().company = whole.company;
            }
            if (isTitle)
                m_blocks.back().titles.prepend(caption);
            else
                m_blocks.back().rows.push_back(row);
        }
    }

    const Grid& m_grid;
    std::vector<Block> m_blocks;
};

} // namespace

Spot Block::captionSpot(int row) const
{
    const auto column =
        std::ranges::find_if(captionColumns, [&](int each) { return holdsText(grid->at(row, each)); });
    return {grid, row, column == captionColumns.end() ? -1 : *column};
}

QString Block::captionAt(int row) const
{
    const Spot spot = captionSpot(row);
    return spot.column < 0 ? QString() : grid->textAt(row, spot.column).simplified();
}

Spot Block::figureSpot(int row, const PeriodColumn& column) const
{
    return {grid, row,
            column.overflow >= 0 && holdsFigure(grid->at(row, column.overflow)) ? column.overflow
                                                                                : column.index};
}

std::vector<Block> findBlocks(const Grid& grid)
{
    std::vector<Block> blocks = BlockFinder(grid).find();
    // A unit holds for the rest of its sheet, and one in a footer for all of it.
    StatedUnit footer;
    for (int row = grid.rowCount() - 1;
         !blocks.empty() && row > blocks.back().headerRow && !hasNumbers(grid, row); --row) {
        for (int column = 0; column < grid.widthOf(row); ++column)
            footer = footer.within(readUnit(grid.textAt(row, column)));
    }
    StatedUnit above = readUnit(grid.name()).within(footer);
    for (Block& block : blocks) {
        QStringList texts = block.titles;
        for (size_t at = 0; at < block.rows.size() && !hasNumbers(grid, block.rows[at]); ++at)
            texts += block.captionAt(block.rows[at]);
        for (const QString& text : texts)
            block.unit = block.unit.within(readUnit(text));
        block.unit = block.unit.within(above);
        above = block.columns.front().unit.within(block.unit);
        for (const QString& title : block.titles) {
            const std::optional<Statement> named = statementInTitle(title);
            if (named && (!block.titledAs || title.contains('(')) && block.titledAs != Statement::Other)
                block.titledAs = !block.titledAs || named == Statement::Other ? named : block.titledAs;
        }
        if (!block.titledAs)
            block.titledAs = statementNamed(grid.name());
    }
    std::erase_if(blocks, [&](const Block& block) {
        return std::ranges::none_of(block.rows, [&](int row) { return hasNumbers(grid, row); });
    });
    return blocks;
}

} // namespace tickmark::importing
