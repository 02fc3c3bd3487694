// The similarity matching of Yang and Jiang (2020).
#include "core/learning/Dense.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Moments.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <bit>

namespace tickmark {
namespace {

constexpr int mostPeers = 20;
constexpr int mostYears = 5;
constexpr int candidateLimit = 100'000;

/// Recognises a company-year in any project, without naming it in a saved model.
quint64 fingerprintOf(const Panel& panel, const RowContext& row)
{
    Random hash(quint64(row.year) << 32 | (std::isnan(row.size) ? 0 : std::bit_cast<quint32>(row.size)));
    for (const QChar letter : panel.companies()[row.company])
        hash = hash.stream(letter.unicode());
    return hash.bits();
}

struct Match
{
    float cosine = 0;
    int panelRow = -1;
};

struct Matching
{
    std::vector<std::vector<Match>> peers; ///< By row, closest first.
    bool isSampled = false;                ///< Some pool was too large to search whole.
};

struct PeerTransform : Transform
{
    int peers = 3;
    int years = 3;
    int mostCandidates = 1000;
    float leastCosine = 0.7F;
    /// By indicator. Peers' values are held between `lows` and `highs`, so that one outlier spoils no mean.
    std::vector<float> lows;
    std::vector<float> highs;
    std::vector<float> centres;
    std::vector<float> units;
    std::vector<quint64> positives; ///< The fingerprints of the positive training rows, in order.

    Frame deviations(const Frame& frame, Matching& matching, Progress progress) const;

    [[nodiscard]] Frame apply(const Frame& frame) const override
    {
        Matching matching;
        return deviations(frame, matching, {});
    }

    [[nodiscard]] int outputCount() const override { return int(lows.size()); }

    void save(ArchiveWriter& archive) const override
    {
        archive << peers << years << mostCandidates << leastCosine << lows << highs << centres << units
                << positives;
    }
};

/// The rows that may be peers, as a transform sees them.
class Market
{
public:
    Market(const PeerTransform& learned, const Frame& frame)
        : m_learned(learned), m_around(*frame.surroundings),
          m_years(m_around.panel->years().size() > 1 ? learned.years : 0)
    {
        for (const QString& id : frame.ids) {
            const qsizetype column = m_around.all.ids.indexOf(id);
            m_columns.push_back(column < 0 ? nullptr : m_around.all.column(int(column)).data());
        }
        std::vector<bool> isTainted(m_around.panel->companies().size());
        for (const RowContext& row : *m_around.all.facts) {
            if (!m_around.isHidden[row.panelRow] &&
                std::ranges::binary_search(learned.positives, fingerprintOf(*m_around.panel, row)))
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
        return std::clamp(value, m_learned.lows[column], m_learned.highs[column]);
    }

    [[nodiscard]] int width() const { return int(m_columns.size()); }
    [[nodiscard]] int lagCount() const { return m_years + 1; }

    /// A company's scaled indicators for a year and those before it.
    struct Profile
    {
        std::vector<float> values;                  ///< Year after year; 0 where unknown.
        std::array<float, mostYears + 1> squares{}; ///< By lag.
        unsigned lags = 0;                          ///< A bit for each year that it holds.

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
                const float scaled =
                    (tamed(row, column) - m_learned.centres[column]) / m_learned.units[column];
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
    const PeerTransform& m_learned;
    const Surroundings& m_around;
    int m_years;
    std::vector<const float*> m_columns;
    std::map<std::pair<int, int>, std::vector<int>> m_pools;
};

/// One year of one industry, ready to be matched against.
class Pool
{
public:
    Pool(const Market& market, const PeerTransform& learned, const std::vector<int>& members)
        : m_market(market), m_learned(learned), m_members(members),
          m_candidates(thinned(members, learned.mostCandidates)),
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
    [[nodiscard]] std::vector<std::vector<Match>> match(const std::vector<int>& rows) const
    {
        std::vector<Market::Profile> profiles;
        std::vector<float> values;
        for (const int row : rows)
            std::ranges::copy(profiles.emplace_back(m_market.profileOf(row, false)).values,
                              std::back_inserter(values));
        Dense products(m_profiles.rows(), int(rows.size()));
        multiply(m_profiles, values.data(), products.columns(), products);

        std::vector<std::vector<Match>> matches(rows.size());
        std::vector<float> ownInverse(m_inverseLengths.size());
        for (int index = 0; index < products.columns(); ++index) {
            for (unsigned lags = 0; lags < ownInverse.size(); ++lags)
                ownInverse[lags] = profiles[index].inverseLength(lags);
            const float* inverse = m_inverseLengths[profiles[index].lags].data();
            const float* product = products.column(index);
            std::vector<Match>& closest = matches[index];
            float least = m_learned.leastCosine;
            for (int place = 0; place < products.rows(); ++place) {
                const float cosine = product[place] * inverse[place] * ownInverse[m_lags[place]];
                if (!(cosine > least) || m_candidates[place] == rows[index])
                    continue;
                closest.insert(std::ranges::upper_bound(closest, cosine, std::greater(), &Match::cosine),
                               {cosine, m_candidates[place]});
                closest.resize(std::min<size_t>(closest.size(), m_learned.peers));
                least = std::ssize(closest) == m_learned.peers ? closest.back().cosine : least;
            }
        }
        return matches;
    }

    /// The peers' mean, or else that of all the others in the pool. Missing where none of them has a value.
    [[nodiscard]] double benchmark(int panelRow, const std::vector<Match>& peers, int column) const
    {
        Moments mean;
        for (const Match& peer : peers)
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
    const PeerTransform& m_learned;
    const std::vector<int>& m_members;
    std::vector<int> m_candidates;
    Dense m_profiles;
    std::vector<unsigned> m_lags;
    std::vector<std::vector<float>> m_inverseLengths; ///< By the other side's years, and then by candidate.
    std::vector<Moments> m_totals;
};

Frame PeerTransform::deviations(const Frame& frame, Matching& matching, Progress progress) const
{
    // A row with no peer at all is set against the training rows' mean.
    std::vector<std::vector<float>> columns;
    columns.reserve(centres.size());
    for (const float centre : centres)
        columns.emplace_back(frame.rowCount(), centre);
    std::vector<std::vector<Match>>& matches = matching.peers;
    matches.resize(frame.rowCount());
    if (frame.surroundings) {
        const Market market(*this, frame);
        std::map<const std::vector<int>*, std::vector<int>> byPool;
        for (int row = 0; row < frame.rowCount(); ++row)
            byPool[frame.row(row).panelRow < 0 ? nullptr : market.poolOf(frame.row(row))].push_back(row);
        byPool.erase(nullptr);
        const std::vector<std::pair<const std::vector<int>*, std::vector<int>>> groups(byPool.begin(),
                                                                                       byPool.end());
        matching.isSampled = std::ranges::any_of(
            groups, [&](const auto& group) { return std::ssize(*group.first) > mostCandidates; });
        const auto settle = [&](const Pool& pool, std::span<const int> rows) {
            std::vector<int> panelRows(rows.size());
            std::ranges::transform(rows, panelRows.begin(), [&](int row) { return frame.row(row).panelRow; });
            scatter(pool.match(panelRows), rows, matches);
            for (int column = 0; column < outputCount(); ++column) {
                for (const int row : rows) {
                    if (const double mean = pool.benchmark(frame.row(row).panelRow, matches[row], column);
                        !isMissing(mean))
                        columns[column][row] = float(mean);
                }
            }
            progress.advance(double(rows.size()) / frame.rowCount());
        };
        parallelFor(int(groups.size()), [&](int group) {
            if (progress.isCancelled())
                return;
            const Pool pool(market, *this, *groups[group].first);
            const std::span rows(groups[group].second);
            parallelBlocks(int(rows.size()), 64, [&](int begin, int end) {
                if (!progress.isCancelled())
                    settle(pool, rows.subspan(begin, end - begin));
            });
        });
    }
    Frame result = frame;
    for (int column = 0; column < outputCount(); ++column) {
        std::ranges::transform(frame.column(column), columns[column], columns[column].begin(), std::minus());
        result.columns[column] = share(std::move(columns[column]));
    }
    return result;
}

void showMatches(const TrainingSet& data, const std::vector<std::vector<Match>>& matches, int peers,
                 Remarks& remarks)
{
    const auto matched =
        double(std::ranges::count_if(matches, [](const auto& each) { return !each.empty(); }));
    const Panel& panel = *data.frame.surroundings->panel;
    Exhibit table{
        .kind = Exhibit::Kind::Table,
        .title = tr("Similarity of positive training rows to their peers"),
        .caption =
            tr("Cosines, for a sample of the rows. %1 of all training rows found a peer; the rest were "
               "set against the mean of their industry, or of all companies.")
                .arg(formatPercent(matched / double(matches.size()), 0)),
        .xTitle = tr("Company and its peers")};
    for (int place = 1; place <= std::min(peers, 5); ++place)
        table.traces.push_back({tr("Peer %1").arg(place)});
    for (const int row : thinned(data.rowsOf(1), 12)) {
        QStringList names;
        for (size_t place = 0; place < table.traces.size(); ++place) {
            table.traces[place].y.push_back(place < matches[row].size() ? matches[row][place].cosine
                                                                        : missing);
            if (place < matches[row].size())
                names << panel.companyOf(matches[row][place].panelRow);
        }
        const RowContext& facts = data.frame.row(row);
        table.names << tr("%1: %2").arg(
            panel.companies()[facts.company] +
                (facts.year == noYear ? QString() : QString(" %1").arg(facts.year)),
            names.isEmpty() ? tr("none close enough") : names.join(", "));
    }
    remarks.exhibits.push_back(std::move(table));
}

class PeerDeviation : public Step
{
public:
    PeerDeviation()
        : Step(
              {.id = "peer-deviation",
               .name = tr("Deviation from similar peers"),
               .help =
                   tr("Matches each company to the clean companies of its industry that were most like it in "
                      "earlier years, and takes their mean for the year off each indicator."),
               .parameters = {{"peers", tr("Peers"), tr("The most that a row is set against."),
                               IntegerRange{1, mostPeers, 3}},
                              {"leastCosine", tr("Least similarity"),
                               tr("A row with no peer above this cosine takes its industry's mean."),
                               RealRange{0, 1, 0.7}},
                              {"years", tr("Earlier years compared"),
                               tr("With none, the row itself is matched."), IntegerRange{0, mostYears, 3}},
                              {"mostCandidates", tr("Most candidates"),
                               tr("Of a larger industry, an even sample of this many is searched each year."),
                               IntegerRange{10, candidateLimit, 2000}}},
               .takesBlanks = true,
               .readsLabels = true,
               .comesFirst = true,
               .effort = 5})
    {
    }

    Result<void> checkRows(const TrainingSet& rows, const Settings& settings) const override
    {
        std::map<int, bool> isTainted;
        for (int row = 0; row < rows.frame.rowCount(); ++row)
            isTainted[rows.frame.row(row).company] |= rows.labels[row] == 1;
        const auto clean =
            std::ranges::count_if(isTainted, [](const auto& company) { return !company.second; });
        if (clean > settings.integer("peers"))
            return {};
        return Error{.problem =
                         tr("There are too few peers: matching needs %1 training companies with no positive "
                            "label, and there are %2.")
                             .arg(settings.integer("peers") + 1)
                             .arg(clean),
                     .remedy = tr("Import more clean companies, or choose a method without peer matching.")};
    }

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const override
    {
        auto transform = std::make_shared<PeerTransform>();
        transform->peers = context.settings.integer("peers");
        transform->years = context.settings.integer("years");
        transform->mostCandidates = context.settings.integer("mostCandidates");
        transform->leastCosine = float(context.settings.real("leastCosine"));
        for (const Values& column : data.frame.columns) {
            TRY(context.progress.check());
            learnScale(sortedKnown(*column), *transform);
        }
        const std::shared_ptr<const Surroundings> around = data.frame.surroundings;
        for (const int row : around ? data.rowsOf(1) : std::vector<int>())
            transform->positives.push_back(fingerprintOf(*around->panel, data.frame.row(row)));
        std::ranges::sort(transform->positives);

        Matching matching;
        data.frame = transform->deviations(data.frame, matching, context.progress);
        TRY(context.progress.check());
        if (matching.isSampled)
            context.remarks.warnings << tr("To save time, peers were sought among a sample of %1 companies "
                                           "where a year and industry held more.")
                                            .arg(formatNumber(transform->mostCandidates));
        if (around)
            showMatches(data, matching.peers, transform->peers, context.remarks);
        return transform;
    }

    [[nodiscard]] TransformPtr load(ArchiveReader& archive, int inputCount) const override
    {
        auto read = std::make_shared<PeerTransform>();
        archive >> read->peers >> read->years >> read->mostCandidates >> read->leastCosine;
        for (std::vector<float>* values : {&read->lows, &read->highs, &read->centres, &read->units}) {
            archive >> *values;
            if (std::ssize(*values) != inputCount || !allFinite(*values))
                return {};
        }
        archive >> read->positives;
        const bool isSound = read->peers >= 1 && read->peers <= mostPeers && read->years >= 0 &&
                             read->years <= mostYears && read->mostCandidates > 0 &&
                             read->mostCandidates <= candidateLimit && read->leastCosine >= 0 &&
                             read->leastCosine <= 1 && std::ranges::is_sorted(read->positives) &&
                             std::ranges::all_of(read->units, [](float unit) { return unit > 0; }) &&
                             std::ranges::equal(read->lows, read->highs, std::less_equal());
        return isSound ? read : nullptr;
    }

private:
    static void learnScale(std::vector<float> sorted, PeerTransform& transform)
    {
        const float low = sorted.empty() ? 0 : sorted[sorted.size() / 100];
        const float high = sorted.empty() ? 0 : sorted[sorted.size() - 1 - sorted.size() / 100];
        for (float& value : sorted)
            value = std::clamp(value, low, high);
        const Moments moments = momentsOf(sorted);
        transform.lows.push_back(low);
        transform.highs.push_back(high);
        transform.centres.push_back(sorted.empty() ? 0 : float(moments.mean()));
        transform.units.push_back(float(moments.deviation()) > 0 ? float(moments.deviation()) : 1);
    }
};

} // namespace

const Step& peerDeviationStep()
{
    static const PeerDeviation step;
    return step;
}

} // namespace tickmark
