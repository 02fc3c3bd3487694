// How long a method takes to stop. Runs it again and again, cancelling later each time.
//
//     BenchCancel PROJECT METHOD MILLISECONDS...
#include "core/evaluation/Runner.h"
#include "core/operations/RunChanges.h"
#include "tests/support/Checks.h"

#include <QElapsedTimer>

#include <future>

using namespace tickmark;
using namespace tickmark::testing;

int main(int argc, char** argv)
{
    if (argc < 4)
        qFatal("Usage: BenchCancel PROJECT METHOD MILLISECONDS...");
    const Experiment experiment =
        must(prepareExperiment(analysisDataOf(must(openProject(argv[1]))), {must(findMethod(argv[2]))}));
    for (const char* delay : std::span(argv, argc).subspan(3)) {
        ProgressState state;
        auto run = std::async(std::launch::async, [&] { return testMethod(experiment, Progress(state)); });
        run.wait_for(std::chrono::milliseconds(QByteArray(delay).toInt()));
        QElapsedTimer clock;
        clock.start();
        state.isCancelled = true;
        const Result<TestedRun> outcome = run.get();
        std::printf("%s at %s ms: %lld ms to stop. %s\n", argv[2], delay, clock.elapsed(),
                    qPrintable(messageOf(outcome)));
    }
}
