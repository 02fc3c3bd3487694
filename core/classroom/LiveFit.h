#pragma once

#include "core/evaluation/AnalysisData.h"

#include <condition_variable>
#include <mutex>

namespace tickmark {

/// A fit that shows each of its rounds and waits between them. run() is for a worker; the rest is for any
/// thread.
class LiveFit
{
public:
    /// Fits the method to a sample of the labelled rows.
    Result<void> run(const AnalysisData& analysis, const Method& method, Progress progress);

    void setPaused(bool isPaused);
    /// Pauses, and lets one more round through.
    void step();

    struct Round
    {
        int number = 0; ///< 0 before the first.
        Exhibit exhibit;
    };
    [[nodiscard]] Round latest() const;

private:
    void showAndWait(const Exhibit& exhibit, Progress progress);

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    Round m_latest;
    bool m_isPaused = false;
    int m_steps = 0;
};

/// A method whose learning can be watched.
struct LiveFitExample
{
    QString id;
    QString title;
    Method method;
};

[[nodiscard]] std::vector<LiveFitExample> liveFitExamples();

} // namespace tickmark
