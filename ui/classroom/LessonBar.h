#pragma once

#include "core/classroom/Lesson.h"
#include "ui/Page.h"

#include <QFrame>

#include <deque>

class QLabel;
class QPushButton;

namespace tickmark {

/// Plays a lesson under the page: sets the window up for each step, and says what to look at and what to ask.
class LessonBar : public QFrame
{
    Q_OBJECT

public:
    explicit LessonBar(Shell& shell);

    void start(const Lesson& lesson);

signals:
    /// True once a step asks for the wrong way, and false when the lesson is left.
    void wrongWayAsked(bool isWanted);

private:
    void goTo(int step);
    void queueSetUp(const LessonStep& step);
    void act();
    void finish();

    Shell& m_shell;
    QLabel* m_title;
    QLabel* m_look;
    QLabel* m_ask;
    QPushButton* m_answer;
    QPushButton* m_back;
    QPushButton* m_next;

    const Lesson* m_lesson = nullptr;
    int m_step = 0;
    int m_quietTurns = 0;
    int m_exampleRow = -1;
    std::deque<std::function<void()>> m_actions; ///< Each waits until the window has come to rest.
    Delay m_pause{this, 20};
};

} // namespace tickmark
