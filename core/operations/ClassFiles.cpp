#include "core/operations/ClassFiles.h"

#include "core/operations/DataChanges.h"
#include "core/support/Text.h"

#include <QDir>

namespace tickmark {

ClassFiles::ClassFiles(const QString& folder)
    : teacherProject(folder + "/teacher.tickmark"), key(folder + "/key.pdf"),
      studentsProject(folder + "/students/exercise.tickmark"), handout(folder + "/students/handout.pdf")
{
}

Result<ClassKit> writeClassProjects(const ClassFiles& files, const MarketSettings& settings,
                                    Progress progress)
{
    for (const QString& path : {files.teacherProject, files.key, files.studentsProject, files.handout}) {
        if (QFileInfo::exists(path))
            return Error{path, tr("The file exists."), tr("Choose an empty folder.")};
    }
    TRY_ASSIGN(ClassKit kit, makeClassKit(settings, progress.part(0.5)));
    QDir().mkpath(QFileInfo(files.studentsProject).path());
    for (const auto& [path, source] :
         {std::pair(files.teacherProject, &kit.market), std::pair(files.studentsProject, &kit.students)}) {
        source->importedAt = QDateTime::currentDateTime();
        TRY(createProject(path, addSources({std::make_shared<Source>(*source)}), progress.part(0.25)));
    }
    return kit;
}

Project anonymised(const Project& project)
{
    return {.path = tr("Names hidden"),
            .data = std::make_shared<Dataset>(
                std::vector<SourcePtr>{std::make_shared<Source>(withoutNames(*project.data))}),
            .catalogue = project.catalogue};
}

} // namespace tickmark
