#include "ui/start/RecentProjects.h"

#include "core/support/Text.h"
#include "ui/Page.h"
#include "ui/widgets/Widgets.h"

#include <QFileInfo>
#include <QSettings>

namespace tickmark {

QStringList recentProjects()
{
    QStringList paths = QSettings().value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void rememberProject(const QString& path)
{
    constexpr int mostRemembered = 8;
    QStringList paths = recentProjects();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, mostRemembered));
}

void openAndShow(Shell& shell, const QString& path)
{
    shell.workspace().open(path, [&shell] { showNextPage(shell); });
}

void askForProject(Shell& shell)
{
    askWhatToOpen(shell.widget(), tr("Open a project"), tr("Tickmark projects (*.tickmark)"),
                  [&shell](const QString& path) { openAndShow(shell, path); });
}

void showNextPage(Shell& shell)
{
    shell.showPage(shell.workspace().project().panel().first(ColumnKind::Label) ? PageId::Models
                                                                                : PageId::Company);
}

} // namespace tickmark
