#include "core/operations/RunQueue.h"

#include "core/operations/RunChanges.h"

namespace tickmark {
namespace {

Result<Experiment> prepare(const Project& project, const RunBatch& batch, size_t index, Progress progress)
{
    std::optional<AnalysisData> other;
    if (batch.requests[index].protocol.split.kind == Split::Kind::HoldOut &&
        !batch.trainingProject.isEmpty()) {
        TRY_ASSIGN(const Project training, openProject(batch.trainingProject));
        other = analysisDataOf(training);
    }
    return prepareExperiment(analysisDataOf(project), batch.requests[index], progress, other);
}

struct Scored
{
    std::shared_ptr<const Experiment> experiment;
    std::shared_ptr<const TestedRun> tested;
};

/// Kept alive by the job or the edit that it waits for.
class RunQueue : public std::enable_shared_from_this<RunQueue>
{
public:
    RunQueue(Workspace& workspace, RunBatch batch, std::function<void(int)> scored)
        : m_workspace(workspace), m_project(workspace.project()), m_batch(std::move(batch)),
          m_scored(std::move(scored))
    {
    }

    void testNext()
    {
        if (++m_index == m_batch.requests.size()) {
            m_failures.removeDuplicates();
            if (!m_failures.isEmpty())
                emit m_workspace.failed({.problem = m_failures.join("\n\n")});
            return;
        }
        const auto work = [project = m_project, batch = m_batch,
                           index = m_index](Progress progress) -> Result<Scored> {
            TRY_ASSIGN(Experiment experiment, prepare(project, batch, index, progress.part(0.02)));
            TRY_ASSIGN(TestedRun tested, testMethod(experiment, progress.part(0.98)));
            return Scored{std::make_shared<Experiment>(std::move(experiment)),
                          std::make_shared<TestedRun>(std::move(tested))};
        };
        m_workspace.start<Scored>(title(tr("Testing %1")), work, &m_workspace,
                                  [self = shared_from_this()](const Result<Scored>& scored) {
                                      if (self->goesOn(scored))
                                          self->store(*scored);
                                  });
    }

private:
    [[nodiscard]] QString title(const QString& pattern) const
    {
        const QString text = pattern.arg(m_batch.requests[m_index].method.name);
        const size_t count = m_batch.requests.size();
        return count == 1
                   ? text
                   : tr("%1 (%2 of %3)").arg(text, QString::number(m_index + 1), QString::number(count));
    }

    [[nodiscard]] bool isProjectOpen() const { return m_workspace.project().path == m_project.path; }

    template <typename T>
    bool goesOn(const Result<T>& result)
    {
        if (isProjectOpen() && !result && !result.error().isCancellation) {
            m_failures << result.error().message();
            testNext();
        }
        return isProjectOpen() && bool(result);
    }

    void store(const Scored& scored)
    {
        m_workspace.perform({tr("Storing the run"), addRun(scored.experiment, scored.tested)},
                            [self = shared_from_this(), scored] { self->finish(scored); });
    }

    void finish(const Scored& scored)
    {
        const int id = m_workspace.project().runs.back()->id;
        m_workspace.start<RunFinish>(
            title(tr("Measuring importance for %1")),
            [scored](Progress progress) { return finishRun(*scored.experiment, *scored.tested, progress); },
            &m_workspace,
            [self = shared_from_this(), id](Result<RunFinish> finished) {
                if (self->goesOn(finished))
                    self->m_workspace.perform({tr("Storing the model"), addFinish(id, std::move(*finished))},
                                              [self] { self->testNext(); });
            });
        m_scored(id);
    }

    Workspace& m_workspace;
    Project m_project; ///< As it was when Run was pressed, so that the runs can be compared.
    RunBatch m_batch;
    std::function<void(int)> m_scored;
    size_t m_index = -1;
    QStringList m_failures;
};

} // namespace

void startRuns(Workspace& workspace, RunBatch batch, std::function<void(int)> scored)
{
    std::make_shared<RunQueue>(workspace, std::move(batch), std::move(scored))->testNext();
}

Result<RunOutlook> lookAhead(const Project& project, const RunBatch& batch, Progress progress)
{
    TRY_ASSIGN(const Experiment experiment, prepare(project, batch, 0, progress));
    return RunOutlook{experiment.funnel, cautionsAbout(experiment) + experiment.warnings};
}

} // namespace tickmark
