#include "core/learning/steps/PeerMatching.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Moments.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr int mostPeers = 20;
constexpr int candidateLimit = 100'000;

Frame lessBenchmarks(Frame frame, std::vector<std::vector<float>> benchmarks)
{
    for (int column = 0; std::vector<float> & values : benchmarks) {
        std::ranges::transform(frame.column(column), values, values.begin(), std::minus());
        frame.columns[column++] = share(std::move(values));
    }
    return frame;
}

struct PeerTransform : Transform, MatchingRules
{
    [[nodiscard]] Frame apply(const Frame& frame) const override
    {
        return lessBenchmarks(frame, matchPeers(*this, frame).benchmarks);
    }

    [[nodiscard]] int outputCount() const override { return int(lows.size()); }

    void save(ArchiveWriter& archive) const override
    {
        archive << peers << years << mostCandidates << leastCosine << lows << highs << centres << units
                << positives;
    }
};

void showMatches(const TrainingSet& data, const std::vector<std::vector<PeerMatch>>& matches, int peers,
                 Remarks& remarks)
{
    const auto matched =
        double(std::ranges::count_if(matches, [](const auto& each) { return !each.empty(); }));
    const Panel& panel = *data.frame.panelContext->panel;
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
                               tr("With none, the row itself is matched."),
                               IntegerRange{0, MatchingRules::mostYears, 3}},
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
        const std::shared_ptr<const PanelContext> around = data.frame.panelContext;
        for (const int row : around ? data.rowsOf(1) : std::vector<int>())
            transform->positives.push_back(fingerprintOf(*around->panel, data.frame.row(row)));
        std::ranges::sort(transform->positives);

        PeerMatching matching = matchPeers(*transform, data.frame, context.progress);
        data.frame = lessBenchmarks(data.frame, std::move(matching.benchmarks));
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
                             read->years <= MatchingRules::mostYears && read->mostCandidates > 0 &&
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
