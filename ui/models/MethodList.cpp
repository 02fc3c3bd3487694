#include "ui/models/MethodList.h"

#include "core/operations/MethodChanges.h"
#include "ui/methods/MethodEditor.h"

#include <QCheckBox>
#include <QListWidget>

namespace tickmark {

MethodList::MethodList(Workspace& workspace)
    : Card(tr("Methods")), m_workspace(workspace), m_list(new QListWidget),
      m_description(makeLabel({}, TextRole::Muted)), m_remove(new QPushButton(tr("Remove"))),
      m_ownIndicators(new QCheckBox(tr("A paper's method keeps its own indicators")))
{
    auto* settings = new QPushButton(tr("Settings…"));
    settings->setObjectName("editMethod");
    settings->setToolTip(tr("Change this method's steps and settings, and keep it as your own."));
    header()->addWidget(m_remove);
    header()->addWidget(settings);
    m_list->setObjectName("methods");
    m_list->setAccessibleName(tr("Methods"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_description->setMinimumHeight(3 * fontMetrics().height());
    m_description->setAlignment(Qt::AlignTop);
    m_ownIndicators->setChecked(true);
    body()->addWidget(m_list, 1);
    body()->addWidget(m_description);
    body()->addWidget(m_ownIndicators);

    connect(m_list, &QListWidget::currentRowChanged, this, &MethodList::showCurrent);
    connect(m_list, &QListWidget::itemChanged, this, &MethodList::changed);
    connect(m_ownIndicators, &QCheckBox::toggled, this, &MethodList::changed);
    connect(settings, &QPushButton::clicked, this, &MethodList::edit);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        m_workspace.perform(removeMethod(m_workspace.project(), m_methods[m_list->currentRow()].id));
    });
}

void MethodList::show(const QStringList& ids)
{
    const QSignalBlocker quiet(m_list);
    const int current = m_list->currentRow();
    m_methods.clear();
    for (const auto& own : m_workspace.project().methods)
        m_methods.push_back(*own);
    std::ranges::copy(builtInMethods(), std::back_inserter(m_methods));
    m_list->clear();
    for (const Method& method : m_methods) {
        const QString reason = method.recipe.unavailability();
        auto* item = new QListWidgetItem(method.name, m_list);
        item->setData(Qt::UserRole, method.id);
        item->setToolTip(plainToolTip(reason.isEmpty() ? method.description : reason));
        item->setCheckState(reason.isEmpty() && ids.contains(method.id) ? Qt::Checked : Qt::Unchecked);
        if (!reason.isEmpty()) {
            item->setFlags(item->flags() & ~Qt::ItemIsUserCheckable);
            item->setForeground(palette().brush(QPalette::Disabled, QPalette::Text));
        }
    }
    m_list->setCurrentRow(std::clamp(current, 0, m_list->count() - 1));
    showCurrent();
}

std::vector<Method> MethodList::ticked() const
{
    std::vector<Method> methods;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            methods.push_back(m_methods[row]);
    }
    return methods;
}

QStringList MethodList::tickedIds() const
{
    QStringList ids;
    for (const Method& method : ticked())
        ids << method.id;
    return ids;
}

bool MethodList::keepsOwnIndicators() const
{
    return m_ownIndicators->isChecked();
}

void MethodList::showCurrent()
{
    const Method& method = m_methods[m_list->currentRow()];
    const QString reason = method.recipe.unavailability();
    m_description->setText(reason.isEmpty() ? method.description : reason);
    m_remove->setVisible(m_list->currentRow() < std::ssize(m_workspace.project().methods));
}

void MethodList::edit()
{
    const Method& original = m_methods[m_list->currentRow()];
    editMethod(this, original, [this, original](Method method) {
        if (method == original)
            return;
        if (method.name == original.name && original.id != ownMethodId(original.name))
            method.name = tr("%1, adjusted").arg(method.name);
        m_workspace.perform(keepMethod(m_workspace.project(), method),
                            [self = QPointer(this), id = ownMethodId(method.name)] {
                                if (!self)
                                    return;
                                self->show(self->tickedIds() << id);
                                emit self->changed();
                            });
    });
}

} // namespace tickmark
