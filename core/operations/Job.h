#pragma once

#include "core/support/Progress.h"

#include <QElapsedTimer>

#include <memory>

namespace tickmark {

/// Work under way on a worker thread, as its watchers see it.
class Job
{
public:
    explicit Job(QString title) : m_title(std::move(title)) { m_clock.start(); }

    /// Empty for work too slight to show.
    [[nodiscard]] const QString& title() const { return m_title; }
    [[nodiscard]] double fraction() const { return std::min(1.0, m_state.fraction.load()); }
    /// Empty until enough is done to tell.
    [[nodiscard]] std::optional<double> secondsLeft() const
    {
        const double done = fraction();
        const double seconds = double(m_clock.elapsed()) / 1000;
        return done < 0.02 || seconds < 0.5 ? std::nullopt : std::optional(seconds * (1 - done) / done);
    }

    void cancel() { m_state.isCancelled = true; }
    [[nodiscard]] bool isCancelled() const { return m_state.isCancelled; }
    [[nodiscard]] Progress progress() { return Progress(m_state); }

private:
    QString m_title;
    ProgressState m_state;
    QElapsedTimer m_clock;
};

using JobPtr = std::shared_ptr<Job>;

} // namespace tickmark
