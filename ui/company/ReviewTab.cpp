#include "ui/company/ReviewTab.h"

#include "ui/company/ScheduleView.h"

#include <QBoxLayout>
#include <QShowEvent>

namespace tickmark {

void ReviewTab::setReview(ReviewPtr review)
{
    m_review = std::move(review);
    if (m_review && isVisible())
        showAfresh();
}

void ReviewTab::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_review && !event->spontaneous())
        showAfresh();
}

void ReviewTab::showAfresh()
{
    m_host.showWorking({}); // it may be another company's, and not every tab replaces it
    refresh();
}

QVBoxLayout* ReviewTab::makeLayout()
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 10, 0, 0);
    layout->setSpacing(8);
    return layout;
}

ScheduleView* ReviewTab::makeSchedule(const QString& objectName, const QString& accessibleName,
                                      std::function<void(const QString&)> chosen)
{
    return new ScheduleView(objectName, accessibleName,
                            [this, chosen = std::move(chosen)](const Schedule::Line& line, int column) {
                                m_host.showWorking(line.open(column));
                                if (chosen)
                                    chosen(line.topic);
                            });
}

} // namespace tickmark
