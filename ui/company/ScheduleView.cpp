#include "ui/company/ScheduleView.h"

#include "ui/Theme.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <numeric>

namespace tickmark {
namespace {

constexpr int cellPadding = 8;
constexpr int sparklineWidth = 76;

int widestTitle(int column, const QFontMetrics& metrics)
{
    return (column == 0 ? 19 : 7) * metrics.height();
}

void drawSparkline(QPainter& painter, const QRectF& box, const std::vector<double>& values)
{
    double low = missing;
    double high = missing;
    for (const double value : values) {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    const auto point = [&](std::size_t at) {
        return QPointF(box.right() - box.width() * double(values.size() - 1 - at) /
                                         std::max(1.0, double(values.size()) - 1),
                       box.bottom() - box.height() * (high > low ? (values[at] - low) / (high - low) : 0.5));
    };
    const QColor colour = Theme::current().accent;
    painter.setPen(QPen(colour, 1.3, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(colour);
    for (std::size_t at = 0; at < values.size(); ++at) {
        if (isMissing(values[at]))
            continue;
        if (at + 1 < values.size() && !isMissing(values[at + 1]))
            painter.drawLine(point(at), point(at + 1));
        else
            painter.drawEllipse(point(at), 1.5, 1.5);
    }
}

class ScheduleModel : public TableModel
{
public:
    explicit ScheduleModel(ScheduleView* view) : TableModel(view), m_view(view) {}

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role == Qt::TextAlignmentRole && section > 0 && m_view->schedule().isGrid)
            return int(Qt::AlignCenter);
        const QString title = TableModel::headerData(section, orientation, Qt::DisplayRole).toString();
        if (role == Qt::DisplayRole) // a style results keeps the header from doing this itself
            return m_view->fontMetrics().elidedText(title, Qt::ElideRight,
                                                    widestTitle(section, m_view->fontMetrics()));
        if (role == Qt::AccessibleTextRole)
            return title;
        if (role == Qt::ToolTipRole)
            return plainToolTip(title);
        return TableModel::headerData(section, orientation, role);
    }

private:
    const ScheduleView* m_view;
};

class ScheduleDelegate : public QStyledItemDelegate
{
public:
    explicit ScheduleDelegate(ScheduleView* view) : QStyledItemDelegate(view), m_view(view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Schedule& schedule = m_view->schedule();
        const Schedule::Line& line = schedule.lines[index.row()];
        const std::vector<Cell>& cells = schedule.table.rows[index.row()];
        const Theme& theme = Theme::current();
        painter->save();
        if (index.row() == m_view->currentIndex().row() && line.open)
            painter->fillRect(option.rect, theme.tint(Tone::Accent, 0.07));
        if (!line.open && index.row() > 0)
            painter->fillRect(QRect(option.rect.topLeft(), QSize(option.rect.width(), 1)), theme.border);
        painter->setRenderHint(QPainter::Antialiasing);
        if (index.column() < std::ssize(cells))
            drawCell(*painter, option, cells[index.column()], index);
        else
            drawSparkline(*painter, option.rect.adjusted(16, 5, -6, -5), line.trend);
        painter->restore();
    }

private:
    void drawCell(QPainter& painter, const QStyleOptionViewItem& option, const Cell& cell,
                  const QModelIndex& index) const
    {
        const Theme& theme = Theme::current();
        const bool isFlag = m_view->schedule().isGrid && index.column() > 0;
        const bool isChip = isFlag || (cell.tone != Tone::Plain && cell.tone != Tone::Muted);
        const bool isSelected = option.state & QStyle::State_Selected;
        painter.setPen(isSelected ? QPen(theme.accent, m_view->hasFocus() ? 1.5 : 1) : QPen(Qt::NoPen));
        double strength = 0.12;
        if (cell.tone == Tone::Concern)
            strength = 0.32;
        else if (cell.tone == Tone::Caution)
            strength = 0.22;
        painter.setBrush(isChip ? theme.tint(cell.tone, strength) : QBrush());
        painter.drawRoundedRect(QRectF(option.rect).adjusted(2.5, 1.5, -2.5, -1.5), 4, 4);

        QFont font = option.font;
        font.setWeight(cell.isStrong ? QFont::Medium : QFont::Normal);
        const QRect box = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
        painter.setFont(font);
        painter.setPen(cell.tone == Tone::Muted ? theme.muted : theme.text);
        painter.drawText(box,
                         (isFlag ? int(Qt::AlignCenter) : index.data(Qt::TextAlignmentRole).toInt()) |
                             Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(cell.text, Qt::ElideRight, box.width()));
    }

    const ScheduleView* m_view;
};

} // namespace

ScheduleView::ScheduleView(const QString& objectName, const QString& accessibleName, Chosen chosen)
    : TableView(objectName, accessibleName), m_chosen(std::move(chosen)), m_model(new ScheduleModel(this))
{
    setModel(m_model);
    setItemDelegate(new ScheduleDelegate(this));
    setSelectionBehavior(SelectItems);

    horizontalHeader()->setMinimumSectionSize(20);
    verticalHeader()->setMinimumSectionSize(0);
    setRowPadding(6);
}

void ScheduleView::setSchedule(Schedule schedule)
{
    const QString topic = currentTopic();
    const QModelIndex current = currentIndex();
    const bool hasSameColumns = schedule.table.header.mid(1) == m_schedule.table.header.mid(1) &&
                                schedule.focusColumn == m_schedule.focusColumn;
    const bool hasSameRows = schedule.lines.size() == m_schedule.lines.size();
    const int scrolled = verticalScrollBar()->value();
    m_schedule = std::move(schedule);

    Table table = m_schedule.table;
    if (std::ranges::any_of(m_schedule.lines,
                            [](const Schedule::Line& line) { return line.trend.size() > 1; }))
        table.header << tr("Trend");
    m_model->setTable(std::move(table));
    refit();

    const auto same = std::ranges::find(m_schedule.lines, topic, &Schedule::Line::topic);
    int row = -1;
    if (topic.isEmpty() && hasSameRows)
        row = current.row();
    else if (!topic.isEmpty() && same != m_schedule.lines.end())
        row = int(same - m_schedule.lines.begin());
    if (row >= 0)
        placeAt(row, hasSameColumns ? current.column() : m_schedule.focusColumn);
    if (hasSameRows) {
        updateGeometries();
        verticalScrollBar()->setValue(scrolled);
    }
}

void ScheduleView::placeAt(int row, int column)
{
    m_isPlacing = true;
    setCurrentIndex(m_model->index(row, column));
    m_isPlacing = false;
}

void ScheduleView::chooseCurrent()
{
    const auto first =
        std::ranges::find_if(m_schedule.lines, [](const Schedule::Line& line) { return bool(line.open); });
    if (!currentIndex().isValid() && first != m_schedule.lines.end())
        placeAt(int(first - m_schedule.lines.begin()), m_schedule.focusColumn);
    choose(currentIndex());
}

bool ScheduleView::chooseTopic(const QString& topic)
{
    const auto found = std::ranges::find(m_schedule.lines, topic, &Schedule::Line::topic);
    if (topic.isEmpty() || found == m_schedule.lines.end())
        return false;
    placeAt(int(found - m_schedule.lines.begin()), m_schedule.focusColumn);
    choose(currentIndex());
    return true;
}

QString ScheduleView::currentTopic() const
{
    return currentIndex().isValid() ? m_schedule.lines[currentIndex().row()].topic : QString();
}

void ScheduleView::choose(const QModelIndex& index)
{
    if (m_chosen && index.isValid() && m_schedule.lines[index.row()].open)
        m_chosen(m_schedule.lines[index.row()], index.column());
}

void ScheduleView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    TableView::currentChanged(current, previous);
    viewport()->update();
    if (!m_isPlacing)
        choose(current);
}

void ScheduleView::mousePressEvent(QMouseEvent* event)
{
    // The panel may have moved on to another number since this cell was chosen.
    if (indexAt(event->pos()) == currentIndex())
        choose(currentIndex());
    TableView::mousePressEvent(event);
}

void ScheduleView::refit()
{
    if (m_model->columnCount() == 0)
        return m_widths.clear();
    measureColumns();
    shareWidth();
    if (m_showsAllRows)
        setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() + 2);
}

void ScheduleView::measureColumns()
{
    const Table& table = m_schedule.table;
    QFont strong = font();
    strong.setWeight(QFont::Medium);
    const QFontMetrics metrics(strong);
    const int widest = widestTitle(0, metrics);
    m_widths.clear();
    for (int column = 0; column < table.header.size(); ++column) {
        QString longest; // measuring every cell would take longer than computing them
        for (const std::vector<Cell>& cells : table.rows) {
            if (column < std::ssize(cells) && cells[column].text.size() > longest.size())
                longest = cells[column].text;
        }
        const int needed =
            std::max(std::min(metrics.horizontalAdvance(table.header[column]), widestTitle(column, metrics)),
                     metrics.horizontalAdvance(longest) + 4);
        m_widths.push_back(std::min(widest, needed) + 2 * cellPadding);
    }
    m_widths.resize(m_model->columnCount(), sparklineWidth);
    if (m_schedule.isGrid)
        std::fill(m_widths.begin() + 1, m_widths.end(),
                  *std::max_element(m_widths.begin() + 1, m_widths.end()));
}

void ScheduleView::shareWidth()
{
    if (m_widths.empty())
        return;
    const int count = int(m_widths.size());
    const int spare = viewport()->width() - std::accumulate(m_widths.begin(), m_widths.end(), 0);
    const int extra = std::clamp(spare / count, 0, 48);
    for (int column = 1; column < count; ++column)
        setColumnWidth(column, m_widths[column] + extra);
    // The names give way before the table scrolls sideways.
    const int rest = spare - extra * (count - 1);
    setColumnWidth(0, m_widths[0] +
                          (m_widths[0] + rest > 5 * fontMetrics().height() ? rest : std::max(0, rest)));
}

void ScheduleView::resizeEvent(QResizeEvent* event)
{
    TableView::resizeEvent(event);
    shareWidth();
}

Card* scheduleCard(ScheduleView* view)
{
    auto* card = new Card({}, view);
    card->body()->setContentsMargins(6, 4, 6, 6);
    view->setAccessibleDescription(scheduleKey());
    return card;
}

} // namespace tickmark
