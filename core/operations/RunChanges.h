#pragma once

#include "core/evaluation/Runner.h"
#include "core/operations/Workspace.h"

namespace tickmark {

[[nodiscard]] inline AnalysisData analysisDataOf(const Project& project)
{
    return {project.data, project.catalogue};
}

Result<RunPtr> findRun(const Project& project, int id);

/// The model that scored a fold, or the final one for fold -1. Reads the file: call it on a worker.
Result<Model> loadModel(const Project& project, int run, int fold = -1);

/// Stores a run with its folds' models. It becomes the last of the project's runs.
[[nodiscard]] Change addRun(std::shared_ptr<const Experiment> experiment,
                            std::shared_ptr<const TestedRun> tested);
/// Does nothing where the run has been deleted meanwhile.
[[nodiscard]] Change addFinish(int run, RunFinish finish);

[[nodiscard]] Edit renameRun(const Run& run, const QString& name);
[[nodiscard]] Edit setThreshold(const Run& run, const Threshold& threshold);
[[nodiscard]] Edit removeRun(const RunPtr& run);

/// Tests, finishes and stores a run in one go, for a program with no window.
Result<Project> runAndStore(const Project& project, Experiment experiment, Progress progress = {});

} // namespace tickmark
