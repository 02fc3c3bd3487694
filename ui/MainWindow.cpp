#include "ui/MainWindow.h"

#include "ui/JobBar.h"
#include "ui/Theme.h"
#include "ui/company/CompanyPage.h"
#include "ui/data/DataPage.h"
#include "ui/import/StartImport.h"
#include "ui/models/ModelsPage.h"
#include "ui/report/ReportPage.h"
#include "ui/results/ResultsPage.h"
#include "ui/screening/ScreeningPage.h"
#include "ui/start/RecentProjects.h"
#include "ui/start/StartPage.h"
#include "ui/widgets/Widgets.h"

#include <QApplication>
#include <QDropEvent>
#include <QListWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>

namespace tickmark {
namespace {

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
        return new ModelsPage(shell);
    case PageId::Results:
        return new ResultsPage(shell);
    case PageId::Screening:
        return new ScreeningPage(shell);
    case PageId::Report:
        break;
    }
    return new ReportPage(shell);
}

QStringList localFiles(const QMimeData& mime)
{
    QStringList paths;
    for (const QUrl& url : mime.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

bool prefersDark()
{
    static const bool isSystemDark = QApplication::palette().window().color().lightness() < 128;
    return QSettings().value("dark", isSystemDark).toBool();
}

void showMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text)
{
    auto* box = new QMessageBox(icon, MainWindow::tr("Tickmark"), text, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

MainWindow::MainWindow()
{
    applyTheme(prefersDark() ? Theme::dark() : Theme::light());
    m_stack = new QStackedWidget;
    m_jobBar = new JobBar(m_workspace);

    setCentralWidget(new QWidget);
    auto* layout = new QGridLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildSidebar(), 0, 0, 2, 1);
    layout->addWidget(m_stack, 0, 1);
    layout->addWidget(m_jobBar, 1, 1);
    buildMenus();
    setAcceptDrops(true);
    resize(1340, 720);

    connect(&m_workspace, &Workspace::failed, this, &MainWindow::showError);
    connect(&m_workspace, &Workspace::changed, this, &MainWindow::showProjectName);
    connect(&m_workspace, &Workspace::opened, this, [this] { rememberProject(m_workspace.project().path); });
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
    m_pageList->addItems(
        {tr("Start"), tr("Data"), tr("Company"), tr("Models"), tr("Results"), tr("Screening"), tr("Report")});
    connect(m_pageList, &QListWidget::currentRowChanged, this,
            [this](int row) { m_stack->setCurrentWidget(page(PageId(row))); });

    QLabel* brand = makeLabel(tr("✓ Tickmark"), TextRole::Figure);
    brand->setContentsMargins(6, 0, 0, 8);
    m_projectName = makeLabel({}, TextRole::Muted);
    m_projectName->setContentsMargins(6, 0, 0, 0);
    m_simulated = makeLabel(tr("Simulated data"), TextRole::Notice);

    auto* sidebar = new QFrame;
    sidebar->setObjectName("sidebar");
    sidebar->setFixedWidth(sidebar->fontMetrics().height() * 10);
    auto* layout = new QVBoxLayout(sidebar);
    layout->setContentsMargins(10, 16, 10, 12);
    layout->addWidget(brand);
    layout->addWidget(m_pageList, 1);
    layout->addWidget(m_projectName);
    layout->addWidget(m_simulated);
    return sidebar;
}

void MainWindow::buildMenus()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open project…"), QKeySequence::Open, this, [this] { askForProject(*this); });
    file->addAction(tr("&Import files…"), QKeySequence(Qt::CTRL | Qt::Key_I), this, &MainWindow::importFiles);
    file->addAction(tr("&Paste a range…"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_V), this,
                    [this] { startPaste(*this); });
    file->addSeparator();
    file->addAction(tr("&Quit"), QKeySequence::Quit, this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = edit->addAction({}, QKeySequence::Undo, &m_workspace, &Workspace::undo);
    QAction* redo = edit->addAction({}, QKeySequence::Redo, &m_workspace, &Workspace::redo);
    const auto nameSteps = [this, undo, redo] {
        const auto name = [](QAction* action, const QString& verb, QString title) {
            action->setText(title.isEmpty() ? verb : verb + ": " + title.replace('&', "&&"));
            action->setEnabled(!title.isEmpty());
        };
        name(undo, tr("&Undo"), m_workspace.undoTitle());
        name(redo, tr("&Redo"), m_workspace.redoTitle());
    };
    connect(&m_workspace, &Workspace::changed, this, nameSteps);
    nameSteps();

    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (int row = 0; row < m_pageList->count(); ++row) {
        view->addAction(m_pageList->item(row)->text(), QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + row)),
                        this, [this, row] { showPage(PageId(row)); });
    }
    view->addSeparator();
    QAction* dark = view->addAction(tr("&Dark colours"), this, [](bool isDark) {
        QSettings().setValue("dark", isDark);
        applyTheme(isDark ? Theme::dark() : Theme::light());
    });
    dark->setCheckable(true);
    dark->setChecked(Theme::current().isDark);

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Tickmark"), this, [this] {
        showMessage(this, QMessageBox::Information,
                    tr("Tickmark %1 finds signs of fraud and distress in financial statements, and shows the "
                       "working.\n\nIt is free software under the GNU GPL, version 3 or later.")
                        .arg(TICKMARK_VERSION));
    });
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
    if (paths.size() == 1 && paths.first().endsWith(".tickmark", Qt::CaseInsensitive))
        openAndShow(*this, paths.first());
    else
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

void MainWindow::showError(const Error& error)
{
    if (!error.isCancellation)
        showMessage(this, QMessageBox::Warning, error.message());
}

void MainWindow::showNote(const QString& text)
{
    m_jobBar->showNote(text);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    openFiles(localFiles(*event->mimeData()));
}

} // namespace tickmark
