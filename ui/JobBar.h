#pragma once

#include "core/operations/Workspace.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;
class QPushButton;

namespace tickmark {

/// The foot of the window: the oldest job under way, with its progress, time remaining and Cancel.
class JobBar : public QFrame
{
    Q_OBJECT

public:
    explicit JobBar(Workspace& workspace);

    /// Shown for a while, whenever no job is.
    void showNote(const QString& text);

private:
    [[nodiscard]] JobPtr shownJob() const;
    void showState();

    Workspace& m_workspace;
    QLabel* m_text;
    QLabel* m_timeLeft;
    QProgressBar* m_bar;
    QPushButton* m_cancel;
    QString m_note;
    QTimer m_tick;
    QTimer m_noteExpiry;
};

} // namespace tickmark
