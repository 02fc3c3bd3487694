#include "core/operations/RunChanges.h"

#include "core/project/ProjectFile.h"
#include "core/project/RunStore.h"

#include <QFileInfo>

namespace tickmark {
namespace {

auto placeOf(auto& runs, int id)
{
    return std::ranges::find(runs, id, [](const RunPtr& run) { return run->id; });
}

Change amendRun(int id, std::function<void(Run&)> amend)
{
    return [id, amend = std::move(amend)](Project& project, Database& database, Progress) -> Result<void> {
        const auto place = placeOf(project.runs, id);
        if (place == project.runs.end())
            return {};
        auto run = std::make_shared<Run>(**place);
        amend(*run);
        *place = run;
        return updateRun(database, *run);
    };
}

template <typename Value>
Edit setField(const QString& title, const Run& run, Value Run::*field, const Value& value)
{
    const auto setTo = [&](const Value& wanted) {
        return amendRun(run.id, [field, wanted](Run& amended) { amended.*field = wanted; });
    };
    return {title, setTo(value), setTo(run.*field)};
}

/// A method can change between releases, and then the same request does not repeat an earlier run.
Run withReleaseWarning(Run run, const Project& project)
{
    const auto earlier = std::ranges::find_if(project.runs, [&](const RunPtr& each) {
        return each->version != run.version && each->request.method == run.request.method &&
               each->dataHash == run.dataHash && each->signature == run.signature &&
               each->request.protocol.seed == run.request.protocol.seed &&
               each->predictions->scores != run.predictions->scores;
    });
    if (earlier != project.runs.end())
        run.warnings
            << tr("The scores differ from those of run %1, which Tickmark %2 made from the same data, "
                  "method and seed.")
                   .arg(QString::number((*earlier)->id), (*earlier)->version);
    return run;
}

Result<void> store(Project& project, Database& database, Run run, const ModelBytes& models)
{
    TRY_ASSIGN(run.id, insertRun(database, run));
    TRY(writeModels(database, run.id, models));
    const auto later =
        std::ranges::find_if(project.runs, [&](const RunPtr& each) { return each->id > run.id; });
    project.runs.insert(later, std::make_shared<Run>(std::move(run)));
    return {};
}

} // namespace

Result<RunPtr> findRun(const Project& project, int id)
{
    if (const auto place = placeOf(project.runs, id); place != project.runs.end())
        return *place;
    QStringList ids;
    for (const RunPtr& run : project.runs)
        ids << QString::number(run->id);
    return Error{QFileInfo(project.path).fileName(), tr("There is no run %1.").arg(id),
                 ids.isEmpty() ? tr("Run a method first.") : tr("The runs are: %1.").arg(briefList(ids, 30))};
}

Result<Model> loadModel(const Project& project, int run, int fold)
{
    TRY_ASSIGN(const RunPtr stored, findRun(project, run));
    TRY_ASSIGN(Database database, openProjectFile(project.path));
    TRY_ASSIGN(Model model, readModel(database, run, fold));
    model.threshold = stored->threshold.ofFold(fold);
    return model;
}

Change addRun(std::shared_ptr<const Experiment> experiment, std::shared_ptr<const TestedRun> tested)
{
    return [experiment = std::move(experiment), tested = std::move(tested)](Project& project,
                                                                            Database& database, Progress) {
        ModelBytes models;
        for (size_t index = 0; index < experiment->folds.size(); ++index)
            models[experiment->folds[index].id] = tested->foldModels[index]->toBytes();
        return store(project, database, withReleaseWarning(tested->run, project), models);
    };
}

Change addFinish(int run, RunFinish finish)
{
    return [run, finish = std::move(finish)](Project& project, Database& database,
                                             Progress progress) -> Result<void> {
        if (placeOf(project.runs, run) == project.runs.end())
            return {};
        TRY(writeModels(database, run, {{finalFoldId, finish.model->toBytes()}}));
        return amendRun(run, [&](Run& amended) { amended.importance = finish.importance; })(project, database,
                                                                                            progress);
    };
}

Edit renameRun(const Run& run, const QString& name)
{
    return setField(tr("Rename the run"), run, &Run::name, name);
}

Edit setThreshold(const Run& run, const Threshold& threshold)
{
    return setField(tr("Move the threshold"), run, &Run::threshold, threshold);
}

Edit removeRun(const RunPtr& run)
{
    // Undo needs the models, which are only in the file.
    const auto removed = std::make_shared<std::pair<RunPtr, ModelBytes>>();
    return {tr("Delete the run"),
            [id = run->id, removed](Project& project, Database& database, Progress) -> Result<void> {
                TRY_ASSIGN(removed->first, findRun(project, id));
                TRY_ASSIGN(removed->second, readModels(database, id));
                project.runs.erase(placeOf(project.runs, id));
                return deleteRun(database, id);
            },
            [removed](Project& project, Database& database, Progress) {
                return store(project, database, *removed->first, removed->second);
            }};
}

Result<Project> runAndStore(const Project& project, Experiment prepared, Progress progress)
{
    const auto experiment = std::make_shared<const Experiment>(std::move(prepared));
    TRY_ASSIGN(TestedRun scored, testMethod(*experiment, progress.part(0.75)));
    const auto tested = std::make_shared<const TestedRun>(std::move(scored));
    TRY_ASSIGN(const RunFinish finish, finishRun(*experiment, *tested, progress.part(0.25)));
    return changeProject(project, [&](Project& changed, Database& database, Progress part) -> Result<void> {
        TRY(addRun(experiment, tested)(changed, database, part));
        return addFinish(changed.runs.back()->id, finish)(changed, database, part);
    });
}

} // namespace tickmark
