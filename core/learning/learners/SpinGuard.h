#pragma once

#include <QElapsedTimer>

#include <ctime>
#include <latch>
#include <thread>

namespace tickmark {

/// OpenMP's threads spin while they wait. That is fastest on an idle machine, but on a busy one it takes the
/// processor from the very thread that is awaited. This notices a busy machine, and then has them sleep for
/// as long as it lives.
///
/// GNU OpenMP reads OMP_WAIT_POLICY as it is loaded, before any code of ours can set it. But its manual,
/// under GOMP_SPINCOUNT, says that it all but stops spinning whenever it has more threads than there are
/// processors. So the guard parks a team of that size.
class SpinGuard
{
public:
    explicit SpinGuard(int threads);
    ~SpinGuard();

    /// Call it between short stretches of work that should keep all the threads busy.
    void check();

private:
    void parkTeam();

    int m_threads;
    QElapsedTimer m_wallClock;
    std::clock_t m_processorClock = std::clock();
    std::latch m_parked{1};
    std::latch m_released{1};
    std::jthread m_leader;
};

} // namespace tickmark
