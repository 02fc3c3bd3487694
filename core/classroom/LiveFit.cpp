#include "core/classroom/LiveFit.h"

#include "core/classroom/Lesson.h"
#include "core/evaluation/Experiment.h"
#include "core/support/Files.h"
#include "core/support/Json.h"

namespace tickmark {

Result<void> LiveFit::run(const AnalysisData& analysis, const Method& method, Progress progress)
{
    constexpr size_t mostRows = 3000;
    TRY_ASSIGN(const Experiment experiment, prepareExperiment(analysis, {method}, progress.part(0)));
    const TrainingSet all = experiment.trainingSet(experiment.finalFold());
    std::vector<int> rows = thinned(all.rowsOf(1), mostRows / 4);
    std::ranges::copy(thinned(all.rowsOf(0), mostRows - rows.size()), std::back_inserter(rows));
    std::ranges::sort(rows);
    TRY(fitPipeline(method.recipe, all.withRows(rows),
                    {.random = Random(1), .progress = progress, .watcher = [&](const Exhibit& exhibit) {
                         showAndWait(exhibit, progress);
                     }}));
    return {};
}

void LiveFit::showAndWait(const Exhibit& exhibit, Progress progress)
{
    using std::chrono::milliseconds;
    std::unique_lock lock(m_mutex);
    m_latest = {m_latest.number + 1, exhibit};
    // The first rounds change most, so they stay longest.
    m_changed.wait_for(lock, milliseconds(15 + 300 / m_latest.number), [this] { return m_isPaused; });
    while (m_isPaused && m_steps == 0 && !progress.isCancelled())
        m_changed.wait_for(lock, milliseconds(50));
    m_steps = std::max(0, m_steps - 1);
}

void LiveFit::setPaused(bool isPaused)
{
    const std::lock_guard lock(m_mutex);
    m_isPaused = isPaused;
    m_steps = 0;
    m_changed.notify_all();
}

void LiveFit::step()
{
    const std::lock_guard lock(m_mutex);
    m_steps += m_isPaused;
    m_isPaused = true;
    m_changed.notify_all();
}

LiveFit::Round LiveFit::latest() const
{
    const std::lock_guard lock(m_mutex);
    return m_latest;
}

std::vector<LiveFitExample> liveFitExamples()
{
    return listOf(jsonResource("live-fits.json").array(), [](const QJsonValue& entry) {
        return LiveFitExample{entry["id"].toString(), translatedText(entry.toObject(), "title"),
                              methodIn(entry["method"])};
    });
}

} // namespace tickmark
