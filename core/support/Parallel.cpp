#include "core/support/Parallel.h"

#include <QThread>
#include <QThreadPool>

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace tickmark {
namespace {

struct Loop
{
    const std::function<void(int)>& body;
    const int count;
    const Loop* const parent;
    int started = 0;
    int finished = 0;
    std::exception_ptr failure;

    [[nodiscard]] bool isWithin(const Loop* outer) const
    {
        return this == outer || (parent && parent->isWithin(outer));
    }
};

thread_local const Loop* currentLoop = nullptr;

class Scheduler
{
public:
    Scheduler() { setThreads(QThread::idealThreadCount()); }

    [[nodiscard]] int threads() const { return m_threads; }

    void setThreads(int count)
    {
        m_threads = std::max(1, count);
        m_pool.setMaxThreadCount(std::max(1, count - 1));
    }

    void run(Loop& loop)
    {
        std::unique_lock lock(m_mutex);
        m_open.push_back(&loop);
        for (int wanted = loop.count - 1; wanted > 0 && m_helpers < m_threads - 1; --wanted) {
            ++m_helpers;
            m_pool.start([this] { help(); });
        }
        m_changed.notify_all();
        while (loop.finished < loop.count) {
            const auto next = std::ranges::find_if(m_open, [&](Loop* open) { return open->isWithin(&loop); });
            if (next == m_open.end())
                m_changed.wait(lock);
            else
                runOne(**next, lock);
        }
    }

private:
    void help()
    {
        std::unique_lock lock(m_mutex);
        while (!m_open.empty())
            runOne(*m_open.front(), lock);
        --m_helpers;
    }

    void runOne(Loop& loop, std::unique_lock<std::mutex>& lock)
    {
        const int index = loop.started++;
        if (loop.started == loop.count)
            std::erase(m_open, &loop);
        lock.unlock();

        const Loop* outer = std::exchange(currentLoop, &loop);
        std::exception_ptr failure;
        try {
            loop.body(index);
        } catch (...) {
            failure = std::current_exception();
        }
        currentLoop = outer;

        lock.lock();
        if (failure)
            loop.failure = failure;
        if (++loop.finished == loop.count)
            m_changed.notify_all();
    }

    std::atomic<int> m_threads = 1;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Loop*> m_open; ///< Loops with turns not yet started, outermost first.
    int m_helpers = 0;
    QThreadPool m_pool; ///< Last, so that it waits for its threads while the rest still stands.
};

Scheduler& scheduler()
{
    static Scheduler instance;
    return instance;
}

} // namespace

int threadCount()
{
    return scheduler().threads();
}

void setThreadCount(int count)
{
    scheduler().setThreads(count);
}

void parallelFor(int count, const std::function<void(int)>& body)
{
    if (count <= 1 || threadCount() == 1) {
        for (int index = 0; index < count; ++index)
            body(index);
        return;
    }
    Loop loop{.body = body, .count = count, .parent = currentLoop};
    scheduler().run(loop);
    if (loop.failure)
        std::rethrow_exception(loop.failure);
}

void parallelBlocks(int count, int blockSize, const std::function<void(int, int)>& body)
{
    parallelFor((count + blockSize - 1) / blockSize,
                [&](int block) { body(block * blockSize, std::min(count, (block + 1) * blockSize)); });
}

} // namespace tickmark
