#include "core/learning/Component.h"

#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {

std::vector<std::vector<double>> Predictor::scoreSwapped(const Frame& frame, const Frame& donors,
                                                         Progress progress) const
{
    std::vector<std::vector<double>> scores(frame.columnCount());
    parallelFor(frame.columnCount(), [&](int column) {
        if (progress.isCancelled())
            return;
        Frame swapped = frame;
        swapped.columns[column] = donors.columns[column];
        scores[column] = score(swapped);
        progress.advance(1.0 / frame.columnCount());
    });
    return scores;
}

std::vector<double> Predictor::contributions(const Frame& row, const Frame& reference) const
{
    // Each walk turns the reference into the row, an indicator at a time, and every other walk runs
    // backwards.
    const int width = row.columnCount();
    const int walks = std::clamp(1024 / width, 1, 8) * 2;
    Random random(0);
    std::vector<int> order = firstIndexes(width);
    std::vector<double> shares(width);
    for (int walk = 0; walk < walks; ++walk) {
        if (walk % 2 == 0)
            random.shuffle(order);
        else
            std::ranges::reverse(order);
        Frame path = row.withRows(std::vector<int>(width + 1));
        for (int turn = 0; turn < width; ++turn) {
            std::vector<float> values = path.column(order[turn]);
            std::fill_n(values.begin(), turn + 1, reference.column(order[turn]).front());
            path.columns[order[turn]] = share(std::move(values));
        }
        const std::vector<double> scores = score(path);
        for (int turn = 0; turn < width; ++turn)
            shares[order[turn]] += (scores[turn + 1] - scores[turn]) / walks;
    }
    return shares;
}

ParameterSpec mostRowsParameter(int initial)
{
    return {.key = "mostRows",
            .label = tr("Most training rows"),
            .help = tr("Past this number, the commoner class is sampled to save time."),
            .domain = IntegerRange{.min = 100, .max = 10'000'000, .initial = initial}};
}

TrainingSet withinMostRows(const TrainingSet& data, FitContext& context, const QString& part)
{
    const size_t most = context.settings.integer("mostRows");
    if (data.labels.size() <= most)
        return data;
    std::vector<int> kept;
    for (const bool isRare : {true, false}) {
        std::vector<int> rows = data.rowsOf(ClassLabel(isRare ? data.minority() : 1 - data.minority()));
        context.random.shuffle(rows);
        rows.resize(std::min(rows.size(), isRare ? most / 2 : most - kept.size()));
        kept.insert(kept.end(), rows.begin(), rows.end());
    }
    std::ranges::sort(kept);
    context.remarks.warnings << tr("%1 trained on a sample of %2 rows to save time, drawn down from the "
                                   "commoner class first. Every test row was scored.")
                                    .arg(part, formatNumber(double(most)));
    return data.withRows(kept);
}

std::vector<Fold> innerFolds(const TrainingSet& data, Random random)
{
    const std::vector<int> companies = data.frame.companies();
    const int count = std::clamp(companiesInRarerClass(companies, data.labels), 2, 3);
    return companyFolds(companies, data.labels, count, random);
}

Result<void> checkInnerFolds(const TrainingSet& data, const QString& part)
{
    constexpr int least = 3;
    const int count = companiesInRarerClass(data.frame.companies(), data.labels);
    if (count >= least)
        return {};
    return Error{.problem =
                     tr("\"%1\" needs %2 training companies of each class, and the rarer class has %3.")
                         .arg(part)
                         .arg(least)
                         .arg(count),
                 .remedy = tr("Label more companies, or choose a plainer method.")};
}

bool allFinite(std::span<const float> values)
{
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

Error needsScaling()
{
    return {.problem = tr("The indicators are too large to compute with."),
            .remedy = tr("Put a rank or scale step before the learner.")};
}

} // namespace tickmark
