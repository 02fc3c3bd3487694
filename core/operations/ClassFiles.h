#pragma once

#include "core/classroom/ClassKit.h"
#include "core/operations/Project.h"

namespace tickmark {

/// Where a class kit goes. The students' files have a folder of their own, which can be handed out whole.
struct ClassFiles
{
    explicit ClassFiles(const QString& folder);

    QString teacherProject;
    QString key;
    QString studentsProject;
    QString handout;
};

/// Makes the kit and writes its two projects; the caller writes its two documents. No file is replaced.
Result<ClassKit> writeClassProjects(const ClassFiles& files, const MarketSettings& settings,
                                    Progress progress = {});

/// What a class may see of a project while its names and outcomes are hidden.
[[nodiscard]] Project anonymised(const Project& project);

} // namespace tickmark
