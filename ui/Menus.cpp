#include "ui/Menus.h"

#include "core/support/Text.h"
#include "ui/MainWindow.h"
#include "ui/Manual.h"
#include "ui/Theme.h"
#include "ui/import/StartImport.h"
#include "ui/start/RecentProjects.h"
#include "ui/widgets/Widgets.h"

#include <QFileInfo>
#include <QMenuBar>
#include <QScreen>

namespace tickmark {
namespace {

void addFileMenu(MainWindow& window)
{
    QMenu* file = window.menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open project…"), QKeySequence::Open, &window, [&window] { askForProject(window); });
    QMenu* recent = file->addMenu(tr("Open &recent"));
    QObject::connect(file, &QMenu::aboutToShow, recent, [&window, recent] {
        recent->clear();
        for (const QString& path : recentProjects())
            recent->addAction(QFileInfo(path).completeBaseName().replace('&', "&&"), &window,
                              [&window, path] { openAndShow(window, path); });
        recent->setEnabled(!recent->isEmpty());
    });
    file->addAction(tr("&Import files…"), QKeySequence(Qt::CTRL | Qt::Key_I), &window,
                    &MainWindow::importFiles);
    file->addSeparator();
    file->addAction(tr("&Quit"), QKeySequence(Qt::CTRL | Qt::Key_Q), &window, &QWidget::close);
}

void addEditMenu(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    QMenu* edit = window.menuBar()->addMenu(tr("&Edit"));
    QAction* undo = edit->addAction({}, QKeySequence::Undo, &workspace, &Workspace::undo);
    QAction* redo = edit->addAction({}, QKeySequence::Redo, &workspace, &Workspace::redo);
    edit->addSeparator();
    edit->addAction(tr("&Paste a range or files…"), QKeySequence::Paste, &window,
                    [&window] { startPaste(window); });
    const auto nameSteps = [&workspace, undo, redo] {
        const auto name = [](QAction* action, const QString& verb, QString title) {
            action->setText(title.isEmpty() ? verb : verb + ": " + title.replace('&', "&&"));
            action->setEnabled(!title.isEmpty());
        };
        name(undo, tr("&Undo"), workspace.undoTitle());
        name(redo, tr("&Redo"), workspace.redoTitle());
    };
    QObject::connect(&workspace, &Workspace::changed, edit, nameSteps);
    nameSteps();
}

void addViewMenu(MainWindow& window)
{
    QMenu* view = window.menuBar()->addMenu(tr("&View"));
    for (const PageFacts& page : allPages())
        view->addAction(page.title, QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + int(page.id))), &window,
                        [&window, id = page.id] { window.showPage(id); });
    view->addSeparator();
    const auto addToggle = [&](const QString& text, const QKeySequence& keys, std::function<void(bool)> set) {
        QAction* action = view->addAction(text, keys, &window, std::move(set));
        action->setCheckable(true);
        return action;
    };
    addToggle(tr("&Dark colours"), {}, [](bool isDark) {
        preferDark(isDark);
        applyTheme(Theme::current().scale);
    })->setChecked(Theme::current().isDark);
    addToggle(tr("&Presentation"), Qt::Key_F11, [&window](bool isOn) {
        // Large type must still leave the pages the room that they need.
        const QSize screen = window.screen()->size();
        const double room = std::min(screen.width() / 1100.0, screen.height() / 670.0);
        applyTheme(isOn ? std::clamp(room, 1.15, 1.6) : 1);
        window.setWindowState(window.windowState().setFlag(Qt::WindowFullScreen, isOn));
    })->setObjectName("presentation");
    QAction* hide = addToggle(tr("&Hide names and outcomes"), Qt::CTRL | Qt::Key_H,
                              [&window](bool isOn) { window.hideNames(isOn); });
    QObject::connect(&window.workspace(), &Workspace::jobsChanged, hide, [&window, hide] {
        hide->setChecked(window.workspace().isAnonymised());
        hide->setEnabled(window.workspace().isOpen());
    });
    hide->setEnabled(false);
}

void addHelpMenu(MainWindow& window)
{
    QMenu* help = window.menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Help on this page"), Qt::Key_F1, &window,
                    [&window] { showManual(&window, allPages()[int(window.currentPage())].manualPage); })
        ->setObjectName("help");
    help->addAction(tr("&Manual"), &window, [&window] { showManual(&window, "README.md"); });
    help->addAction(tr("&About Tickmark"), &window, [&window] {
        showMessage(&window,
                    tr("Tickmark %1 finds signs of fraud and distress in financial statements, and shows the "
                       "working. It never uses the network.\n\nIt is free software under the GNU GPL, "
                       "version 3 or later. The manual lists the libraries and data that it uses.")
                        .arg(TICKMARK_VERSION));
    });
}

} // namespace

void addMenus(MainWindow& window)
{
    addFileMenu(window);
    addEditMenu(window);
    addViewMenu(window);
    addHelpMenu(window);
}

} // namespace tickmark
