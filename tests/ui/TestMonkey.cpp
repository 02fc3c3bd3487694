// Clicks at random while jobs run. The window must come to rest, with the file holding what it shows.
#include "core/operations/Choices.h"
#include "core/operations/RunChanges.h"
#include "core/operations/RunQueue.h"
#include "core/operations/Samples.h"
#include "tests/support/Checks.h"
#include "tests/support/WindowDriver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QTabBar>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

class Monkey
{
public:
    Monkey(MainWindow& window, quint64 seed) : m_window(window), m_random(seed) {}

    /// Gives how many of its moves were made while a job ran.
    int play(int moves)
    {
        m_movesLeft = moves;
        next();
        m_loop.exec();
        return m_busyMoves;
    }

private:
    /// The next move is booked first, since this one may open a menu with an event loop of its own.
    void next()
    {
        QWidget* popup = QApplication::activePopupWidget();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (m_movesLeft <= 0 && !popup && !dialog) {
            m_loop.quit();
            return;
        }
        QTimer::singleShot(3, &m_loop, [this] { next(); });
        m_busyMoves += !m_window.workspace().isIdle();
        --m_movesLeft;
        if (popup)
            choose(*popup);
        else if (dialog && (m_movesLeft < 0 || m_random.below(8) == 0 || reachesOutside(*dialog)))
            dialog->reject();
        else if (dialog)
            touchSomethingIn(*dialog);
        else
            wander();
    }

    static bool reachesOutside(const QDialog& dialog)
    {
        return dialog.inherits("QFileDialog") || dialog.inherits("QAbstractPrintDialog");
    }

    void wander()
    {
        Workspace& workspace = m_window.workspace();
        const int luck = m_random.below(60);
        if (luck < 4)
            m_window.showPage(PageId(1 + m_random.below(int(allPages().size()) - 1)));
        else if (luck == 4)
            workspace.undo();
        else if (luck == 5)
            workspace.redo();
        else if (luck == 6)
            m_window.hideNames(m_random.below(4) == 0);
        else if (luck < 10 && workspace.isIdle())
            startRuns(workspace, {{{must(findMethod(luck == 7 ? "forest" : "logistic"))}}}, [](int) {});
        else
            touchSomethingIn(*m_window.centralWidget());
    }

    void choose(QWidget& popup)
    {
        const auto* menu = qobject_cast<QMenu*>(&popup);
        const QList<QAction*> actions = menu ? menu->actions() : QList<QAction*>();
        const QPointer<QAction> action = actions.value(m_random.below(int(actions.size()) + 1));
        popup.close();
        if (action)
            action->trigger();
    }

    void touchSomethingIn(QWidget& parent)
    {
        QList<QWidget*> widgets = parent.findChildren<QWidget*>();
        widgets.removeIf([](const QWidget* each) { return !each->isVisible() || !each->isEnabled(); });
        while (!widgets.isEmpty() && !touch(widgets.takeAt(m_random.below(int(widgets.size()))))) {
        }
    }

    bool touch(QWidget* widget)
    {
        static const QStringList texts{"", "0", "-1e308", "<b>x</b>", "=1+1", "revenue / ", "收入", "12.5"};
        if (auto* button = qobject_cast<QAbstractButton*>(widget)) {
            button->click();
        } else if (auto* box = qobject_cast<QComboBox*>(widget); box && box->count() > 0) {
            box->setCurrentIndex(m_random.below(box->count()));
            emit box->activated(box->currentIndex());
        } else if (auto* tabs = qobject_cast<QTabBar*>(widget)) {
            tabs->setCurrentIndex(m_random.below(tabs->count() + 1));
        } else if (auto* slider = qobject_cast<QSlider*>(widget)) {
            slider->setValue(slider->minimum() + m_random.below(slider->maximum() - slider->minimum() + 1));
        } else if (auto* number = qobject_cast<QAbstractSpinBox*>(widget)) {
            number->stepBy(m_random.below(21) - 10);
        } else if (auto* line = qobject_cast<QLineEdit*>(widget)) {
            line->setText(texts[m_random.below(int(texts.size()))]);
            QTest::keyClick(line, Qt::Key_Return);
        } else if (auto* view = qobject_cast<QAbstractItemView*>(widget)) {
            QWidget* area = view->viewport();
            QTest::mouseClick(area, Qt::LeftButton, {},
                              {1 + m_random.below(std::max(1, area->width() - 1)),
                               1 + m_random.below(std::max(1, area->height() - 1))});
        } else {
            return false;
        }
        return true;
    }

    MainWindow& m_window;
    Random m_random;
    QEventLoop m_loop;
    int m_movesLeft = 0;
    int m_busyMoves = 0;
};

} // namespace

class TestMonkey : public QObject
{
    Q_OBJECT

private slots:
    /// TICKMARK_MONKEYS sets how many seeds are tried.
    void theFileHoldsWhatTheWindowShows_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(2, qEnvironmentVariableIntValue("TICKMARK_MONKEYS")); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void theFileHoldsWhatTheWindowShows()
    {
        QFETCH(int, seed);
        WindowDriver user;
        Workspace& workspace = user.window().workspace();
        workspace.create(user.path("monkey.tickmark"),
                         {"Sample", addSample("market", {.companies = 80, .years = 5, .schemeRate = 0.08})});
        user.settle();
        QVERIFY(Monkey(user.window(), seed).play(500) > 0);

        user.window().hideNames(false);
        user.window().showPage(PageId::Start);
        QVERIFY(QTest::qWaitFor(
            [&] {
                std::ranges::for_each(workspace.jobs(), &Job::cancel);
                return isSettled(user.window());
            },
            60'000));
        const Project& shown = workspace.realProject();
        const Project stored = must(openProject(shown.path));
        QCOMPARE(stored.panel().rowCount(), shown.panel().rowCount());
        QCOMPARE(stored.runs.size(), shown.runs.size());
        QCOMPARE(stored.methods.size(), shown.methods.size());
        const auto contents = [](const Project& project) {
            const auto& [models, reports] = choicesOf(project);
            return std::tuple(models.value_or(ModelChoices()).methods,
                              models.value_or(ModelChoices()).indicators, reports.letterhead.firm,
                              reports.pinned.size(), reports.arrangements);
        };
        QVERIFY(contents(stored) == contents(shown));
    }
};

QTEST_MAIN(TestMonkey)
#include "TestMonkey.moc"
