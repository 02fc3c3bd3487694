#include "core/operations/Project.h"

#include "core/operations/Choices.h"
#include "core/project/DataStore.h"
#include "core/project/MethodStore.h"
#include "core/project/ProjectFile.h"
#include "core/project/ReviewStore.h"
#include "core/project/RunStore.h"

#include <QFileInfo>

namespace tickmark {
namespace {

Result<void> readParts(Project& project, Database& database)
{
    TRY_ASSIGN(project.data, readDataset(database));
    TRY_ASSIGN(project.choices, readChoices(database));
    TRY_ASSIGN(project.runs, readRuns(database));
    TRY_ASSIGN(project.methods, readMethods(database));
    TRY_ASSIGN(project.catalogue, readCatalogue(database));
    TRY_ASSIGN(project.engagements, readEngagements(database));
    return {};
}

Result<void> applyUnlessCancelled(const Change& change, Project& project, Database& database,
                                  Progress progress)
{
    TRY(change(project, database, progress));
    return progress.check();
}

} // namespace

QString Project::name() const
{
    return QFileInfo(path).completeBaseName();
}

Result<Project> openProject(const QString& path)
{
    Project project{.path = path};
    TRY(readProjectFile(path, [&](Database& database) { return readParts(project, database); }));
    return project;
}

Result<Project> createProject(const QString& path, const Change& change, Progress progress)
{
    Project project{.path = path};
    TRY(createProjectFile(
        path, [&](Database& database) { return applyUnlessCancelled(change, project, database, progress); }));
    return project;
}

Result<Project> changeProject(Project project, const Change& change, Progress progress)
{
    TRY(writeProjectFile(project.path, [&](Database& database) {
        return applyUnlessCancelled(change, project, database, progress);
    }));
    return project;
}

} // namespace tickmark
