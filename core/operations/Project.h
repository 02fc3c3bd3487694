#pragma once

#include "core/indicators/Catalogue.h"
#include "core/statements/Dataset.h"
#include "core/support/Progress.h"

#include <functional>

namespace tickmark {

class Database;
struct Method;
struct Run;
struct Engagements;
struct Choices;

/// What a project held at one moment. Its parts are immutable and shared, so a job takes a copy.
struct Project
{
    QString path; ///< Empty where no project is open.
    DatasetPtr data = std::make_shared<Dataset>();
    CataloguePtr catalogue = Catalogue::builtIn();      ///< With the user's own formulas.
    std::vector<std::shared_ptr<const Run>> runs;       ///< Oldest first.
    std::vector<std::shared_ptr<const Method>> methods; ///< The user's own, in order of id.
    std::shared_ptr<const Engagements> engagements;     ///< Planning and findings; null where there are none.
    std::shared_ptr<const Choices> choices; ///< What the pages remember. Read it through choicesOf().

    [[nodiscard]] const Panel& panel() const { return data->panel(); }
    [[nodiscard]] QString name() const;
};

/// Writes to the file and brings the Project into line with it. Runs on a worker, inside a transaction.
using Change = std::function<Result<void>(Project&, Database&, Progress)>;

Result<Project> openProject(const QString& path);

/// Makes a project file that holds the change. Nothing is left behind if the change fails.
Result<Project> createProject(const QString& path, const Change& change, Progress progress = {});

/// The project after the change, which is made whole or not at all.
Result<Project> changeProject(Project project, const Change& change, Progress progress = {});

} // namespace tickmark
