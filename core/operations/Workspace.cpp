#include "core/operations/Workspace.h"

#include <QCoreApplication>

namespace tickmark {

Workspace::Workspace(QObject* parent) : QObject(parent)
{
    // Each job has a thread to itself, so that a click never queues behind a run. Their loops share the
    // cores.
    constexpr int mostJobs = 32;
    m_readers.setMaxThreadCount(mostJobs);
}

Workspace::~Workspace()
{
    blockSignals(true);
    for (const JobPtr& job : m_jobs) {
        if (job != m_writing)
            job->cancel();
    }
    for (Write& write : m_writes)
        write.written = {};
    while (!m_writes.empty()) {
        m_writer.waitForDone();
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    }
    m_readers.waitForDone();
}

void Workspace::open(const QString& path, Written written)
{
    enqueue({.title = tr("Opening the project"),
             .work = [path](const Project&, Progress) { return openProject(path); },
             .written = std::move(written)});
}

void Workspace::create(const QString& path, const Edit& first, Written written)
{
    enqueue({.title = first.title,
             .work = [path, change = first.apply](
                         const Project&, Progress progress) { return createProject(path, change, progress); },
             .written = std::move(written)});
}

void Workspace::showAnonymised(std::optional<Project> anonymised)
{
    m_anonymised = std::move(anonymised);
    emit changed();
    emit jobsChanged();
}

void Workspace::perform(const Edit& edit, Written written)
{
    const auto remember = [this, edit] {
        if (edit.revert) {
            m_undo.push_back(edit);
            m_redo.clear();
        }
    };
    enqueueChange(edit.title, edit.apply, remember, std::move(written));
}

void Workspace::undo()
{
    step(m_undo, m_redo, &Edit::revert);
}

void Workspace::redo()
{
    step(m_redo, m_undo, &Edit::apply);
}

QString Workspace::undoTitle() const
{
    return m_undo.empty() ? QString() : m_undo.back().title;
}

QString Workspace::redoTitle() const
{
    return m_redo.empty() ? QString() : m_redo.back().title;
}

void Workspace::step(std::vector<Edit>& from, std::vector<Edit>& to, Change Edit::*change)
{
    // Which edit is the last is not settled until the writes under way have finished.
    if (!m_writes.empty()) {
        connect(
            this, &Workspace::jobsChanged, this, [this, &from, &to, change] { step(from, to, change); },
            Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
        return;
    }
    if (from.empty())
        return;
    const auto move = [&from, &to] {
        to.push_back(std::move(from.back()));
        from.pop_back();
    };
    enqueueChange(from.back().title, from.back().*change, move, {});
}

void Workspace::launch(const JobPtr& job, QThreadPool& pool, std::function<void()> work,
                       std::function<void()> done)
{
    m_jobs.push_back(job);
    // Qt's locks already order these steps. The counter shows that order to ThreadSanitizer.
    static std::atomic<int> handovers;
    std::function<void()> finish = [this, job, done = std::move(done)]() mutable {
        ++handovers;
        std::erase(m_jobs, job);
        std::exchange(done, {})(); // so that what it holds is let go on this thread
        emit jobsChanged();
    };
    std::function<void()> run = [this, work = std::move(work), finish = std::move(finish)]() mutable {
        ++handovers;
        std::exchange(work, {})();
        ++handovers;
        QMetaObject::invokeMethod(this, std::move(finish));
    };
    ++handovers;
    pool.start(std::move(run));
    emit jobsChanged();
}

void Workspace::enqueueChange(const QString& title, const Change& change, Written adopt, Written written)
{
    Q_ASSERT(isOpen());
    if (isAnonymised()) {
        if (!title.isEmpty())
            emit failed({.problem = tr("Nothing can be changed while the names are hidden."),
                         .remedy = tr("Show them again from the View menu.")});
        return;
    }
    enqueue({.title = title,
             .path = m_project.path,
             .work = [change](const Project& project,
                              Progress progress) { return changeProject(project, change, progress); },
             .adopt = std::move(adopt),
             .written = std::move(written)});
}

void Workspace::enqueue(Write write)
{
    m_writes.push_back(std::move(write));
    startNextWrite();
}

void Workspace::startNextWrite()
{
    // One client's edit must never land in the project that was opened after it.
    while (!m_writing && !m_writes.empty() && !m_writes.front().path.isEmpty() &&
           m_writes.front().path != m_project.path)
        m_writes.pop_front();
    if (m_writing || m_writes.empty())
        return;
    m_writing = std::make_shared<Job>(m_writes.front().title);
    auto result = std::make_shared<Result<Project>>(Error::cancelled());
    launch(
        m_writing, m_writer,
        [job = m_writing, result, project = m_project, work = m_writes.front().work] {
            *result = exceptionsAsErrors([&] { return work(project, job->progress()); });
        },
        [this, result] { finishWrite(std::move(*result)); });
}

void Workspace::finishWrite(Result<Project> result)
{
    const Write write = std::move(m_writes.front());
    m_writes.pop_front();
    m_writing.reset();
    if (result) {
        m_project = std::move(*result);
        if (write.adopt)
            write.adopt();
        if (write.path.isEmpty()) {
            m_anonymised.reset();
            m_undo.clear();
            m_redo.clear();
            for (const JobPtr& job : m_jobs)
                job->cancel();
            emit opened();
        }
        emit changed();
        if (write.written)
            write.written();
    } else if (!result.error().isCancellation) {
        emit failed(result.error());
    }
    startNextWrite();
}

} // namespace tickmark
