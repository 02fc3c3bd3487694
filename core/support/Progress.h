#pragma once

#include "core/support/Result.h"

#include <atomic>

namespace tickmark {

/// How far a job has come and whether it should stop. Safe on any thread.
struct ProgressState
{
    std::atomic<double> fraction = 0;
    std::atomic<bool> isCancelled = false;
};

/// A task's share of a job, passed by value. Shares add up, so parallel parts need no order.
/// A default Progress reports to nobody and is never cancelled.
class Progress
{
public:
    Progress() = default;
    explicit Progress(ProgressState& state) : m_state(&state) {}

    /// For a part that makes up `share` of this task.
    [[nodiscard]] Progress part(double share) const
    {
        Progress result = *this;
        result.m_share *= share;
        return result;
    }

    /// Records that another `share` of this task is done.
    void advance(double share = 1) const
    {
        if (m_state && m_share > 0)
            m_state->fraction.fetch_add(m_share * share, std::memory_order_relaxed);
    }

    [[nodiscard]] bool isCancelled() const { return m_state && m_state->isCancelled; }

    /// `TRY(progress.check());` leaves a cancelled task.
    Result<void> check() const { return isCancelled() ? Error::cancelled() : Result<void>(); }

private:
    ProgressState* m_state = nullptr;
    double m_share = 1;
};

} // namespace tickmark
