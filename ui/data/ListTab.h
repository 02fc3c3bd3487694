#pragma once

#include "ui/Page.h"
#include "ui/widgets/TableView.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace tickmark {

/// A tab of the Data page that has a sentence and buttons over a table.
class ListTab : public Page
{
public:
    ListTab(Shell& shell, const QString& name, const QString& title);

protected:
    /// A button that acts on the selected row, and is disabled where `applies` says that it cannot.
    QPushButton* addRowButton(const QString& text, const QString& name, std::function<bool(int)> applies);
    void list(const QString& note, const Table& shape, size_t count, TableModel::RowMaker rowMaker,
              int stretched);

    [[nodiscard]] int row() const { return m_view->currentIndex().row(); }
    [[nodiscard]] TableView* view() const { return m_view; }
    [[nodiscard]] QHBoxLayout* buttons() const { return m_buttons; }

private:
    QLabel* m_note;
    QHBoxLayout* m_buttons;
    TableView* m_view;
    TableModel* m_model;
};

[[nodiscard]] QString lineName(ColumnKind kind, const QString& id);
[[nodiscard]] QString timeText(const QDateTime& time);

} // namespace tickmark
