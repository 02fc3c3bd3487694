#include "core/metrics/Ranking.h"

#include "core/support/Sorting.h"

#include <algorithm>
#include <array>

namespace tickmark {

Ranking::Ranking(std::span<const double> scores, std::span<const ClassLabel> labels)
{
    std::array<std::vector<double>, 2> byClass;
    for (size_t row = 0; row < scores.size(); ++row) {
        if (labels[row] != unknownLabel && !isMissing(scores[row]))
            byClass[labels[row]].push_back(scores[row]);
    }
    auto& [negative, positive] = byClass;
    sortAscending(negative);
    sortAscending(positive);
    for (Cut cut; !negative.empty() || !positive.empty(); m_cuts.push_back(cut)) {
        if (negative.empty())
            cut.score = positive.back();
        else
            cut.score = positive.empty() ? negative.back() : std::max(negative.back(), positive.back());
        for (; !positive.empty() && positive.back() == cut.score; positive.pop_back())
            ++cut.caught;
        for (; !negative.empty() && negative.back() == cut.score; negative.pop_back())
            ++cut.falseAlarms;
    }
}

double Ranking::auc() const
{
    if (positives() == 0 || negatives() == 0)
        return missing;
    double area = 0;
    for (Cut last; const Cut& cut : m_cuts) {
        area += 0.5 * (cut.falseAlarms - last.falseAlarms) * (cut.caught + last.caught);
        last = cut;
    }
    return area / positives() / negatives();
}

double Ranking::averagePrecision() const
{
    if (positives() == 0 || negatives() == 0)
        return missing;
    double area = 0;
    for (int caught = 0; const Cut& cut : m_cuts) {
        area += (cut.caught - caught) * confusionOf(cut).precision();
        caught = cut.caught;
    }
    return area / positives();
}

Ranking::Top Ranking::top(double share) const
{
    const auto count = int(std::lround(share * (positives() + negatives())));
    if (count == 0 || positives() == 0)
        return {};
    double caught = 0;
    double gain = 0;
    double bestGain = 0;
    auto cut = m_cuts.begin();
    Cut last;
    for (int place = 0; place < count; ++place) {
        if (place == cut->caught + cut->falseAlarms)
            last = *cut++;
        const double hit = double(cut->caught - last.caught) /
                           (cut->caught + cut->falseAlarms - last.caught - last.falseAlarms);
        const double discount = 1 / std::log2(place + 2);
        caught += hit;
        gain += hit * discount;
        bestGain += place < positives() ? discount : 0;
    }
    return {caught, caught / count, caught / positives(), gain / bestGain};
}

Confusion Ranking::confusionOf(const Cut& cut) const
{
    return {.caught = cut.caught,
            .missed = positives() - cut.caught,
            .falseAlarms = cut.falseAlarms,
            .cleared = negatives() - cut.falseAlarms};
}

Confusion Ranking::confusionAt(double threshold) const
{
    const auto below =
        std::ranges::partition_point(m_cuts, [&](const Cut& cut) { return cut.score >= threshold; });
    return confusionOf(below == m_cuts.begin() ? Cut() : *std::prev(below));
}

double Ranking::bestF1Threshold() const
{
    if (positives() == 0)
        return missing;
    const auto best =
        std::ranges::max_element(m_cuts, {}, [&](const Cut& cut) { return confusionOf(cut).f1(); });
    const auto next = std::next(best);
    return next == m_cuts.end()
               ? best->score
               : std::max((best->score + next->score) / 2, std::nextafter(next->score, best->score));
}

double Ranking::thresholdWithin(int count) const
{
    const auto tooMany = std::ranges::partition_point(
        m_cuts, [&](const Cut& cut) { return cut.caught + cut.falseAlarms <= count; });
    return tooMany == m_cuts.begin() ? thresholdFlagging(0) : std::prev(tooMany)->score;
}

double Ranking::thresholdFlagging(int count) const
{
    if (m_cuts.empty())
        return missing;
    if (count <= 0)
        return std::nextafter(m_cuts.front().score, std::numeric_limits<double>::max());
    const auto enough = std::ranges::partition_point(
        m_cuts, [&](const Cut& cut) { return cut.caught + cut.falseAlarms < count; });
    return enough == m_cuts.end() ? m_cuts.back().score : enough->score;
}

} // namespace tickmark
