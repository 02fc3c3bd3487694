// Steps that change the mix of the training rows. Rows that are scored keep their natural mix.
#include "core/learning/Dense.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <array>
#include <set>

namespace tickmark {
namespace {

void showBalance(const std::vector<ClassLabel>& before, const TrainingSet& after, const QString& title,
                 Remarks& remarks)
{
    const auto counts = [](const QString& name, const std::vector<ClassLabel>& labels) {
        return Exhibit::Trace{
            name, {}, {double(std::ranges::count(labels, 1)), double(std::ranges::count(labels, 0))}};
    };
    remarks.exhibits.push_back({.kind = Exhibit::Kind::Table,
                                .title = title,
                                .xTitle = tr("Training rows"),
                                .names = {tr("Positive"), tr("Negative")},
                                .traces = {counts(tr("Before"), before), counts(tr("After"), after.labels)}});
}

/// For each of `rows`, the places in `rows` of its `count` nearest others.
std::vector<std::vector<int>> nearestNeighbours(const Frame& frame, const std::vector<int>& rows, int count,
                                                Progress progress)
{
    const Dense points(frame, rows);
    std::vector<std::vector<int>> neighbours(rows.size());
    parallelBlocks(points.rows(), 32, [&](int begin, int end) {
        for (int point = begin; point < end && !progress.isCancelled(); ++point) {
            std::vector<double> distances(rows.size());
            for (int column = 0; column < points.columns(); ++column) {
                const float* values = points.column(column);
                for (size_t other = 0; other < rows.size(); ++other) {
                    const double gap = values[other] - values[point];
                    distances[other] += gap * gap;
                }
            }
            std::vector<int> order = firstIndexes(points.rows());
            order.erase(order.begin() + point);
            std::ranges::partial_sort(order, order.begin() + count, {},
                                      [&](int other) { return std::pair(distances[other], other); });
            neighbours[point].assign(order.begin(), order.begin() + count);
        }
    });
    return neighbours;
}

/// Chawla, Bowyer, Hall and Kegelmeyer (2002).
class Smote : public Step
{
public:
    Smote()
        : Step({.id = "smote",
                .name = tr("SMOTE"),
                .help = tr(
                    "Adds made-up training rows of the rarer class, each between a real row and one of its "
                    "nearest neighbours."),
                .parameters = {{.key = "share",
                                .label = tr("Rarer class, as a share of the other"),
                                .help = tr("1 makes the classes equal."),
                                .domain = RealRange{.min = 0.01, .max = 1, .initial = 1}},
                               {.key = "neighbours",
                                .label = tr("Neighbours"),
                                .help = tr("How many nearest rows a new row may lean towards."),
                                .domain = IntegerRange{.min = 1, .max = 50, .initial = 5}}},
                .readsLabels = true})
    {
    }

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const override
    {
        const std::vector<ClassLabel> before = data.labels;
        const std::vector<int> rare = data.rowsOf(data.minority());
        const int real = data.frame.rowCount();
        const int rareCount = int(rare.size());
        const int added = int(std::lround(context.settings.real("share") * (real - rareCount))) - rareCount;
        const int count = std::min(context.settings.integer("neighbours"), rareCount - 1);
        const auto neighbours = nearestNeighbours(data.frame, rare, count, context.progress);
        TRY(context.progress.check());

        // A made-up row belongs to the company of the row that it starts from.
        std::vector<int> rows = firstIndexes(real);
        std::vector<std::pair<int, float>> leanings;
        for (int made = 0; made < added; ++made) {
            const int start = context.random.below(rareCount);
            const int end = count > 0 ? neighbours[start][context.random.below(count)] : start;
            rows.push_back(rare[start]);
            leanings.emplace_back(rare[end], float(context.random.uniform()));
        }
        data = data.withRows(rows);
        auto facts = std::make_shared<std::vector<RowContext>>(*data.frame.facts);
        for (RowContext& madeUp : std::span(*facts).subspan(real))
            madeUp.panelRow = -1;
        data.frame.facts = facts;
        parallelFor(data.frame.columnCount(), [&](int column) {
            std::vector<float> values = data.frame.column(column);
            for (int row = real; const auto& [towards, way] : leanings) {
                values[row] += way * (values[towards] - values[row]);
                ++row;
            }
            data.frame.columns[column] = share(std::move(values));
        });
        showBalance(before, data, tr("Class balance before and after SMOTE"), context.remarks);
        context.progress.advance();
        return nullptr;
    }
};

struct Likeness
{
    bool year = false;
    bool industry = false;
    bool size = false;
};

/// Rows of the commoner class not yet picked, by size or in random order.
using Pool = std::set<std::pair<float, int>>;

int takeNearest(Pool& pool, float key)
{
    auto pick = pool.lower_bound({key, 0});
    if (pick == pool.end() || (pick != pool.begin() && key - std::prev(pick)->first < pick->first - key))
        --pick;
    return pool.extract(pick).value().second;
}

/// Keeps the rarer class, and `ratio` like rows of the other for each of its rows.
Result<TransformPtr> keepMatched(TrainingSet& data, Likeness likeness, FitContext& context)
{
    const auto stratumOf = [&](int row) {
        const RowContext& facts = data.frame.row(row);
        return std::pair(likeness.year ? facts.year : 0, likeness.industry ? facts.industry : 0);
    };
    // Rows of unknown size lie beyond all sizes, so they are matched with each other first.
    const auto keyOf = [&](int row) {
        const float size = data.frame.row(row).size;
        return likeness.size && !std::isnan(size) ? size : float(context.random.uniform(-200, -100));
    };
    std::vector<int> rare = data.rowsOf(data.minority());
    std::map<std::pair<int, int>, Pool> pools;
    for (const int row : data.rowsOf(ClassLabel(1 - data.minority())))
        pools[stratumOf(row)].emplace(keyOf(row), row);
    context.random.shuffle(rare);

    std::vector<int> kept = rare;
    int unmatched = 0;
    for (int round = 0; round < context.settings.integer("ratio"); ++round) {
        for (const int row : rare) {
            if (Pool& pool = pools[stratumOf(row)]; !pool.empty())
                kept.push_back(takeNearest(pool, keyOf(row)));
            else if (round == 0)
                ++unmatched;
        }
    }
    if (unmatched == int(rare.size()))
        return Error{.problem = tr("No training row has a match in the other class."),
                     .remedy = tr("Match on fewer things, or use under-sampling.")};
    if (unmatched > 0)
        context.remarks.warnings << tr(
            "Some training rows of the rarer class found no match, and were kept alone.");
    std::ranges::sort(kept);
    const std::vector<ClassLabel> before = data.labels;
    data = data.withRows(kept);
    showBalance(before, data, tr("Class balance before and after sampling"), context.remarks);
    context.progress.advance();
    return nullptr;
}

ParameterSpec ratioParameter()
{
    return {.key = "ratio",
            .label = tr("Rows kept for each rare one"),
            .help = tr("1 makes the classes equal."),
            .domain = IntegerRange{.min = 1, .max = 1000, .initial = 1}};
}

class Undersample : public Step
{
public:
    Undersample()
        : Step({.id = "undersample",
                .name = tr("Under-sample"),
                .help = tr("Trains on all of the rarer class and a random sample of the other."),
                .parameters = {ratioParameter()},
                .takesBlanks = true,
                .readsLabels = true})
    {
    }

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const override
    {
        return keepMatched(data, {}, context);
    }
};

class Match : public Step
{
public:
    Match()
        : Step({.id = "match",
                .name = tr("Matched sample"),
                .help = tr(
                    "Trains on all of the rarer class, and for each of its rows on like rows of the other."),
                .parameters = {ratioParameter(),
                               {"year", tr("Same year"), tr("Match within the fiscal year."), Toggle{true}},
                               {"industry", tr("Same industry"), tr("Match within the industry."),
                                Toggle{false}},
                               {"size", tr("Nearest size"), tr("Match on total assets, not at random."),
                                Toggle{false}}},
                .takesBlanks = true,
                .readsLabels = true})
    {
    }

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const override
    {
        const Settings& settings = context.settings;
        return keepMatched(data, {settings.isOn("year"), settings.isOn("industry"), settings.isOn("size")},
                           context);
    }
};

class ExcludeFinancial : public Step
{
public:
    ExcludeFinancial()
        : Step({.id = "exclude-financial",
                .name = tr("Leave out financial firms"),
                .help = tr("Does not train on banks, insurers and the like, whose ratios mean something "
                           "else. They are "
                           "still scored."),
                .takesBlanks = true,
                .readsLabels = true}) // out-of-bag scores would miss the rows that it drops
    {
    }

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const override
    {
        std::vector<int> kept = firstIndexes(data.frame.rowCount());
        if (std::erase_if(kept, [&](int row) { return data.frame.row(row).isFinancial; }) > 0) {
            const std::vector<ClassLabel> before = data.labels;
            data = data.withRows(kept);
            showBalance(before, data, tr("Rows before and after leaving out financial firms"),
                        context.remarks);
        }
        context.progress.advance();
        if (data.rowsOf(data.minority()).empty())
            return Error{.problem = tr("Without the financial firms, the training rows lack a class."),
                         .remedy = tr("Remove the step that leaves them out.")};
        return nullptr;
    }
};

} // namespace

const Step& smoteStep()
{
    static const Smote step;
    return step;
}

const Step& undersampleStep()
{
    static const Undersample step;
    return step;
}

const Step& excludeFinancialStep()
{
    static const ExcludeFinancial step;
    return step;
}

const Step& matchStep()
{
    static const Match step;
    return step;
}

} // namespace tickmark
