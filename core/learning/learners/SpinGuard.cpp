#include "core/learning/learners/SpinGuard.h"

#include <utility>

namespace tickmark {

SpinGuard::SpinGuard(int threads) : m_threads(threads)
{
    m_wallClock.start();
}

SpinGuard::~SpinGuard()
{
    m_released.count_down();
}

void SpinGuard::check()
{
    constexpr int windowMilliseconds = 100;
    constexpr double leastShareWhenIdle = 0.75;
    if (m_threads == 1 || m_leader.joinable() || m_wallClock.elapsed() < windowMilliseconds)
        return;
    const std::clock_t before = std::exchange(m_processorClock, std::clock());
    const double usedMilliseconds = 1000.0 * double(m_processorClock - before) / CLOCKS_PER_SEC;
    if (usedMilliseconds < leastShareWhenIdle * m_threads * double(m_wallClock.restart()))
        parkTeam();
}

void SpinGuard::parkTeam()
{
    m_leader = std::jthread([this] {
#pragma omp parallel num_threads(std::thread::hardware_concurrency() + 1)
        {
#pragma omp master
            m_parked.count_down();
            m_released.wait();
        }
    });
    m_parked.wait();
}

} // namespace tickmark
