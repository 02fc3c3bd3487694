#pragma once

#include "core/operations/Job.h"
#include "core/operations/Project.h"

#include <QObject>
#include <QPointer>
#include <QThreadPool>

#include <deque>

namespace tickmark {

/// A change as the user knows it. One with a `revert` can be undone.
struct Edit
{
    QString title;
    Change apply;
    Change revert;
};

/// An edit that notes what it found when it is applied, and puts that back when it is undone.
template <typename State>
Edit undoable(const QString& title, auto makeChange, std::function<void(State&)> change)
{
    const auto before = std::make_shared<State>();
    const auto apply = [before, change = std::move(change)](State& state) {
        *before = state;
        change(state);
    };
    return {title, makeChange(apply), makeChange([before](State& state) { state = *before; })};
}

/// The open project, with the jobs that read it and the edits that change it. Lives on the GUI thread;
/// all the work is done on workers. Edits are written one at a time, in order, and need no Save.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// Called after an edit has been written. A failure goes to failed() instead.
    using Written = std::function<void()>;

    explicit Workspace(QObject* parent = nullptr);
    /// Cancels the jobs, and finishes the edits that were asked for.
    ~Workspace() override;

    [[nodiscard]] const Project& project() const { return m_anonymised ? *m_anonymised : m_project; }
    [[nodiscard]] const Project& realProject() const { return m_project; }
    /// Shows a copy without names in place of the project, or with none the project again. Edits are refused
    /// meanwhile.
    void showAnonymised(std::optional<Project> anonymised);
    [[nodiscard]] bool isAnonymised() const { return m_anonymised.has_value(); }
    [[nodiscard]] bool isOpen() const { return !m_project.path.isEmpty(); }

    /// These two cancel the jobs of the project that they replace.
    void open(const QString& path, Written written = {});
    void create(const QString& path, const Edit& first, Written written = {});

    void perform(const Edit& edit, Written written = {});
    void undo();
    void redo();
    /// Empty where there is nothing to undo or redo.
    [[nodiscard]] QString undoTitle() const;
    [[nodiscard]] QString redoTitle() const;

    /// Runs `work` on a worker; it must own its inputs. `done` is called on this thread unless `context`
    /// has gone. A job that was cancelled gives Error::cancelled(), never a stale value.
    template <typename T>
    JobPtr start(const QString& title, std::function<Result<T>(Progress)> work, QObject* context,
                 std::function<void(Result<T>)> done)
    {
        auto job = std::make_shared<Job>(title);
        auto result = std::make_shared<Result<T>>(Error::cancelled());
        launch(
            job, m_readers,
            [job, result, work = std::move(work)] {
                *result = exceptionsAsErrors([&] { return work(job->progress()); });
            },
            [job, result, guard = QPointer(context), done = std::move(done)] {
                if (guard)
                    done(job->isCancelled() ? Result<T>(Error::cancelled()) : std::move(*result));
            });
        return job;
    }

    /// Jobs and edits under way, oldest first.
    [[nodiscard]] const std::vector<JobPtr>& jobs() const { return m_jobs; }
    [[nodiscard]] bool isWriting() const { return !m_writes.empty(); }
    [[nodiscard]] bool isIdle() const { return m_jobs.empty() && m_writes.empty(); }

signals:
    /// Another project is open. changed() follows.
    void opened();
    /// Compare a part's pointer with the one last seen to tell whether that part changed.
    void changed();
    void jobsChanged();
    void failed(const tickmark::Error& error);

private:
    struct Write
    {
        QString title;
        QString path; ///< Of the project that it was meant for; empty where it opens one.
        std::function<Result<Project>(const Project&, Progress)> work;
        Written adopt;   ///< Runs before the signals.
        Written written; ///< Runs after them.
    };

    void launch(const JobPtr& job, QThreadPool& pool, std::function<void()> work, std::function<void()> done);
    void enqueueChange(const QString& title, const Change& change, Written adopt, Written written);
    void enqueue(Write write);
    void startNextWrite();
    void finishWrite(Result<Project> result);
    void step(std::vector<Edit>& from, std::vector<Edit>& to, Change Edit::*change);

    Project m_project;
    std::optional<Project> m_anonymised;
    std::vector<JobPtr> m_jobs;
    JobPtr m_writing;
    std::deque<Write> m_writes; ///< The first is under way.
    std::vector<Edit> m_undo;
    std::vector<Edit> m_redo;
    QThreadPool m_readers;
    QThreadPool m_writer;
};

} // namespace tickmark
