#include "ui/pdf/Typesetter.h"

#include "core/support/Text.h"
#include "ui/Theme.h"
#include "ui/charts/ChartFile.h"
#include "ui/pdf/Measuring.h"

#include <QDate>
#include <QPainter>

namespace tickmark {
namespace {

constexpr double sideMargin = 68;
constexpr double topMargin = 76;
constexpr double bottomMargin = 72;
constexpr double columnGap = 16;
constexpr double contentsLeading = 20;
constexpr size_t firstRows = 5;
constexpr int bodySize = 13;

const Theme& theme = Theme::light();

bool isHalfFigure(const Blocks& blocks, size_t index)
{
    const auto* figure = index < blocks.size() ? std::get_if<Figure>(&blocks[index]) : nullptr;
    return figure && figure->isHalf;
}

class Typesetter
{
public:
    explicit Typesetter(const DrawnDocument& drawn)
        : m_drawn(drawn), m_size(drawn.paper.sizePixels(unitsPerInch)),
          m_width(m_size.width() - 2 * sideMargin)
    {
    }

    std::vector<SetPage> run()
    {
        const Document& document = m_drawn.document;
        newPage();
        setCover();
        const Blocks& blocks = document.blocks;
        for (size_t index = 0; index < blocks.size(); ++index) {
            if (isHalfFigure(blocks, index) && isHalfFigure(blocks, index + 1)) {
                setFigures({&std::get<Figure>(blocks[index]), &std::get<Figure>(blocks[index + 1])});
                ++index;
            } else {
                if (!m_headings.empty() && index + 1 < blocks.size())
                    keepTogether(blocks[index], blocks[index + 1]);
                std::visit([this](const auto& part) { set(part); }, blocks[index]);
            }
        }
        setHeadings();
        fillContents();
        for (int page = 0; page < int(m_pages.size()); ++page)
            decorate(page);
        return std::move(m_pages);
    }

private:
    void setCover()
    {
        const Document& document = m_drawn.document;
        const QImage logo = QImage::fromData(document.letterhead.logo, "PNG");
        const QSizeF logoSize =
            logo.isNull() ? QSizeF(0, 0) : QSizeF(logo.size()).scaled(160, 44, Qt::KeepAspectRatio);
        if (!logo.isNull() || !document.letterhead.firm.isEmpty()) {
            const double top = m_y;
            const double indent = logo.isNull() ? 0 : logoSize.width() + 12;
            mark([=](QPainter& painter) { painter.drawImage(QRectF({sideMargin, top}, logoSize), logo); });
            const TextStyle style{paperFont(14, QFont::Medium), theme.accent};
            const double height = std::max(logoSize.height(), style.leading());
            write(QFontMetricsF(style.font)
                      .elidedText(document.letterhead.firm, Qt::ElideRight, m_width - indent),
                  {sideMargin + indent, top, m_width - indent, height}, style);
            m_y += height + 12;
        }
        flow(document.title, {paperFont(26, QFont::Medium)});
        flow(document.subtitle, {paperFont(14), theme.muted});
        fill({sideMargin, m_y + 8, m_width, 2}, theme.accent);
        m_y += 22;
    }

    /// The contents follow the opening section, so that it stays on the first page. They are set in two
    /// columns, and filled in once the pages are known.
    void reserveContents()
    {
        const auto count = std::ranges::count_if(m_drawn.document.blocks, [](const Block& block) {
            return std::holds_alternative<Heading>(block) && std::get<Heading>(block).level == 1;
        });
        if (count < 4)
            return;
        m_headings.push_back({tr("Contents"), 2});
        for (int line = 0; line < (count + 1) / 2; ++line) {
            reserve(line == 0 ? std::ceil(double(count) / 2) * contentsLeading : contentsLeading);
            m_contentsLines.emplace_back(m_page, m_y);
            m_y += contentsLeading;
        }
        m_y += 8;
    }

    void fillContents()
    {
        const TextStyle style{paperFont(12)};
        const double width = (m_width - 2 * columnGap) / 2;
        for (size_t entry = 0; entry < m_sections.size() && !m_contentsLines.empty(); ++entry) {
            const auto& [title, page] = m_sections[entry];
            const auto [linePage, y] = m_contentsLines[entry % m_contentsLines.size()];
            const QRectF box(sideMargin + (entry < m_contentsLines.size() ? 0 : width + 2 * columnGap), y,
                             width, contentsLeading);
            m_page = linePage;
            write(QFontMetricsF(style.font).elidedText(title, Qt::ElideRight, width - 30), box, style);
            write(QString::number(page + 1), box, {style.font, theme.muted, Qt::AlignRight});
            fill({box.left(), box.bottom() - 0.6, width, 0.6}, theme.border);
        }
    }

    /// A heading waits for what follows it, so that the two start on one page.
    void set(const Heading& heading)
    {
        if (heading.level == 1 && ++m_mainHeadings == 2)
            reserveContents();
        m_headings.push_back(heading);
    }

    /// A heading and its opening paragraph go to the page of the table or figure that they introduce.
    void keepTogether(const Block& first, const Block& second)
    {
        const auto* paragraph = std::get_if<Paragraph>(&first);
        const auto* table = std::get_if<Table>(&second);
        const auto* figure = std::get_if<Figure>(&second);
        if (!paragraph || (!table && !figure))
            return;
        const TextStyle style{paperFont(bodySize)};
        const double words = double(wrap(paragraph->text, style.font, m_width).size() + 1) * style.leading();
        const std::vector<TableSlice> slices =
            table ? sliceTable(*table, m_width) : std::vector<TableSlice>();
        const double rest = figure ? figureSize(*figure, m_drawn.paper).height() + 2 * style.leading()
                            : slices.empty() ? 0
                                             : openingHeight(*table, slices.front());
        if (words + rest < 0.6 * m_size.height())
            reserve(words + rest);
    }

    void set(const Paragraph& paragraph)
    {
        if (paragraph.text.isEmpty())
            return;
        const TextStyle style{paperFont(paragraph.tone == Tone::Muted ? tableSize : bodySize),
                              paragraph.tone == Tone::Caution ? theme.text : theme.ink(paragraph.tone)};
        reserve(2 * style.leading());
        flow(paragraph.text, style, paragraph.tone == Tone::Caution);
        m_y += 9;
    }

    void set(const Figure& figure) { setFigures({&figure}); }

    /// Side by side, each over its caption.
    void setFigures(const std::vector<const Figure*>& figures)
    {
        const TextStyle style{paperFont(tableSize), theme.muted};
        std::vector<QStringList> captions;
        double height = 0;
        for (const Figure* figure : figures) {
            const QSize size = figureSize(*figure, m_drawn.paper);
            QStringList words{figure->chart.title, figure->caption};
            words.removeAll(QString());
            const QString caption =
                tr("Figure %1. %2").arg(m_figures + captions.size() + 1).arg(words.join(". "));
            captions.push_back(wrap(caption, style.font, size.width()));
            height = std::max(height, size.height() + 4 + double(captions.back().size()) * style.leading());
        }
        reserve(height);
        double x = sideMargin;
        for (size_t place = 0; place < figures.size(); ++place) {
            const QSizeF size = figureSize(*figures[place], m_drawn.paper);
            mark([&picture = m_drawn.figures.at(m_figures++), at = QPointF(x, m_y)](QPainter& painter) {
                playChart(painter, picture, at);
            });
            for (double y = m_y + size.height() + 4; const QString& line : captions[place]) {
                write(line, {x, y, size.width(), style.leading()}, style);
                y += style.leading();
            }
            x += size.width() + columnGap;
        }
        m_y += height + 14;
    }

    void set(const Table& table)
    {
        for (const TableSlice& slice : sliceTable(table, m_width))
            setSlice(table, slice);
    }

    /// A few rows stay on either side of a break, and a group's name stays with its rows.
    void setSlice(const Table& table, const TableSlice& slice)
    {
        constexpr size_t lastRows = 3;
        const std::vector<Cell> header = headerRow(table);
        reserve(openingHeight(table, slice));
        setRow(header, slice, table, theme.muted);
        for (size_t row = 0; row < table.rows.size(); ++row) {
            const bool staysWithNext =
                row >= firstRows && (row + lastRows == table.rows.size() || isGroupHeading(table.rows[row]));
            if (row > 0 && !fits(rowsHeight(table, slice, row, staysWithNext ? lastRows : 1))) {
                newPage();
                setRow(header, slice, table, theme.muted);
            }
            setRow(table.rows[row], slice, table, theme.border);
        }
        m_y += 14;
    }

    /// The room that a table needs to start on a page: all of a short one.
    [[nodiscard]] double openingHeight(const Table& table, const TableSlice& slice) const
    {
        constexpr size_t shortRows = 12;
        return rowHeight(headerRow(table), slice) +
               rowsHeight(table, slice, 0, table.rows.size() <= shortRows ? shortRows : firstRows);
    }

    /// No more than a quarter of a page is ever left blank to keep rows together.
    [[nodiscard]] double rowsHeight(const Table& table, const TableSlice& slice, size_t first,
                                    size_t count) const
    {
        double height = 0;
        for (size_t row = first; row < std::min(first + count, table.rows.size()); ++row)
            height += rowHeight(table.rows[row], slice);
        return std::min(height, m_size.height() / 4);
    }

    /// Line by line, so that a row taller than a page runs on to the next.
    void setRow(const std::vector<Cell>& row, const TableSlice& slice, const Table& table, const QColor& rule)
    {
        if (row.empty())
            return;
        std::vector<QStringList> cells;
        qsizetype lineCount = 1;
        for (size_t place = 0; place < slice.columns.size() && slice.columns[place] < int(row.size());
             ++place)
            lineCount = std::max(lineCount, cells.emplace_back(cellLines(row, slice, place)).size());
        const double leading = cellStyle({}, false).leading();
        for (qsizetype line = 0; line < lineCount; ++line) {
            const double above = line == 0 ? cellPadding / 2 : 0;
            const double height = above + leading + (line == lineCount - 1 ? cellPadding / 2 : 0);
            if (!fits(height))
                newPage();
            double x = sideMargin;
            for (size_t place = 0; place < cells.size(); x += slice.widths[place++]) {
                const Cell& cell = row[slice.columns[place]];
                if (isGroupHeading(row))
                    fill({x, m_y, slice.widths[place] + 0.3, height + 0.3}, theme.window);
                else if (cell.tone != Tone::Plain && cell.tone != Tone::Muted)
                    fill({x, m_y, slice.widths[place], height + 0.3}, theme.tint(cell.tone, cell.tint));
                write(cells[place].value(line),
                      {x + cellPadding, m_y + above, slice.widths[place] - 2 * cellPadding, leading},
                      cellStyle(cell, table.holdsFigures(slice.columns[place])));
            }
            m_y += height;
        }
        fill({sideMargin, m_y - 0.6, m_width, 0.6}, rule);
    }

    void reserve(double height)
    {
        constexpr double headingHeight = 42;
        if (!fits(height + headingHeight * double(m_headings.size())) && m_y > topMargin)
            newPage();
        setHeadings();
    }

    void setHeadings()
    {
        for (const Heading& heading : std::exchange(m_headings, {})) {
            const bool isMain = heading.level == 1;
            if (isMain)
                m_sections.emplace_back(heading.text, m_page);
            if (m_y > topMargin)
                m_y += isMain ? 10 : 2;
            flow(heading.text,
                 {paperFont(isMain ? 17 : 14, QFont::Medium), isMain ? theme.accent : theme.text});
            m_y += 5;
        }
    }

    void flow(const QString& text, const TextStyle& style, bool hasBar = false)
    {
        const double indent = hasBar ? 12 : 0;
        for (const QString& line : wrap(text, style.font, m_width - indent)) {
            if (!fits(style.leading()))
                newPage();
            if (hasBar)
                fill({sideMargin, m_y, 3, style.leading() + 0.3}, theme.caution);
            write(line, {sideMargin + indent, m_y, m_width - indent, style.leading()}, style);
            m_y += style.leading();
        }
    }

    void decorate(int page)
    {
        m_page = page;
        const Document& document = m_drawn.document;
        const TextStyle left{paperFont(10), theme.muted};
        const QRectF head(sideMargin, 36, m_width, 16);
        const QRectF foot(sideMargin, m_size.height() - 50, m_width, 16);
        const QFontMetricsF metrics(left.font);
        const double room = (document.stamp.isEmpty() ? 1 : 0.65) * m_width;
        const QString both = document.title + " · " + document.subtitle;
        const bool showsBoth = !document.subtitle.isEmpty() && metrics.horizontalAdvance(both) <= room;
        if (page > 0)
            write(showsBoth ? both : metrics.elidedText(document.title, Qt::ElideRight, room), head, left);
        write(document.stamp, head, {paperFont(11, QFont::Medium), theme.concern, Qt::AlignRight});
        write(QDate::currentDate().toString(Qt::ISODate) + " · Tickmark " TICKMARK_VERSION, foot, left);
        write(tr("Page %1 of %2").arg(page + 1).arg(m_pages.size()), foot,
              {left.font, theme.muted, Qt::AlignRight});
    }

    void write(const QString& line, const QRectF& box, const TextStyle& style)
    {
        if (line.isEmpty())
            return;
        mark([=](QPainter& painter) {
            const double spare = box.width() - QFontMetricsF(style.font).horizontalAdvance(line);
            painter.setFont(style.font);
            painter.setPen(style.colour);
            painter.drawText(QPointF(box.left() + (style.alignment == Qt::AlignRight ? spare : 0),
                                     box.center().y() + 0.35 * style.font.pixelSize()),
                             line);
        });
    }

    void fill(const QRectF& box, const QColor& colour)
    {
        mark([=](QPainter& painter) { painter.fillRect(box, colour); });
    }

    void mark(std::function<void(QPainter&)> paint) { m_pages[m_page].marks.push_back(std::move(paint)); }
    [[nodiscard]] bool fits(double height) const { return m_y + height <= m_size.height() - bottomMargin; }

    void newPage()
    {
        m_page = int(m_pages.size());
        m_pages.emplace_back();
        m_y = topMargin;
    }

    const DrawnDocument& m_drawn;
    QSizeF m_size;
    double m_width;
    std::vector<SetPage> m_pages;
    std::vector<Heading> m_headings;
    std::vector<std::pair<QString, int>> m_sections;     ///< Each main heading, with its page.
    std::vector<std::pair<int, double>> m_contentsLines; ///< The page and the height of each.
    int m_mainHeadings = 0;
    int m_page = 0;
    int m_figures = 0;
    double m_y = 0;
};

} // namespace

std::vector<SetPage> typeset(const DrawnDocument& drawn)
{
    return Typesetter(drawn).run();
}

QSize figureSize(const Figure& figure, const QPageSize& paper)
{
    const double whole = paper.sizePixels(unitsPerInch).width() - 2 * sideMargin;
    const double width = figure.isHalf ? (whole - columnGap) / 2 : whole;
    return QSizeF(width, width * std::min(figure.aspect, 1.2)).toSize();
}

} // namespace tickmark
