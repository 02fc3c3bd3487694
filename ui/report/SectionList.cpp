#include "ui/report/SectionList.h"

#include <QListWidget>
#include <QPlainTextEdit>

namespace tickmark {

SectionList::SectionList()
    : Card(tr("Sections")), m_list(new QListWidget), m_commentary(new QPlainTextEdit),
      m_unpin(new QPushButton(tr("Unpin")))
{
    m_list->setObjectName("sections");
    m_list->setAccessibleName(tr("Sections"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_commentary->setObjectName("commentary");
    m_commentary->setPlaceholderText(tr("Your commentary on this section"));
    m_commentary->setAccessibleName(m_commentary->placeholderText());
    m_commentary->setTabChangesFocus(true);
    m_commentary->setFixedHeight(5 * fontMetrics().height());
    header()->addWidget(m_unpin);
    for (const int step : {-1, 1}) {
        auto* button = new QPushButton(step < 0 ? tr("Up") : tr("Down"));
        button->setObjectName(step < 0 ? "sectionUp" : "sectionDown");
        connect(button, &QPushButton::clicked, this, [this, step] { move(step); });
        header()->addWidget(button);
    }
    body()->addWidget(m_list, 1);
    body()->addWidget(m_commentary);
    body()->addWidget(makeLabel(tr("Right-click any chart to pin it here."), TextRole::Muted));

    connect(m_list, &QListWidget::currentRowChanged, this, &SectionList::showCurrent);
    connect(m_list, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
        m_arrangement[m_list->row(item)].isIncluded = item->checkState() == Qt::Checked;
        emit changed();
    });
    connect(m_commentary, &QPlainTextEdit::textChanged, this, [this] {
        m_arrangement[m_list->currentRow()].commentary = m_commentary->toPlainText();
        emit changed();
    });
    connect(m_unpin, &QPushButton::clicked, this,
            [this] { emit unpinAsked(m_arrangement[m_list->currentRow()].id); });
    showCurrent();
}

void SectionList::show(const Arrangement& arrangement, const QHash<QString, QString>& titles,
                       const QStringList& pinned)
{
    m_titles = titles;
    m_pinned = pinned;
    if (std::exchange(m_arrangement, arrangement) != arrangement)
        list(std::clamp(m_list->currentRow(), 0, std::max(0, int(arrangement.size()) - 1)));
}

void SectionList::list(int current)
{
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const SectionChoice& choice : m_arrangement)
        (new QListWidgetItem(m_titles.value(choice.id), m_list))
            ->setCheckState(choice.isIncluded ? Qt::Checked : Qt::Unchecked);
    m_list->setCurrentRow(current);
    showCurrent();
}

void SectionList::move(int step)
{
    const int row = m_list->currentRow();
    if (row < 0 || row + step < 0 || row + step >= m_list->count())
        return;
    std::swap(m_arrangement[row], m_arrangement[row + step]);
    list(row + step);
    emit changed();
}

void SectionList::showCurrent()
{
    const int row = m_list->currentRow();
    const QSignalBlocker quiet(m_commentary);
    m_commentary->setEnabled(row >= 0);
    m_commentary->setPlainText(row >= 0 ? m_arrangement[row].commentary : QString());
    m_unpin->setVisible(row >= 0 && m_pinned.contains(m_arrangement[row].id));
}

} // namespace tickmark
