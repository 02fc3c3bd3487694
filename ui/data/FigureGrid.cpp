#include "ui/data/FigureGrid.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMimeData>
#include <QScrollBar>

namespace tickmark {
namespace {

/// Draws the model's first column, which the grid hides, where scrolling sideways cannot move it.
class NameHeader : public QHeaderView
{
public:
    explicit NameHeader(QTableView* grid) : QHeaderView(Qt::Vertical, grid), m_grid(grid)
    {
        setSectionResizeMode(Fixed);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int row) const override
    {
        QStyleOptionViewItem option;
        option.initFrom(m_grid);
        option.state = QStyle::State_Enabled;
        option.rect = rect;
        option.font = m_grid->font();
        option.widget = m_grid;
        m_grid->itemDelegate()->paint(painter, option, model()->index(row, 0));
    }

private:
    QTableView* m_grid;
};

} // namespace

FigureGrid::FigureGrid() : TableView("statements", tr("Statements")), m_model(new StatementModel(this))
{
    setVerticalHeader(new NameHeader(this));
    setRowPadding(10);
    setModel(m_model);
    setSelectionBehavior(SelectItems);
    setHorizontalScrollMode(ScrollPerItem); // a figure cut at its left would read as a smaller one
    connect(m_model, &StatementModel::refused, this, [this] { m_wasRefused = state() == EditingState; });
}

void FigureGrid::setScope(StatementModel::Scope scope)
{
    if (state() == EditingState) {
        m_waiting = std::move(scope);
        return;
    }
    const int row = currentIndex().row();
    const int column = currentIndex().column();
    const QVariant name = m_model->index(row, 0).data();
    const QPoint position(horizontalScrollBar()->value(), verticalScrollBar()->value());
    m_model->setScope(std::move(scope));
    refit();
    // Lines come and go, as when a typed figure lets another be derived.
    QModelIndex line = m_model->index(row, 0);
    if (row >= 0 && line.data() != name)
        line = m_model->match(m_model->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0);
    setCurrentIndex(line.siblingAtColumn(column));
    horizontalScrollBar()->setValue(position.x());
    verticalScrollBar()->setValue(position.y());
}

void FigureGrid::refit()
{
    const int line = fontMetrics().height();
    int widest = 0;
    for (int row = 0; row < m_model->rowCount(); ++row)
        widest = std::max(widest, fontMetrics().horizontalAdvance(m_model->index(row, 0).data().toString()));
    verticalHeader()->setFixedWidth(std::min(widest + 2 * line, 22 * line));
    fitColumns(-1);
    hideColumn(0);
    for (int column = 1; column < m_model->columnCount(); ++column)
        setColumnWidth(column, std::max(columnWidth(column), 5 * line));
    updateGeometries();
}

void FigureGrid::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint)
{
    TableView::closeEditor(editor, QAbstractItemDelegate::NoHint);
    if (std::optional<StatementModel::Scope> scope = std::exchange(m_waiting, std::nullopt))
        setScope(std::move(*scope));
    if (std::exchange(m_wasRefused, false))
        return;
    if (hint == QAbstractItemDelegate::SubmitModelCache) // which is what Enter asks for
        moveBy(1, 0);
    else if (hint == QAbstractItemDelegate::EditNextItem || hint == QAbstractItemDelegate::EditPreviousItem)
        moveBy(0, hint == QAbstractItemDelegate::EditNextItem ? 1 : -1);
}

/// To the nearest figure in that direction that can be typed, if there is one.
void FigureGrid::moveBy(int rows, int columns)
{
    for (QModelIndex index = currentIndex(); index.isValid();) {
        index = index.sibling(index.row() + rows, index.column() + columns);
        if (index.flags().testFlag(Qt::ItemIsEditable))
            return setCurrentIndex(index);
    }
}

/// A range or a file is left to the window, which imports it.
bool FigureGrid::pastesFigure(const QKeyEvent& event) const
{
    if (!event.matches(QKeySequence::Paste) || !currentIndex().flags().testFlag(Qt::ItemIsEditable))
        return false;
    const QMimeData* mime = QApplication::clipboard()->mimeData();
    const QString text = mime && !mime->hasUrls() ? mime->text().trimmed() : QString();
    return !text.isEmpty() && !text.contains('\t') && !text.contains('\n');
}

bool FigureGrid::event(QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride || !pastesFigure(*static_cast<QKeyEvent*>(event)))
        return TableView::event(event);
    event->accept();
    return true;
}

void FigureGrid::keyPressEvent(QKeyEvent* event)
{
    if (pastesFigure(*event))
        m_model->setData(currentIndex(), QApplication::clipboard()->text(), Qt::EditRole);
    else if (event->matches(QKeySequence::Delete))
        m_model->setData(currentIndex(), QString(), Qt::EditRole);
    else
        TableView::keyPressEvent(event);
}

} // namespace tickmark
