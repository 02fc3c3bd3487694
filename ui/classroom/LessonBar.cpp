#include "ui/classroom/LessonBar.h"

#include "core/operations/RunChanges.h"
#include "core/operations/RunQueue.h"
#include "ui/start/StartPage.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabWidget>

namespace tickmark {
namespace {

/// False where the control is not in view, or lacks the choice.
bool setControl(QWidget& window, const ControlSetting& setting)
{
    const QList<QWidget*> named = window.findChildren<QWidget*>(setting.name);
    const auto found = std::ranges::find_if(named, &QWidget::isVisible);
    if (found == named.end())
        return false;
    const QString id = setting.value.toString();
    if (auto* tabs = qobject_cast<QTabWidget*>(*found)) {
        const int index = tabWithId(*tabs, id);
        if (index >= 0)
            tabs->setCurrentIndex(index);
        return index >= 0;
    }
    if (auto* box = qobject_cast<QComboBox*>(*found)) {
        const int index = box->findData(id);
        if (index >= 0) {
            box->setCurrentIndex(index);
            emit box->activated(index);
        }
        return index >= 0;
    }
    if (auto* area = qobject_cast<QScrollArea*>(*found)) {
        const auto* view = area->findChild<QWidget*>(id);
        if (view)
            area->verticalScrollBar()->setValue(view->mapTo(area->widget(), QPoint()).y());
        return view != nullptr;
    }
    if (auto* button = qobject_cast<QAbstractButton*>(*found)) {
        button->click();
        return true;
    }
    return (*found)->setProperty("value", setting.value.toVariant());
}

RunPtr storedRun(const Project& project, const RunRequest& request)
{
    for (const RunPtr& run : project.runs | std::views::reverse) {
        const Protocol& protocol = run->request.protocol;
        if (run->isFinished() && run->request.method == request.method && !protocol.shufflesLabels &&
            protocol.seed == request.protocol.seed && protocol.split.code() == request.protocol.split.code())
            return run;
    }
    return {};
}

} // namespace

LessonBar::LessonBar(Shell& shell)
    : m_shell(shell), m_title(makeLabel({}, TextRole::Heading)), m_look(makeLabel()), m_ask(makeLabel()),
      m_answer(new QPushButton(tr("&Answer"))), m_back(new QPushButton(tr("&Back"))),
      m_next(makePrimaryButton({}, "lessonNext"))
{
    setObjectName("lessonBar");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_ask->setObjectName("lessonAsk");
    m_answer->setObjectName("lessonAnswer");
    auto* close = new QPushButton(tr("Leave"));
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(18, 6, 18, 6);
    layout->setVerticalSpacing(2);
    layout->addWidget(m_title, 0, 0);
    layout->setColumnStretch(0, 1);
    for (int column = 1; QPushButton * button : {m_answer, m_back, m_next, close})
        layout->addWidget(button, 0, column++);
    layout->addWidget(m_look, 1, 0, 1, -1);
    layout->addWidget(m_ask, 2, 0, 1, -1);
    hide();

    connect(m_answer, &QPushButton::clicked, this, [this] {
        m_ask->setText(m_lesson->steps[m_step].answer);
        m_answer->setEnabled(false);
    });
    connect(m_back, &QPushButton::clicked, this, [this] { goTo(m_step - 1); });
    connect(m_next, &QPushButton::clicked, this, [this] { goTo(m_step + 1); });
    connect(close, &QPushButton::clicked, this, &LessonBar::finish);
    connect(&m_pause, &QTimer::timeout, this, &LessonBar::act);
    connect(&shell.workspace(), &Workspace::opened, this,
            &LessonBar::finish); // a lesson never plays on a client
}

void LessonBar::start(const Lesson& lesson)
{
    openSample(m_shell, "market", tr("Lesson market of %1").arg(lesson.companies),
               {.companies = lesson.companies}, [this, &lesson] {
                   m_lesson = &lesson;
                   show();
                   goTo(0);
               });
}

void LessonBar::goTo(int step)
{
    if (step == std::ssize(m_lesson->steps)) {
        finish();
        m_shell.showPage(PageId::Start);
        return;
    }
    m_step = step;
    const LessonStep& now = m_lesson->steps[step];
    m_title->setText(tr("%1, step %2 of %3: %4")
                         .arg(m_lesson->title)
                         .arg(step + 1)
                         .arg(m_lesson->steps.size())
                         .arg(now.title));
    m_look->setText(now.look);
    m_ask->setText(now.ask.isEmpty() ? QString() : tr("Ask: %1").arg(now.ask));
    m_answer->setEnabled(!now.answer.isEmpty());
    m_back->setEnabled(step > 0);
    m_next->setText(step + 1 < std::ssize(m_lesson->steps) ? tr("&Next") : tr("&Finish"));
    for (const JobPtr& job : m_shell.workspace().jobs()) {
        if (!job->title().isEmpty())
            job->cancel();
    }
    m_actions.clear();
    queueSetUp(now);
    m_pause.start();
}

void LessonBar::queueSetUp(const LessonStep& step)
{
    Workspace& workspace = m_shell.workspace();
    m_actions.emplace_back([this, &workspace, &step] {
        m_exampleRow =
            step.example ? findExample(analysisDataOf(workspace.realProject()), *step.example) : -1;
        m_shell.hideNames(step.hidesNames);
    });
    for (const RunRequest& request : step.runs) {
        m_actions.emplace_back([&workspace, &request] {
            if (!storedRun(workspace.project(), request))
                startRuns(workspace, {{request}}, [](int) {});
        });
    }
    m_actions.emplace_back([this, &workspace, &step] {
        const RunPtr run = step.runs.empty() ? nullptr : storedRun(workspace.project(), step.runs.back());
        if (run)
            m_shell.showRun(pageNamed(step.page), run->id);
        else if (m_exampleRow >= 0)
            m_shell.showCompany(m_exampleRow, step.topic);
        else if (!step.page.isEmpty())
            m_shell.showPage(pageNamed(step.page));
        if (step.showsWrongWay)
            emit wrongWayAsked(true);
    });
    for (const ControlSetting& setting : step.controls) {
        m_actions.emplace_back([this, &setting] {
            if (!setControl(*m_shell.widget(), setting)) {
                m_actions.clear();
                m_ask->setText(tr("This step could not be set up. Go back and then forward to try again."));
            }
        });
    }
}

void LessonBar::act()
{
    // What a job has just put on the page is laid out a turn later.
    m_quietTurns = isSettled(m_shell) ? m_quietTurns + 1 : 0;
    if (!m_actions.empty() && m_quietTurns > 1) {
        m_quietTurns = 0;
        const std::function<void()> action = std::move(m_actions.front());
        m_actions.pop_front();
        action();
    }
    if (!m_actions.empty())
        m_pause.start();
}

void LessonBar::finish()
{
    if (!std::exchange(m_lesson, nullptr))
        return;
    m_actions.clear();
    hide();
    m_shell.hideNames(false);
    emit wrongWayAsked(false);
}

} // namespace tickmark
