#include "core/learning/steps/PeerMatching.h"

#include "core/learning/Dense.h"
#include "core/support/Moments.h"
#include "core/support/Parallel.h"
#include "core/support/Random.h"

#include <algorithm>
#include <bit>
#include <map>

namespace tickmark {
namespace {

/// The rows that may be peers, on the scales that were learned.
class Market
{
public:
    Market(const MatchingRules& rules, const Frame& frame)
        : m_rules(rules), m_around(*frame.panelContext),
          m_years(m_around.panel->years().size() > 1 ? rules.years : 0)
    {
        for (const QString& id : frame.ids) {
            const qsizetype column = m_around.all.ids.indexOf(id);
            m_columns.push_back(column < 0 ? nullptr : m_around.all.column(int(column)).data());
        }
        std::vector<bool> isTainted(m_around.panel->companies().size());
        for (const RowContext& row : *m_around.all.facts) {
            if (!m_around.isHidden[row.panelRow] &&
                std::ranges::binary_search(rules.positives, fingerprintOf(*m_around.panel, row)))
                isTainted[row.company] = true;
        }
        for (const RowContext& row : *m_around.all.facts) {
            if (m_around.isHidden[row.panelRow] || isTainted[row.company])
                continue;
            m_pools[{row.year, -1}].push_back(row.panelRow);
            if (row.industry >= 0)
                m_pools[{row.year, row.industry}].push_back(row.panelRow);
        }
    }

    /// The clean companies of the row's year and industry, or of all industries where it has no other. Null
    /// where there are none at all.
    [[nodiscard]] const std::vector<int>* poolOf(const RowContext& row) const
    {
        for (const int industry : {row.industry, -1}) {
            const auto pool = m_pools.find({row.year, industry});
            if (pool != m_pools.end() && (pool->second.size() > 1 || pool->second.front() != row.panelRow))
                return &pool->second;
        }
        return nullptr;
    }

    [[nodiscard]] float tamed(int panelRow, int column) const
    {
        const float value = m_columns[column] ? m_columns[column][panelRow] : float(missing);
        return std::clamp(value, m_rules.lows[column], m_rules.highs[column]);
    }

    [[nodiscard]] int width() const { return int(m_columns.size()); }
    [[nodiscard]] int lagCount() const { return m_years + 1; }

    /// A company's scaled indicators for a year and those before it.
    struct Profile
    {
        std::vector<float> values;                                 ///< Year after year; 0 where unknown.
        std::array<float, MatchingRules::mostYears + 1> squares{}; ///< By lag.
        unsigned lags = 0;                                         ///< A bit for each year that it holds.

        /// One over its length, counting only `shared` years.
        [[nodiscard]] float inverseLength(unsigned shared) const
        {
            float total = 0;
            for (size_t lag = 0; lag < squares.size(); ++lag)
                total += shared >> lag & 1 ? squares[lag] : 0;
            return total > 0 ? 1 / std::sqrt(total) : 0;
        }
    };

    /// A row to be matched gives its own year only where it has no earlier one.
    [[nodiscard]] Profile profileOf(int panelRow, bool isCandidate) const
    {
        const RowContext& facts = m_around.all.row(panelRow);
        Profile profile{std::vector<float>(size_t(lagCount()) * width())};
        for (int lag = m_years; lag >= (isCandidate || profile.lags == 0 ? 0 : 1); --lag) {
            const int row = lag == 0 ? panelRow : m_around.panel->findRow(facts.company, facts.year - lag);
            if (row < 0 || m_around.isHidden[row])
                continue;
            for (int column = 0; column < width(); ++column) {
                const float scaled = (tamed(row, column) - m_rules.centres[column]) / m_rules.units[column];
                if (std::isnan(scaled))
                    continue;
                profile.values[size_t(lag) * width() + column] = scaled;
                profile.squares[lag] += scaled * scaled;
                profile.lags |= 1U << lag;
            }
        }
        return profile;
    }

private:
    const MatchingRules& m_rules;
    const PanelContext& m_around;
    int m_years;
    std::vector<const float*> m_columns;
    std::map<std::pair<int, int>, std::vector<int>> m_pools;
};

/// One year of one industry, ready to be matched against.
class Pool
{
public:
    Pool(const Market& market, const MatchingRules& rules, const std::vector<int>& members)
        : m_market(market), m_rules(rules), m_members(members),
          m_candidates(thinned(members, rules.mostCandidates)),
          m_profiles(int(m_candidates.size()), market.lagCount() * market.width()),
          m_inverseLengths(size_t(1) << market.lagCount()), m_totals(market.width())
    {
        for (int place = 0; place < m_profiles.rows(); ++place) {
            const Market::Profile profile = market.profileOf(m_candidates[place], true);
            for (int column = 0; column < m_profiles.columns(); ++column)
                m_profiles.column(column)[place] = profile.values[column];
            m_lags.push_back(profile.lags);
            for (unsigned lags = 0; lags < m_inverseLengths.size(); ++lags)
                m_inverseLengths[lags].push_back(profile.inverseLength(lags));
        }
        for (int column = 0; column < market.width(); ++column) {
            for (const int row : members)
                m_totals[column].add(market.tamed(row, column));
        }
    }

    /// For each of the panel's `rows`, its closest candidates above the least cosine.
    [[nodiscard]] std::vector<std::vector<PeerMatch>> match(const std::vector<int>& rows) const
    {
        std::vector<Market::Profile> profiles;
        std::vector<float> values;
        for (const int row : rows)
            std::ranges::copy(profiles.emplace_back(m_market.profileOf(row, false)).values,
                              std::back_inserter(values));
        Dense products(m_profiles.rows(), int(rows.size()));
        multiply(m_profiles, values.data(), products.columns(), products);

        std::vector<std::vector<PeerMatch>> matches(rows.size());
        std::vector<float> ownInverse(m_inverseLengths.size());
        for (int index = 0; index < products.columns(); ++index) {
            for (unsigned lags = 0; lags < ownInverse.size(); ++lags)
                ownInverse[lags] = profiles[index].inverseLength(lags);
            const float* inverse = m_inverseLengths[profiles[index].lags].data();
            const float* product = products.column(index);
            std::vector<PeerMatch>& closest = matches[index];
            float least = m_rules.leastCosine;
            for (int place = 0; place < products.rows(); ++place) {
                const float cosine = product[place] * inverse[place] * ownInverse[m_lags[place]];
                if (!(cosine > least) || m_candidates[place] == rows[index])
                    continue;
                closest.insert(std::ranges::upper_bound(closest, cosine, std::greater(), &PeerMatch::cosine),
                               {cosine, m_candidates[place]});
                closest.resize(std::min<size_t>(closest.size(), m_rules.peers));
                least = std::ssize(closest) == m_rules.peers ? closest.back().cosine : least;
            }
        }
        return matches;
    }

    /// The peers' mean, or else that of all the others in the pool. Missing where none of them has a value.
    [[nodiscard]] double benchmark(int panelRow, const std::vector<PeerMatch>& peers, int column) const
    {
        Moments mean;
        for (const PeerMatch& peer : peers)
            mean.add(m_market.tamed(peer.panelRow, column));
        if (mean.count() > 0)
            return mean.mean();
        const Moments& all = m_totals[column];
        const double own = m_market.tamed(panelRow, column);
        if (isMissing(own) || !std::ranges::binary_search(m_members, panelRow))
            return all.mean();
        return all.count() > 1 ? (all.mean() * all.count() - own) / (all.count() - 1) : missing;
    }

private:
    const Market& m_market;
    const MatchingRules& m_rules;
    const std::vector<int>& m_members;
    std::vector<int> m_candidates;
    Dense m_profiles;
    std::vector<unsigned> m_lags;
    std::vector<std::vector<float>> m_inverseLengths; ///< By the other side's years, and then by candidate.
    std::vector<Moments> m_totals;
};

} // namespace

quint64 fingerprintOf(const Panel& panel, const RowContext& row)
{
    Random hash(quint64(row.year) << 32 | (std::isnan(row.size) ? 0 : std::bit_cast<quint32>(row.size)));
    for (const QChar letter : panel.companies()[row.company])
        hash = hash.stream(letter.unicode());
    return hash.bits();
}

PeerMatching matchPeers(const MatchingRules& rules, const Frame& frame, Progress progress)
{
    PeerMatching matching;
    matching.peers.resize(frame.rowCount());
    for (const float centre : rules.centres)
        matching.benchmarks.emplace_back(frame.rowCount(), centre);
    if (!frame.panelContext)
        return matching;

    const Market market(rules, frame);
    std::map<const std::vector<int>*, std::vector<int>> byPool;
    for (int row = 0; row < frame.rowCount(); ++row)
        byPool[frame.row(row).panelRow < 0 ? nullptr : market.poolOf(frame.row(row))].push_back(row);
    byPool.erase(nullptr);
    const std::vector<std::pair<const std::vector<int>*, std::vector<int>>> groups(byPool.begin(),
                                                                                   byPool.end());
    matching.isSampled = std::ranges::any_of(
        groups, [&](const auto& group) { return std::ssize(*group.first) > rules.mostCandidates; });
    const auto settle = [&](const Pool& pool, std::span<const int> rows) {
        std::vector<int> panelRows(rows.size());
        std::ranges::transform(rows, panelRows.begin(), [&](int row) { return frame.row(row).panelRow; });
        scatter(pool.match(panelRows), rows, matching.peers);
        for (int column = 0; column < market.width(); ++column) {
            for (const int row : rows) {
                if (const double mean = pool.benchmark(frame.row(row).panelRow, matching.peers[row], column);
                    !isMissing(mean))
                    matching.benchmarks[column][row] = float(mean);
            }
        }
        progress.advance(double(rows.size()) / frame.rowCount());
    };
    parallelFor(int(groups.size()), [&](int group) {
        if (progress.isCancelled())
            return;
        const Pool pool(market, rules, *groups[group].first);
        const std::span rows(groups[group].second);
        parallelBlocks(int(rows.size()), 64, [&](int begin, int end) {
            if (!progress.isCancelled())
                settle(pool, rows.subspan(begin, end - begin));
        });
    });
    return matching;
}

} // namespace tickmark
