#include "core/evaluation/Leaderboard.h"

#include "core/support/Moments.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

Standing standingOf(const Run& run, const CompanyResamples& resamples)
{
    const Predictions& rows = *run.predictions;
    Moments squaredErrors;
    for (int row = 0; row < rows.firstRound; ++row) {
        if (rows.labels[row] != unknownLabel)
            squaredErrors.add(std::pow(rows.scores[row] - rows.labels[row], 2));
    }
    return {.runId = run.id,
            .skill = resamples.measure(rows.scores),
            .pooled = rows.pooled(),
            .brier = squaredErrors.mean()};
}

Standing standingOf(const Baseline& baseline, const Predictions& rows, const CompanyResamples& resamples)
{
    const std::vector<float> known = sortedKnown(baseline.scores);
    std::vector<double> scores(baseline.scores.begin(), baseline.scores.end());
    std::ranges::replace_if(scores, isMissing, known.empty() ? 0 : known[known.size() / 2]);
    return {.name = baseline.name,
            .skill = resamples.measure(scores),
            .pooled = Ranking(std::span(scores).first(rows.firstRound), rows.labels),
            .coverage = double(known.size()) / double(scores.size())};
}

} // namespace

std::vector<RunPtr> comparableRuns(const std::vector<RunPtr>& runs, const Run& run)
{
    std::vector<RunPtr> comparable;
    std::ranges::copy_if(runs, std::back_inserter(comparable),
                         [&](const RunPtr& each) { return each->signature == run.signature; });
    return comparable;
}

Leaderboard rankRuns(const std::vector<RunPtr>& runs, const Leaderboard& known)
{
    const Predictions& rows = *runs.back()->predictions;
    std::vector<Baseline> baselines = *runs.back()->baselines;
    baselines.push_back({tr("Flag nobody"), std::vector<float>(rows.size())});
    const CompanyResamples resamples(rows.companies, rows.labels, rows.folds);

    Leaderboard board(runs.size() + baselines.size());
    parallelFor(int(board.size()), [&](size_t index) {
        if (index >= runs.size()) {
            board[index] = standingOf(baselines[index - runs.size()], rows, resamples);
            return;
        }
        const auto measured = std::ranges::find(known, runs[index]->id, &Standing::runId);
        board[index] = measured != known.end() ? *measured : standingOf(*runs[index], resamples);
    });
    std::ranges::stable_sort(board, std::greater(), [](const Standing& each) {
        return std::pair(each.name.isEmpty(), each.skill.auc.value);
    });
    board.front().gapToLeader = {};
    for (Standing& standing : std::span(board).subspan(1))
        standing.gapToLeader = standing.skill.auc.minus(board.front().skill.auc);
    return board;
}

const Standing& Comparison::standing() const
{
    return *std::ranges::find(*board, run->id, &Standing::runId);
}

const Run* Comparison::runOf(const Standing& standing) const
{
    const auto found = std::ranges::find(runs, standing.runId, [](const RunPtr& each) { return each->id; });
    return standing.name.isEmpty() && found != runs.end() ? found->get() : nullptr;
}

QString Comparison::nameOf(const Standing& standing) const
{
    const Run* own = runOf(standing);
    if (!own)
        return standing.name;
    const bool hasNamesake =
        std::ranges::count(runs, own->name, [](const RunPtr& each) { return each->name; }) > 1;
    return hasNamesake ? tr("%1 (run %2)").arg(own->name, QString::number(own->id)) : own->name;
}

Comparison compareRuns(const std::vector<RunPtr>& runs, const RunPtr& run, const Leaderboard& known)
{
    const std::vector<RunPtr> rivals = comparableRuns(runs, *run);
    return {run, rivals, std::make_shared<Leaderboard>(rankRuns(rivals, known))};
}

Ranking::Top topOfFolds(const Predictions& predictions, double share)
{
    double caught = 0;
    Moments precision;
    Moments recall;
    Moments ndcg;
    for (const std::vector<int>& rows : labelledRowsBy(predictions.folds, predictions.labels)) {
        const Ranking::Top top =
            Ranking(gather(predictions.scores, rows), gather(predictions.labels, rows)).top(share);
        caught += rows.front() < predictions.firstRound ? top.caught : 0;
        precision.add(top.precision);
        recall.add(top.recall);
        ndcg.add(top.ndcg);
    }
    return {caught, precision.mean(), recall.mean(), ndcg.mean()};
}

std::vector<int> rowsWithVerdict(const Predictions& predictions, const Threshold& threshold, Verdict verdict)
{
    std::vector<int> rows;
    for (int row = 0; row < predictions.firstRound; ++row) {
        if (predictions.labels[row] != unknownLabel && predictions.verdictOn(row, threshold) == verdict)
            rows.push_back(row);
    }
    std::ranges::stable_sort(rows, std::greater(), [&](int row) { return predictions.scores[row]; });
    return rows;
}

} // namespace tickmark
