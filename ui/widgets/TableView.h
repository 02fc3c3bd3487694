#pragma once

#include "core/report/Document.h"

#include <QAbstractTableModel>
#include <QTableView>

namespace tickmark {

/// A table in the product's style, with copy and save on right-click.
class TableView : public QTableView
{
    Q_OBJECT

public:
    TableView(const QString& objectName, const QString& accessibleName);

    void setRowPadding(int pixels);
    /// Fits each column to its first rows, and gives the spare room to column `stretched`.
    void fitColumns(int stretched = 0);
    /// The text of some cells, or else of all, under their headers.
    [[nodiscard]] Table contents(QItemSelection selection = {}) const;

protected:
    /// The type has changed size, as for a presentation.
    virtual void refit();
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void copy(const QItemSelection& selection) const;
    void save();

    int m_rowPadding = 0;
    std::optional<int> m_stretched; ///< Empty until the columns are fitted.
};

/// How a model answers data() for a Cell: text, alignment, colours and weight.
[[nodiscard]] QVariant cellData(const Cell& cell, bool isFigure, int role);
[[nodiscard]] QVariant headerCellData(const QString& text, bool isFigure, int role);

/// Shows a report's Table, or rows that are made only as they come into view.
class TableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;
    using RowMaker = std::function<std::vector<Cell>(int row)>;

    void setTable(Table table);
    /// `shape` gives the header and the alignment; its own rows are not read.
    void setRows(const Table& shape, int count, RowMaker rowMaker);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Table m_shape;
    int m_rowCount = 0;
    RowMaker m_rowMaker;
    mutable int m_madeRow = -1;
    mutable std::vector<Cell> m_madeCells;
};

} // namespace tickmark
