#include "core/evaluation/Explanation.h"

#include "core/evaluation/Experiment.h"
#include "core/support/Moments.h"

#include <algorithm>

namespace tickmark {
namespace {

double rankCorrelation(const std::vector<float>& first, const std::vector<float>& second)
{
    std::vector<int> rows = firstIndexes(int(first.size()));
    std::erase_if(rows, [&](int row) { return isMissing(first[row]) || isMissing(second[row]); });
    const std::vector<float> sortedFirst = sortedKnown(gather(first, rows));
    const std::vector<float> sortedSecond = sortedKnown(gather(second, rows));
    double both = 0;
    double squaresOfFirst = 0;
    double squaresOfSecond = 0;
    for (const int row : rows) {
        const double a = midRankShare(sortedFirst, first[row]) - 0.5;
        const double b = midRankShare(sortedSecond, second[row]) - 0.5;
        both += a * b;
        squaresOfFirst += a * a;
        squaresOfSecond += b * b;
    }
    return squaresOfFirst * squaresOfSecond > 0 ? both / std::sqrt(squaresOfFirst * squaresOfSecond)
                                                : missing;
}

Frame sampleOf(const Frame& frame, size_t most)
{
    std::vector<int> rows = firstIndexes(frame.rowCount());
    Random(0).shuffle(rows); // even steps could keep meeting the same year
    rows.resize(std::min(rows.size(), most));
    return frame.withRows(rows);
}

} // namespace

std::vector<Reason> Explanation::topReasons(size_t count) const
{
    std::vector<Reason> top;
    for (const Reason& reason : reasons) {
        if (reason.effect > 0 && top.size() < count)
            top.push_back(reason);
    }
    return top;
}

void Explanation::sortReasons()
{
    std::ranges::stable_sort(reasons, std::greater(),
                             [](const Reason& each) { return std::abs(each.effect); });
}

Explanation explainRow(const Model& model, const Frame& row)
{
    const Pipeline& pipeline = model.pipeline;
    const Frame prepared = pipeline.prepare(row);
    const double raw = pipeline.predictor->score(prepared).front();
    const double typical = pipeline.predictor->score(pipeline.typical).front();
    const std::vector<double> shares = pipeline.predictor->contributions(prepared, pipeline.typical);

    Explanation explanation{model.calibration.probability(typical), model.calibration.probability(raw)};
    const double scale = raw == typical ? 0 : (explanation.score - explanation.start) / (raw - typical);
    for (int column = 0; column < prepared.columnCount(); ++column) {
        const QString& id = prepared.ids[column];
        const qsizetype input = row.ids.indexOf(id);
        explanation.reasons.push_back({id, input < 0 ? id : model.inputs[input].name,
                                       input < 0 ? missing : row.column(int(input)).front(),
                                       scale * shares[column]});
    }
    explanation.sortReasons();
    return explanation;
}

Dependence dependenceOn(const Model& model, const Frame& frame, int column)
{
    constexpr int steps = 16;
    Dependence dependence{model.inputs[column].name};
    const std::vector<float> known = sortedKnown(frame.column(column));
    Frame sample = sampleOf(frame, 250);
    for (int step = 0; step <= steps && !known.empty(); ++step) {
        const float value = known[std::lround((0.02 + 0.96 * step / steps) * double(known.size() - 1))];
        if (!dependence.values.empty() && dependence.values.back() == value)
            continue;
        sample.columns[column] = share(std::vector(sample.rowCount(), value));
        dependence.values.push_back(value);
        dependence.risks.push_back(momentsOf(model.risks(sample)).mean());
    }
    return dependence;
}

std::vector<std::vector<double>> rankCorrelations(const Frame& frame)
{
    const Frame sample = sampleOf(frame, 4000);
    std::vector matrix(sample.columnCount(), std::vector<double>(sample.columnCount()));
    for (int first = 0; first < sample.columnCount(); ++first) {
        for (int second = 0; second <= first; ++second)
            matrix[first][second] = matrix[second][first] =
                rankCorrelation(sample.column(first), sample.column(second));
    }
    return matrix;
}

double midRankShare(const std::vector<float>& known, float value)
{
    const auto [low, high] = std::equal_range(known.begin(), known.end(), value);
    return double((low - known.begin()) + (high - known.begin())) / double(2 * known.size());
}

} // namespace tickmark
