#include "core/evaluation/Runner.h"
#include "core/support/Moments.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr int leastShuffles = 5;
/// AUC is no more certain for a larger sample of the common class.
constexpr size_t mostRowsOfAClass = 1500;

struct Falls
{
    QStringList ids;
    std::vector<double> values; ///< Missing where the fold lacks a class.
};

Falls shuffleOnce(const LabelledRows& data, const Fold& fold, const Pipeline& pipeline, Random random,
                  Progress progress)
{
    std::vector<int> order = fold.test;
    random.shuffle(order);
    std::vector<int> rows;
    std::array<size_t, 2> counts{};
    for (const int row : order) {
        if (data.labels[row] != unknownLabel && counts[data.labels[row]]++ < mostRowsOfAClass)
            rows.push_back(row);
    }
    Falls falls{pipeline.typical.ids, std::vector(pipeline.typical.ids.size(), missing)};
    if (counts[0] == 0 || counts[1] == 0 || progress.isCancelled())
        return falls;

    // Values are borrowed from the whole fold, in its natural mix of classes.
    random.shuffle(order);
    const Frame frame = pipeline.prepare(data.frame.withRows(rows));
    const Frame donors = pipeline.prepare(data.frame.withRows(std::span(order).first(rows.size())));
    const std::vector<ClassLabel> labels = gather(data.labels, rows);
    const double auc = Ranking(pipeline.predictor->score(frame), labels).auc();
    const auto swapped = pipeline.predictor->scoreSwapped(frame, donors, progress);
    for (size_t column = 0; column < swapped.size(); ++column)
        falls.values[column] = auc - Ranking(swapped[column], labels).auc();
    return falls;
}

} // namespace

Result<std::vector<Importance>> measureImportance(const Experiment& experiment,
                                                  const std::vector<ModelPtr>& foldModels, Progress progress)
{
    const int foldCount = int(foldModels.size());
    std::vector<Falls> shuffles(size_t(foldCount) * ((leastShuffles + foldCount - 1) / foldCount));
    parallelFor(int(shuffles.size()), [&](int index) {
        shuffles[index] = shuffleOnce(experiment.tested, experiment.folds[index % foldCount],
                                      foldModels[index % foldCount]->pipeline,
                                      Random(experiment.request.protocol.seed).stream(3).stream(index),
                                      progress.part(1.0 / double(shuffles.size())));
    });
    TRY(progress.check());

    QStringList ids;
    for (const Falls& shuffle : shuffles)
        ids << shuffle.ids;
    ids.removeDuplicates();
    std::vector<Importance> importance;
    for (const QString& id : ids) {
        Moments falls;
        Moments kept;
        for (const Falls& shuffle : shuffles) {
            // A model loses nothing when an indicator that it dropped is shuffled.
            const qsizetype column = shuffle.ids.indexOf(id);
            kept.add(column >= 0);
            if (!isMissing(shuffle.values.front()))
                falls.add(column >= 0 ? shuffle.values[column] : 0);
        }
        importance.push_back({id, falls.mean(), falls.sampleDeviation(), kept.mean()});
    }
    std::ranges::stable_sort(importance, std::greater(), &Importance::fall);
    return importance;
}

} // namespace tickmark
