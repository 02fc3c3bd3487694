#include "ui/widgets/ItemPicker.h"

#include "core/import/meanings/Dictionary.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace tickmark {

ItemPicker::ItemPicker(const std::vector<importing::Role>& first, QWidget* parent) : QComboBox(parent)
{
    for (const importing::Role& role : first)
        addItem(role.name(), role.id());
    for (std::optional<Statement> statement; const LineItem& item : lineItems()) {
        if (std::exchange(statement, item.statement) != item.statement)
            insertSeparator(count());
        addItem(item.name, item.id);
    }
    setEditable(true);
    setInsertPolicy(NoInsert);
    setMaxVisibleItems(20);
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
    auto* matches = new QCompleter(this);
    matches->setModel(new QStringListModel(matches));
    matches->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    setCompleter(matches);
    connect(lineEdit(), &QLineEdit::textEdited, this, &ItemPicker::narrow);
}

void ItemPicker::narrow(const QString& text)
{
    QStringList byName;
    QStringList bySynonym;
    for (int index = 0; index < count(); ++index) {
        const LineItem* item = findLineItem(itemData(index).toString());
        if (itemText(index).contains(text, Qt::CaseInsensitive))
            byName << itemText(index);
        else if (item && !importing::synonymsOf(*item).filter(text, Qt::CaseInsensitive).isEmpty())
            bySynonym << itemText(index);
    }
    byName += bySynonym;
    byName.removeDuplicates();
    static_cast<QStringListModel*>(completer()->model())->setStringList(byName);
}

} // namespace tickmark
