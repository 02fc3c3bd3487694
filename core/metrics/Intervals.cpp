#include "core/metrics/Intervals.h"

#include "core/metrics/Splits.h"
#include "core/support/Moments.h"
#include "core/support/Sorting.h"

#include <algorithm>
#include <map>

namespace tickmark {
namespace {

/// Past this many, companies share weights, which only makes the resampled clusters larger.
constexpr int mostClusters = 1 << 15;

using Counts = std::array<int, CompanyResamples::count>;

Estimate withInterval(double value, std::vector<double> draws)
{
    std::vector<double> known = draws;
    std::erase_if(known, isMissing);
    if (known.size() < draws.size() / 2 || known.empty())
        return {.value = value, .draws = std::move(draws)};
    sortAscending(known);
    const size_t tail = known.size() / 40;
    return {value, known[tail], known[known.size() - 1 - tail], std::move(draws)};
}

void addWeights(Counts& counts, const std::array<std::uint8_t, CompanyResamples::count>& shared)
{
    const auto weights = shared; // a copy cannot alias the counts, so the loop is vectorised
    for (size_t draw = 0; draw < counts.size(); ++draw)
        counts[draw] += weights[draw];
}

/// AUC and average precision of every resample at once, from groups of tied rows in order of falling score.
struct Sweep
{
    Counts caught{};
    Counts falseAlarms{};
    std::array<double, CompanyResamples::count> misordered{};
    std::array<double, CompanyResamples::count> precisions{};

    void addTies(const Counts& positives, const Counts& negatives)
    {
        for (size_t draw = 0; draw < caught.size(); ++draw) {
            misordered[draw] += positives[draw] * (falseAlarms[draw] + 0.5 * negatives[draw]);
            caught[draw] += positives[draw];
            falseAlarms[draw] += negatives[draw];
            precisions[draw] +=
                double(positives[draw]) * caught[draw] / std::max(1, caught[draw] + falseAlarms[draw]);
        }
    }
};

} // namespace

Estimate Estimate::minus(const Estimate& other) const
{
    std::vector<double> gaps(std::min(draws.size(), other.draws.size()));
    for (size_t draw = 0; draw < gaps.size(); ++draw)
        gaps[draw] = draws[draw] - other.draws[draw];
    return withInterval(value - other.value, std::move(gaps));
}

std::vector<std::vector<int>> labelledRowsBy(std::span<const int> groups, std::span<const ClassLabel> labels)
{
    std::map<int, std::vector<int>> byGroup;
    for (size_t row = 0; row < groups.size(); ++row) {
        if (labels[row] != unknownLabel)
            byGroup[groups[row]].push_back(int(row));
    }
    std::vector<std::vector<int>> rows;
    for (auto& [group, members] : byGroup)
        rows.push_back(std::move(members));
    return rows;
}

Skill meanSkill(std::span<const double> scores, std::span<const ClassLabel> labels,
                std::span<const int> folds)
{
    Moments auc;
    Moments averagePrecision;
    for (const std::vector<int>& rows : labelledRowsBy(folds, labels)) {
        const Ranking ranking(gather(scores, rows), gather(labels, rows));
        auc.add(ranking.auc());
        averagePrecision.add(ranking.averagePrecision());
    }
    return {{auc.mean()}, {averagePrecision.mean()}};
}

CompanyResamples::CompanyResamples(std::span<const int> companies, std::span<const ClassLabel> labels,
                                   std::span<const int> folds)
    : m_companies(companies), m_labels(labels), m_folds(folds),
      m_weights(companies.empty() ? 0 : std::min(mostClusters, std::ranges::max(companies) + 1))
{
    // The quantiles of a Poisson distribution of mean 1.
    std::array<std::uint8_t, 4096> quantiles{};
    double chance = std::exp(-1.0);
    double below = chance;
    for (size_t place = 0, value = 0; place < quantiles.size(); ++place) {
        while ((double(place) + 0.5) / quantiles.size() > below)
            below += chance /= double(++value);
        quantiles[place] = std::uint8_t(value);
    }
    Random random(0);
    for (auto& weights : m_weights) {
        for (std::uint8_t& weight : weights)
            weight = quantiles[random.bits() % quantiles.size()];
    }
}

Skill CompanyResamples::measure(std::span<const double> scores) const
{
    std::array<Moments, count> aucs;
    std::array<Moments, count> precisions;
    for (std::vector<int>& rows : labelledRowsBy(m_folds, m_labels)) {
        std::erase_if(rows, [&](int row) { return isMissing(scores[row]); });
        std::ranges::sort(rows, std::greater(), [&](int row) { return scores[row]; });
        const auto weightsOf = [&](int row) -> const auto&
        {
            return m_weights[m_companies[row] % mostClusters];
        };
        Sweep sweep;
        for (auto first = rows.begin(), last = first; first != rows.end(); first = last) {
            last = std::find_if(first, rows.end(), [&](int row) { return scores[row] != scores[*first]; });
            if (std::none_of(first, last, [&](int row) { return m_labels[row] == 1; })) {
                std::for_each(first, last, [&](int row) { addWeights(sweep.falseAlarms, weightsOf(row)); });
                continue;
            }
            std::array<Counts, 2> ties{};
            std::for_each(first, last, [&](int row) { addWeights(ties[m_labels[row]], weightsOf(row)); });
            sweep.addTies(ties[1], ties[0]);
        }
        for (int draw = 0; draw < count; ++draw) {
            if (const double pairs = double(sweep.caught[draw]) * sweep.falseAlarms[draw]; pairs > 0) {
                aucs[draw].add(1 - sweep.misordered[draw] / pairs);
                precisions[draw].add(sweep.precisions[draw] / sweep.caught[draw]);
            }
        }
    }
    const auto estimate = [](const Estimate& plain, const std::array<Moments, count>& byDraw) {
        std::vector<double> draws(count);
        std::ranges::transform(byDraw, draws.begin(), &Moments::mean);
        return withInterval(plain.value, std::move(draws));
    };
    const Skill plain = meanSkill(scores, m_labels, m_folds);
    return {estimate(plain.auc, aucs), estimate(plain.averagePrecision, precisions)};
}

} // namespace tickmark
