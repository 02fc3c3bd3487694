#pragma once

#include "core/operations/Workspace.h"

namespace tickmark {

/// A place for one job at a time: a new request cancels the one before, whose result is never delivered.
class LatestJob : private QObject
{
public:
    explicit LatestJob(Workspace& workspace) : m_workspace(workspace) {}
    ~LatestJob() override { cancel(); }

    /// `done` does get the cancellation of a job that the user stopped.
    template <typename T>
    void start(const QString& title, std::function<Result<T>(Progress)> work,
               std::function<void(Result<T>)> done)
    {
        cancel();
        m_job = m_workspace.start<T>(title, std::move(work), this,
                                     [this, number = m_number, done = std::move(done)](Result<T> result) {
                                         if (number == m_number)
                                             done(std::move(result));
                                     });
    }

    void cancel()
    {
        ++m_number;
        if (m_job)
            m_job->cancel();
    }

private:
    Workspace& m_workspace;
    JobPtr m_job;
    int m_number = 0;
};

} // namespace tickmark
