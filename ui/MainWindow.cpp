#include "ui/MainWindow.h"

#include "core/operations/ClassFiles.h"
#include "ui/JobBar.h"
#include "ui/Menus.h"
#include "ui/Theme.h"
#include "ui/classroom/ClassroomPage.h"
#include "ui/classroom/LessonBar.h"
#include "ui/company/CompanyPage.h"
#include "ui/data/DataPage.h"
#include "ui/import/StartImport.h"
#include "ui/models/ModelsPage.h"
#include "ui/report/ReportPage.h"
#include "ui/results/ResultsPage.h"
#include "ui/screening/ScreeningPage.h"
#include "ui/start/RecentProjects.h"
#include "ui/start/StartPage.h"
#include "ui/studies/StudyTabs.h"
#include "ui/widgets/Widgets.h"

#include <QApplication>
#include <QDropEvent>
#include <QListWidget>
#include <QScrollArea>
#include <QSettings>
#include <QWindow>

namespace tickmark {
namespace {

/// Asks only for the room that the page in view cannot do without.
class PageStack : public QStackedWidget
{
public:
    [[nodiscard]] QSize minimumSizeHint() const override
    {
        return currentWidget() ? currentWidget()->minimumSizeHint() : QSize();
    }
    [[nodiscard]] int heightForWidth(int /*width*/) const override { return -1; }
};

Page* makePage(PageId id, Shell& shell)
{
    switch (id) {
    case PageId::Start:
        return new StartPage(shell);
    case PageId::Data:
        return new DataPage(shell);
    case PageId::Company:
        return new CompanyPage(shell);
    case PageId::Models:
        return withStudyTabs(shell, new ModelsPage(shell));
    case PageId::Results:
        return new ResultsPage(shell);
    case PageId::Screening:
        return new ScreeningPage(shell);
    case PageId::Classroom:
        return new ClassroomPage(shell);
    case PageId::Report:
        break;
    }
    return new ReportPage(shell);
}

} // namespace

MainWindow::MainWindow()
{
    applyTheme();
    m_stack = new PageStack;
    // On a small screen or in large type a page scrolls, and the window still fits.
    QScrollArea* pages = scrolling(m_stack);
    pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    pages->setFocusPolicy(Qt::NoFocus);
    connect(m_stack, &QStackedWidget::currentChanged, m_stack, &QWidget::updateGeometry);
    m_jobBar = new JobBar(m_workspace);
    m_lessonBar = new LessonBar(*this);

    setCentralWidget(new QWidget);
    auto* layout = new QGridLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildSidebar(), 0, 0, 3, 1);
    layout->addWidget(pages, 0, 1);
    layout->addWidget(m_lessonBar, 1, 1);
    layout->addWidget(m_jobBar, 2, 1);
    layout->setRowStretch(0, 1);
    addMenus(*this);
    setAcceptDrops(true);
    setWindowIcon(productIcon());
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1340, 720);

    connect(&m_workspace, &Workspace::failed, this, &MainWindow::showError);
    connect(&m_workspace, &Workspace::changed, this, &MainWindow::showProjectName);
    connect(&m_workspace, &Workspace::opened, this, [this] { rememberProject(m_workspace.project().path); });
    connect(m_lessonBar, &LessonBar::wrongWayAsked, this, [this](bool isWanted) {
        static_cast<ClassroomPage*>(page(PageId::Classroom))->showWrongWay(isWanted);
    });
    showProjectName();
    showPage(PageId::Start);
}

MainWindow::~MainWindow()
{
    // The pages refer to the workspace, so they go first.
    m_workspace.disconnect();
    delete takeCentralWidget();
}

QWidget* MainWindow::buildSidebar()
{
    m_pageList = new QListWidget;
    m_pageList->setObjectName("pages");
    m_pageList->setAccessibleName(tr("Pages"));
    for (const PageFacts& each : allPages())
        m_pageList->addItem(each.title);
    connect(m_pageList, &QListWidget::currentRowChanged, this,
            [this](int row) { m_stack->setCurrentWidget(page(PageId(row))); });

    QLabel* brand = makeLabel(tr("✓ Tickmark"), TextRole::Figure);
    brand->setContentsMargins(6, 0, 16, 8);
    m_projectName = makeLabel({}, TextRole::Muted);
    m_projectName->setContentsMargins(6, 0, 0, 0);
    m_simulated = makeLabel(tr("Simulated data"), TextRole::Notice);

    auto* sidebar = new QFrame;
    sidebar->setObjectName("sidebar");
    sidebar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_pageList->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_pageList->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (QLabel* label : {m_projectName, m_simulated})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(sidebar);
    layout->setContentsMargins(10, 16, 10, 12);
    layout->addWidget(brand);
    layout->addWidget(m_pageList, 1);
    layout->addWidget(m_projectName);
    layout->addWidget(m_simulated);
    return sidebar;
}

void MainWindow::showProjectName()
{
    const QString name = m_workspace.project().name();
    setWindowTitle(m_workspace.isOpen() ? tr("%1 – Tickmark").arg(name) : tr("Tickmark"));
    m_projectName->setText(m_workspace.isOpen() ? name : tr("No project open"));
    m_simulated->setVisible(m_workspace.project().data->isSimulated());
}

Page* MainWindow::page(PageId id)
{
    Page*& made = m_pages[id];
    if (!made) {
        made = makePage(id, *this);
        m_stack->addWidget(made);
    }
    return made;
}

void MainWindow::openFiles(const QStringList& paths)
{
    startImport(*this, paths);
}

void MainWindow::showPage(PageId id)
{
    m_pageList->setCurrentRow(int(id));
}

void MainWindow::showCompany(int row, const QString& indicator)
{
    showPage(PageId::Company);
    page(PageId::Company)->showRow(row);
    static_cast<CompanyPage*>(page(PageId::Company))->showTopic(indicator);
}

void MainWindow::importFiles()
{
    openFiles({});
}

void MainWindow::showRun(PageId id, int run)
{
    showPage(id);
    page(id)->showRun(run);
}

void MainWindow::showWorkPaper(const QString& company, int year)
{
    showPage(PageId::Report);
    static_cast<ReportPage*>(page(PageId::Report))->showWorkPaper(company, year);
}

PageId MainWindow::currentPage() const
{
    return PageId(m_pageList->currentRow());
}

void MainWindow::startLesson(const Lesson& lesson)
{
    m_lessonBar->start(lesson);
}

void MainWindow::hideNames(bool isHidden)
{
    if (!m_workspace.isOpen() || isHidden == m_workspace.isAnonymised())
        return;
    // Rows keep their places when the names are hidden, so the company in view stays in view.
    const auto* company =
        currentPage() == PageId::Company ? static_cast<CompanyPage*>(page(PageId::Company)) : nullptr;
    const auto change = [this, row = company && company->review()
                                         ? company->review()->rowIn(m_workspace.project().panel())
                                         : -1](std::optional<Project> anonymised) {
        m_workspace.showAnonymised(std::move(anonymised));
        if (row >= 0)
            showCompany(row);
    };
    if (!isHidden) {
        change({});
        return;
    }
    m_workspace.start<Project>(
        {}, [project = m_workspace.project()](Progress) { return anonymised(project); }, this,
        [this, change](Result<Project> anonymised) {
            if (!m_workspace.isWriting() && anonymised)
                change(std::move(*anonymised));
        });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!isFullScreen())
        QSettings().setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::showError(const Error& error)
{
    if (!error.isCancellation)
        showMessage(this, error.message(), true);
}

void MainWindow::showNote(const QString& text)
{
    m_jobBar->showNote(text);
}

void MainWindow::showEvent(QShowEvent* event)
{
    windowHandle()->installEventFilter(this);
    QMainWindow::showEvent(event);
}

/// Takes dropped files before any widget can, since a text box would type their addresses.
bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    const bool isDrop = event->type() == QEvent::Drop;
    if (!isDrop && event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove)
        return QMainWindow::eventFilter(watched, event);
    auto* drag = static_cast<QDropEvent*>(event);
    const QStringList paths = localFiles(*drag->mimeData());
    if (paths.isEmpty())
        return false;
    drag->setDropAction(Qt::CopyAction); // after a move, the sender may delete the file
    drag->setAccepted(drag->dropAction() == Qt::CopyAction && !QApplication::activeModalWidget());
    if (isDrop && drag->isAccepted())
        openFiles(paths);
    return true;
}

} // namespace tickmark
