#pragma once

#include "core/evaluation/Run.h"
#include "core/operations/Workspace.h"

namespace tickmark {

/// Methods to test, one after another.
struct RunBatch
{
    std::vector<RunRequest> requests;
    QString trainingProject; ///< The other project's path, for a hold-out.
};

/// Each run is stored as soon as it has scores, and `scored` gets its id; importance and the final model
/// follow. Cancel stops the rest. A method that fails does not: the failures go to Workspace::failed() at the
/// end.
void startRuns(Workspace& workspace, RunBatch batch, std::function<void(int)> scored);

/// What is known before anything is fitted.
struct RunOutlook
{
    std::vector<FunnelStage> funnel;
    QStringList warnings;
};

/// Fails as the first request would.
Result<RunOutlook> lookAhead(const Project& project, const RunBatch& batch, Progress progress = {});

} // namespace tickmark
