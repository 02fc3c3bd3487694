#include "core/import/layouts/Blocks.h"

#include "core/import/Captions.h"
#include "core/import/Titles.h"
#include "core/import/layouts/PeriodHeaders.h"
#include "core/statements/Source.h"
#include "core/support/Text.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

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
        const std::vector<Header> headers = findHeaders(m_grid);
        int previous = -1;
        for (size_t index = 0; index < headers.size(); ++index) {
            const auto& [row, columns] = headers[index];
            addBlocks(row, columns, previous,
                      index + 1 < headers.size() ? headers[index + 1].row : m_grid.rowCount());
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
        const bool isLine = namesLine(caption);
        const bool isTitle = !caption.isEmpty() && m_grid.widthOf(row) == 1;
        return !isTitle && !hasNumbers(m_grid, row) && std::ranges::any_of(columns, [&](int column) {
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
        // Statements side by side each have captions of their own. Figures may stand to the left of the
        // first.
        for (int first = 0; const int column : columns) {
            if (std::vector<int> captions = captionColumns(first, column, header, block.rows);
                !captions.empty()) {
                if (!block.captionColumns.empty()) {
                    addPanel(block);
                    block.columns.clear();
                }
                block.captionColumns = std::move(captions);
            }
            block.columns.push_back(describeColumn(column, columns.front(), top, header, bottom));
            first = column + 1;
        }
        if (block.captionColumns.empty())
            block.captionColumns =
                captionColumns(columns.back() + 1, m_grid.columnCount(), header, block.rows);
        if (!block.captionColumns.empty())
            addPanel(block);
    }

    /// Splits the rows where a company column changes, or a title starts another statement under the same
    /// header.
    void addPanel(Block whole)
    {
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
