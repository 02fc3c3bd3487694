#include "ui/models/IndicatorPicker.h"

#include "core/support/Text.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTimer>
#include <QTreeWidget>

namespace tickmark {
namespace {

QString idOf(const QTreeWidgetItem* item)
{
    return item->data(0, Qt::UserRole).toString();
}

} // namespace

IndicatorPicker::IndicatorPicker()
    : Card(tr("Indicators")), m_search(new QLineEdit), m_sets(new QMenu(this)), m_tree(new QTreeWidget)
{
    auto* sets = new QPushButton(tr("Tick a set"));
    sets->setMenu(m_sets);
    header()->addWidget(sets);
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search the indicators"));
    m_search->setClearButtonEnabled(true);
    m_tree->setObjectName("indicators");
    m_tree->setAccessibleName(tr("Indicators"));
    m_tree->setHeaderLabels({tr("Indicator"), tr("Known")});
    m_tree->setUniformRowHeights(true);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->setColumnWidth(1, 4 * fontMetrics().height());
    m_tree->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    body()->addWidget(m_search);
    body()->addWidget(m_tree, 1);

    connect(m_search, &QLineEdit::textChanged, this, &IndicatorPicker::filter);
    // A click on a theme changes every indicator in it; that is announced once.
    connect(m_tree, &QTreeWidget::itemChanged, this, [this] {
        if (std::exchange(m_isAnnouncing, true))
            return;
        QTimer::singleShot(0, this, [this] {
            m_isAnnouncing = false;
            showCount();
            emit changed();
        });
    });
}

void IndicatorPicker::setOffer(const std::vector<OfferedIndicator>& offered,
                               const std::vector<IndicatorSet>& sets, int rowCount)
{
    const QSignalBlocker quiet(m_tree);
    m_tree->clear();
    m_items.clear();
    m_defaults.clear();
    QHash<QString, QTreeWidgetItem*> themes;
    QSet<QString> ids;
    for (const OfferedIndicator& indicator : offered) {
        QTreeWidgetItem*& theme = themes[indicator.theme];
        if (!theme) {
            theme = new QTreeWidgetItem(m_tree, {indicator.theme});
            theme->setFlags(theme->flags() | Qt::ItemIsAutoTristate);
        }
        auto* item = new QTreeWidgetItem(
            theme, {indicator.name, formatPercent(double(indicator.knownRows) / rowCount, 0)});
        item->setData(0, Qt::UserRole, indicator.id);
        item->setToolTip(0, plainToolTip(indicator.name + '\n' + indicator.explanation));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        m_items.push_back(item);
        ids << indicator.id;
        if (indicator.isDefault)
            m_defaults << indicator.id;
    }
    if (m_tree->topLevelItemCount() > 0)
        m_tree->topLevelItem(0)->setExpanded(true);

    m_sets->clear();
    const auto addSet = [this](QString name, const QStringList& members) {
        m_sets->addAction(name.replace('&', "&&"), this, [this, members] {
            setTicks(members);
            emit changed();
        });
    };
    addSet(tr("The defaults"), m_defaults);
    addSet(tr("None"), {});
    m_sets->addSeparator();
    for (const IndicatorSet& set : sets) {
        if (const auto count =
                std::ranges::count_if(set.members, [&](const QString& id) { return ids.contains(id); }))
            addSet(tr("%1 (%2 of %3)").arg(set.name).arg(count).arg(set.members.size()), set.members);
    }
    filter(m_search->text());
}

void IndicatorPicker::tick(const QStringList& ids)
{
    setTicks(ids.isEmpty() ? m_defaults : ids);
}

QStringList IndicatorPicker::ticked() const
{
    QStringList ids;
    for (const QTreeWidgetItem* item : m_items) {
        if (item->checkState(0) == Qt::Checked)
            ids << idOf(item);
    }
    return ids;
}

void IndicatorPicker::setTicks(const QStringList& ids)
{
    const QSet<QString> wanted(ids.begin(), ids.end());
    const QSignalBlocker quiet(m_tree);
    for (QTreeWidgetItem* item : m_items)
        item->setCheckState(0, wanted.contains(idOf(item)) ? Qt::Checked : Qt::Unchecked);
    showCount();
}

void IndicatorPicker::filter(const QString& text)
{
    for (int place = 0; place < m_tree->topLevelItemCount(); ++place)
        m_tree->topLevelItem(place)->setHidden(true);
    for (QTreeWidgetItem* item : m_items) {
        item->setHidden(!(item->text(0) + ' ' + idOf(item)).contains(text.trimmed(), Qt::CaseInsensitive));
        if (!item->isHidden())
            item->parent()->setHidden(false);
    }
    if (!text.isEmpty())
        m_tree->expandAll();
}

void IndicatorPicker::showCount()
{
    setTitle(tr("Indicators: %1 of %2")
                 .arg(formatNumber(double(ticked().size())), formatNumber(double(m_items.size()))));
}

} // namespace tickmark
