#pragma once

#include <QStringList>

namespace tickmark {

class Shell;

/// The projects last opened that still exist, newest first. The list is the user's, and is in no project.
[[nodiscard]] QStringList recentProjects();
void rememberProject(const QString& path);

/// Opens a project and turns to the page where its work goes on.
void openAndShow(Shell& shell, const QString& path);
void askForProject(Shell& shell);
/// Turns to Models where the open project has labels, and otherwise to Company.
void showNextPage(Shell& shell);

} // namespace tickmark
