#include "ui/data/ListTab.h"

#include "ui/widgets/Widgets.h"

namespace tickmark {

ListTab::ListTab(Shell& shell, const QString& name, const QString& title)
    : Page(shell), m_note(makeLabel({}, TextRole::Muted)), m_buttons(new QHBoxLayout),
      m_view(new TableView(name, title)), m_model(new TableModel(this))
{
    m_view->setModel(m_model);
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_buttons->addWidget(m_note, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 10, 0, 0);
    layout->addLayout(m_buttons);
    layout->addWidget(new Card({}, m_view), 1);
}

QPushButton* ListTab::addRowButton(const QString& text, const QString& name, std::function<bool(int)> applies)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    const auto update = [this, button, applies = std::move(applies)] {
        button->setEnabled(row() >= 0 && applies(row()));
    };
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, button, update);
    connect(m_model, &QAbstractItemModel::modelReset, button, update);
    m_buttons->addWidget(button);
    return button;
}

void ListTab::list(const QString& note, const Table& shape, size_t count, TableModel::RowMaker rowMaker,
                   int stretched)
{
    const int kept = int(count) == m_model->rowCount() ? row() : -1;
    m_note->setText(note);
    m_model->setRows(shape, int(count), std::move(rowMaker));
    m_view->selectRow(kept);
    m_view->fitColumns(stretched);
}

QString lineName(ColumnKind kind, const QString& id)
{
    return kind == ColumnKind::Item ? findLineItem(id)->name : id;
}

QString timeText(const QDateTime& time)
{
    return QLocale().toString(time.toLocalTime(), QLocale::ShortFormat);
}

} // namespace tickmark
