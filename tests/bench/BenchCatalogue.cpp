// Times every ratio, score and peer feature of the catalogue over all the rows of a project.
//
//     BenchCatalogue PROJECT

#include "core/indicators/ModelInputs.h"
#include "core/operations/Project.h"
#include "tests/support/Checks.h"

#include <cstdio>

using namespace tickmark;
using namespace tickmark::testing;

int main(int argc, char* argv[])
{
    constexpr qint64 limit = 1000;
    const QCoreApplication application(argc, argv);
    const Project project = must(openProject(QCoreApplication::arguments().value(1)));
    QStringList ids;
    for (const Indicator& indicator : project.catalogue->indicators()) {
        if (indicator.kind <= IndicatorKind::Relative)
            ids << indicator.id;
    }
    std::vector<qint64> times;
    std::ptrdiff_t known = 0;
    for (int round = 0; round < 5; ++round) {
        QElapsedTimer clock;
        clock.start();
        const auto columns = computeIndicators(project.panel(), *project.catalogue, ids);
        times.push_back(clock.elapsed());
        known = std::ranges::count_if(
            columns, [](const auto& column) { return !std::ranges::all_of(column, isMissing); });
    }
    std::ranges::sort(times);
    std::printf("%d rows, %lld indicators, %td with values: median %lld ms, worst %lld ms\n",
                project.panel().rowCount(), ids.size(), known, times[2], times.back());
    return times[2] > limit;
}
