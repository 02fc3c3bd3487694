// Topics are fitted by expectation-maximisation on smoothed counts, which Asuncion et al. (2009) found as
// good as sampling or variational Bayes. Texts and terms take turns, each with the other held still, so a
// pass needs no lock and no sum whose order could vary.
#include "core/text/Topics.h"

#include "core/learning/steps/Selection.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace tickmark {
namespace {

constexpr float topicPrior = 0.1F;
constexpr float termPrior = 0.02F;
constexpr float seedShare = 0.3F;
constexpr int passes = 30;
constexpr int mostInferencePasses = 50;

float lengthOf(const SparseRow& counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0.0F,
                           [](float sum, const SparseEntry& entry) { return sum + entry.value; });
}

/// From a sample, each time the text least like those before it, by Hellinger distance. Starting so, no two
/// topics begin on one theme while another has none, which later passes could not mend.
std::vector<int> seedTexts(const SparseMatrix& counts, int topicCount, Random& random, Progress progress)
{
    std::vector<int> pool = firstIndexes(counts.rowCount());
    std::erase_if(pool, [&](int row) { return counts.rows[row].empty(); });
    random.shuffle(pool);
    pool.resize(std::min<size_t>(pool.size(), 10 * topicCount));
    SparseMatrix roots{counts.width, gather(counts.rows, pool)};
    for (SparseRow& row : roots.rows) {
        const float length = lengthOf(row);
        for (SparseEntry& entry : row)
            entry.value = std::sqrt(entry.value / length);
    }
    const SparseMatrix byTerm = roots.transposed();
    std::vector<float> distances(pool.size(), 1);
    std::vector<int> seeds;
    while (std::ssize(seeds) < topicCount && !progress.isCancelled()) {
        const auto pick = std::ranges::max_element(distances) - distances.begin();
        seeds.push_back(pool[pick]);
        std::vector<float> gaps(pool.size(), 1);
        for (const SparseEntry& word : roots.rows[pick]) {
            for (const SparseEntry& text : byTerm.rows[word.index])
                gaps[text.index] -= word.value * text.value;
        }
        std::ranges::transform(distances, gaps, distances.begin(), std::ranges::min);
    }
    return seeds;
}

/// Turns each topic's counts into smoothed chances, and gives its total count.
std::vector<double> normalise(Dense& topics)
{
    std::vector<double> totals(topics.rows());
    for (int term = 0; term < topics.columns(); ++term)
        std::transform(totals.begin(), totals.end(), topics.column(term), totals.begin(), std::plus());
    std::vector<float> scales(topics.rows());
    for (int topic = 0; topic < topics.rows(); ++topic)
        scales[topic] = float(1 / (totals[topic] + double(termPrior) * topics.columns()));
    parallelBlocks(topics.columns(), 2048, [&](int begin, int end) {
        for (int term = begin; term < end; ++term) {
            float* values = topics.column(term);
            for (size_t topic = 0; topic < scales.size(); ++topic)
                values[topic] = (values[topic] + termPrior) * scales[topic];
        }
    });
    return totals;
}

/// Each topic starts as a blend of one text and the whole corpus, with noise to part those of one text.
Dense startingTopics(const SparseMatrix& counts, const SparseMatrix& byTerm, int topicCount, Random random,
                     Progress progress)
{
    Dense topics(topicCount, counts.width);
    double total = 0;
    for (int term = 0; term < counts.width; ++term) {
        const float count = lengthOf(byTerm.rows[term]);
        total += count;
        for (int topic = 0; topic < topicCount; ++topic)
            topics.column(term)[topic] = (1 - seedShare) * count * float(random.uniform(0.5, 1.5));
    }
    for (int topic = 0; const int seed : seedTexts(counts, topicCount, random, progress)) {
        const float weight = seedShare * float(total) / lengthOf(counts.rows[seed]);
        for (const SparseEntry& entry : counts.rows[seed])
            topics.column(entry.index)[topic] += weight * entry.value;
        ++topic;
    }
    normalise(topics);
    return topics;
}

/// Replaces each row's vector in `own` by its expected counts, plus `prior`.
void recount(const SparseMatrix& counts, const Dense& other, Dense& own, float prior, Progress progress)
{
    parallelBlocks(counts.rowCount(), counts.blockRows(), [&](int begin, int end) {
        std::vector<float> expected(own.stride());
        for (int row = begin; row < end && !progress.isCancelled(); ++row) {
            sharedSum(counts.rows[row], other, own.column(row), expected.data());
            std::transform(expected.begin(), expected.begin() + own.rows(), own.column(row),
                           [prior](float count) { return count + prior; });
        }
    });
}

/// 2, 5, 10, 20, 50 and so on.
int nextTopicCount(int count)
{
    for (int decade = 1;; decade *= 10) {
        for (const int step : {2, 5, 10}) {
            if (step * decade > count)
                return step * decade;
        }
    }
}

} // namespace

std::vector<float> TopicModel::mixtureOf(const SparseRow& counts) const
{
    const float total = lengthOf(counts) + topicPrior * float(count());
    std::vector<float> mixture(chances.stride());
    std::vector<float> expected(chances.stride());
    std::fill_n(mixture.begin(), count(), 1.0F / float(count()));
    float change = 1;
    for (int pass = 0; pass < mostInferencePasses && change > 0.002F; ++pass) {
        sharedSum(counts, chances, mixture.data(), expected.data());
        change = 0;
        for (int topic = 0; topic < count(); ++topic) {
            const float share = (expected[topic] + topicPrior) / total;
            change += std::abs(share - std::exchange(mixture[topic], share));
        }
    }
    mixture.resize(count());
    return mixture;
}

double TopicModel::perplexity(const SparseMatrix& heldOut, Random random, Progress progress) const
{
    std::vector<double> logChances(heldOut.rows.size());
    std::vector<double> lengths(heldOut.rows.size());
    parallelBlocks(heldOut.rowCount(), 4, [&](int begin, int end) {
        for (int row = begin; row < end && !progress.isCancelled(); ++row) {
            Random coin = random.stream(row);
            SparseRow seen = heldOut.rows[row];
            for (SparseEntry& entry : seen) {
                for (int left = int(entry.value); left > 0; --left)
                    entry.value -= float(coin.below(2));
            }
            const std::vector<float> mixture = mixtureOf(seen);
            for (size_t place = 0; place < seen.size(); ++place) {
                const double scored = heldOut.rows[row][place].value - seen[place].value;
                const float* column = chances.column(seen[place].index);
                if (scored > 0)
                    logChances[row] +=
                        scored * std::log(std::inner_product(mixture.begin(), mixture.end(), column, 0.0));
                lengths[row] += scored;
            }
        }
    });
    return std::exp(-std::reduce(logChances.begin(), logChances.end()) /
                    std::reduce(lengths.begin(), lengths.end()));
}

Result<TopicModel> fitTopics(const SparseMatrix& counts, int topicCount, Random random, Progress progress)
{
    const SparseMatrix byTerm = counts.transposed();
    Dense topics = startingTopics(counts, byTerm, topicCount, random, progress);
    Dense mixtures(topicCount, counts.rowCount());
    for (int row = 0; row < counts.rowCount(); ++row)
        std::fill_n(mixtures.column(row), topicCount, 1.0F);
    std::vector<double> totals;
    for (int pass = 0; pass < passes; ++pass) {
        recount(counts, topics, mixtures, topicPrior, progress);
        recount(byTerm, mixtures, topics, 0, progress);
        TRY(progress.check());
        totals = normalise(topics);
        progress.advance(1.0 / passes);
    }
    const std::vector<int> order = bestFirst(totals);
    for (int term = 0; term < topics.columns(); ++term)
        std::ranges::copy(gather(std::span(topics.column(term), topicCount), order), topics.column(term));
    return TopicModel{std::move(topics)};
}

Result<TopicSearch> chooseTopicCount(const SparseMatrix& counts, std::span<const int> groups, int fewest,
                                     int most, Random random, Progress progress)
{
    const std::set<int> distinct(groups.begin(), groups.end());
    std::vector<int> order(distinct.begin(), distinct.end());
    random.shuffle(order);
    const std::set<int> heldGroups(order.begin(), order.begin() + (std::ssize(order) + 3) / 5);
    SparseMatrix training{counts.width};
    SparseMatrix heldOut{counts.width};
    for (int row = 0; row < counts.rowCount(); ++row) {
        if (!counts.rows[row].empty())
            (heldGroups.contains(groups[row]) ? heldOut : training).rows.push_back(counts.rows[row]);
    }

    TopicSearch search{.best = fewest};
    double share = 1; // of the progress bar that is left, as nobody knows when the search will stop
    const bool canChoose = fewest < most && !training.rows.empty() && !heldOut.rows.empty();
    for (int count = fewest; canChoose; count = std::min(nextTopicCount(count), most)) {
        TRY_ASSIGN(const TopicModel model,
                   fitTopics(training, count, random.stream(count), progress.part(share / 3)));
        share -= share / 3;
        const double perplexity = model.perplexity(heldOut, random.stream(0), progress);
        const bool isBetter = search.tried.empty() || perplexity < 0.99 * search.perplexities.back();
        search.tried.push_back(count);
        search.perplexities.push_back(perplexity);
        search.best = isBetter ? count : search.best;
        if (!isBetter || count == most)
            break;
    }
    progress.advance(share);
    TRY(progress.check());
    return search;
}

QStringList topTerms(const Dense& table, int row, const QStringList& terms, int count)
{
    std::vector<std::pair<float, int>> ranked;
    for (int term = 0; term < table.columns(); ++term)
        ranked.emplace_back(-table.column(term)[row], term);
    const auto end = ranked.begin() + std::min(count, table.columns());
    std::partial_sort(ranked.begin(), end, ranked.end());
    QStringList top;
    std::transform(ranked.begin(), end, std::back_inserter(top),
                   [&](const auto& each) { return terms[each.second]; });
    return top;
}

} // namespace tickmark
