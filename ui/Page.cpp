#include "ui/Page.h"

namespace tickmark {

Page::Page(Shell& shell) : m_shell(shell)
{
    connect(&shell.workspace(), &Workspace::changed, this, [this] {
        m_isStale = !isVisible();
        if (!m_isStale)
            refresh();
    });
}

void Page::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (std::exchange(m_isStale, false))
        refresh();
}

} // namespace tickmark
