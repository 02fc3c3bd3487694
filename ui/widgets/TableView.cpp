#include "ui/widgets/TableView.h"

#include "core/report/TableFile.h"
#include "ui/Page.h"
#include "ui/Theme.h"
#include "ui/widgets/Widgets.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

#include <set>

namespace tickmark {
namespace {

QVariant alignment(bool isFigure)
{
    return int((isFigure ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

} // namespace

TableView::TableView(const QString& objectName, const QString& accessibleName)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    setRowPadding(10);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(60);

    addAction(tr("Copy"), this, [this] { copy(selectionModel()->selection()); });
    addAction(tr("Copy table"), this, [this] { copy({}); })->setObjectName("copyTable");
    addAction(tr("Save table…"), this, &TableView::save)->setObjectName("saveTable");
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void TableView::refit()
{
    if (m_stretched)
        fitColumns(*m_stretched);
}

void TableView::fitColumns(int stretched)
{
    m_stretched = stretched;
    horizontalHeader()->setSectionResizeMode(QHeaderView::Interactive);
    resizeColumnsToContents();
    for (int column = 0; column < horizontalHeader()->count(); ++column)
        setColumnWidth(column, columnWidth(column) + 10);
    if (stretched >= 0 && stretched < horizontalHeader()->count())
        horizontalHeader()->setSectionResizeMode(stretched, QHeaderView::Stretch);
}

Table TableView::contents(QItemSelection selection) const
{
    if (selection.isEmpty())
        selection.select(model()->index(0, 0),
                         model()->index(model()->rowCount() - 1, model()->columnCount() - 1));
    std::set<int> rows;
    std::set<int> columns;
    for (const QItemSelectionRange& range : selection) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.insert(row);
        for (int column = range.left(); column <= range.right(); ++column)
            columns.insert(column);
    }
    // A column with no data at all is a drawing, such as a sparkline.
    std::erase_if(columns, [&](int column) {
        return std::ranges::none_of(rows,
                                    [&](int row) { return model()->index(row, column).data().isValid(); });
    });
    Table table{.textColumns = 0};
    for (const int column : columns) {
        const auto header = [&](int role) { return model()->headerData(column, Qt::Horizontal, role); };
        const QVariant whole = header(Qt::AccessibleTextRole); // given where the one shown is cut short
        table.header << (whole.isValid() ? whole : header(Qt::DisplayRole)).toString();
        if (!(header(Qt::TextAlignmentRole).toInt() & Qt::AlignRight))
            table.textColumns = int(table.header.size());
    }
    if (table.header.join(QString()).isEmpty() && table.header.size() == 2)
        table.header.clear();
    for (const int row : rows) {
        std::vector<Cell>& cells = table.rows.emplace_back();
        for (const int column : columns)
            cells.push_back({model()->index(row, column).data().toString()});
    }
    return table;
}

void TableView::copy(const QItemSelection& selection) const
{
    QApplication::clipboard()->setText(tableText(contents(selection)));
}

void TableView::save()
{
    Shell* shell = shellOf(this);
    if (!shell)
        return;
    const bool isSimulated = shell->workspace().project().data->isSimulated();
    askWhereToSave(this, tr("Save table"), isSimulated ? tr("Table of simulated data") : tr("Table"),
                   tr("Excel workbook (*.xlsx);;CSV table (*.csv)"),
                   [shell, table = std::make_shared<const Table>(contents())](const QString& path) {
                       saveInBackground(*shell, path, [table, path](Progress) -> Result<QByteArray> {
                           if (path.endsWith(".csv", Qt::CaseInsensitive))
                               return tableCsv(*table);
                           return tableWorkbook(*table);
                       });
                   });
}

void TableView::changeEvent(QEvent* event)
{
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        setRowPadding(m_rowPadding);
        refit();
    }
}

void TableView::setRowPadding(int pixels)
{
    m_rowPadding = pixels;
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + m_rowPadding);
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copy(selectionModel()->selection());
    else
        QTableView::keyPressEvent(event);
}

QVariant cellData(const Cell& cell, bool isFigure, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case Qt::ToolTipRole:
        return isFigure ? QVariant() : plainToolTip(cell.text);
    case Qt::TextAlignmentRole:
        return alignment(isFigure);
    case Qt::ForegroundRole:
        return cell.tone == Tone::Muted ? Theme::current().muted : QVariant();
    case Qt::BackgroundRole:
        return cell.tone == Tone::Plain || cell.tone == Tone::Muted
                   ? QVariant()
                   : Theme::current().tint(cell.tone, cell.tint);
    case Qt::FontRole: {
        QFont font;
        font.setWeight(QFont::Medium);
        return cell.isStrong ? font : QVariant();
    }
    default:
        return {};
    }
}

QVariant headerCellData(const QString& text, bool isFigure, int role)
{
    if (role == Qt::DisplayRole)
        return text;
    return role == Qt::TextAlignmentRole ? alignment(isFigure) : QVariant();
}

void TableModel::setTable(Table table)
{
    if (table.header.isEmpty() && !table.rows.empty())
        table.header.resize(qsizetype(table.rows.front().size()));
    const int count = int(table.rows.size());
    setRows(table, count, [rows = std::move(table.rows)](int row) { return rows[row]; });
}

void TableModel::setRows(const Table& shape, int count, RowMaker rowMaker)
{
    beginResetModel();
    m_shape = {shape.header, {}, shape.textColumns, shape.remarkColumns};
    m_rowCount = count;
    m_rowMaker = std::move(rowMaker);
    m_madeRow = -1;
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_shape.header.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (std::exchange(m_madeRow, index.row()) != index.row())
        m_madeCells = m_rowMaker(index.row());
    if (index.column() >= int(m_madeCells.size()))
        return {};
    return cellData(m_madeCells[index.column()], m_shape.holdsFigures(index.column()), role);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal
               ? headerCellData(m_shape.header.value(section), m_shape.holdsFigures(section), role)
               : QVariant();
}

} // namespace tickmark
