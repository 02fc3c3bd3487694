// Recursive feature elimination with cross-validation, on the parallel forest.
#include "core/learning/learners/Forest.h"
#include "core/learning/steps/Selection.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <numeric>

namespace tickmark {
namespace {

/// The sizes of the subsets to try, from all the indicators down to one.
std::vector<int> subsetSizes(int count, int singlyBelow)
{
    std::vector<int> sizes;
    for (; count > 0; count -= count > singlyBelow ? std::clamp(count / 5, 1, count - singlyBelow) : 1)
        sizes.push_back(count);
    return sizes;
}

/// Rows that are balanced and binned once, and then lose indicators round by round.
class Dwindling
{
public:
    static Result<Dwindling> of(TrainingSet data, const FitContext& context, Random random)
    {
        if (context.settings.isOn("smote")) {
            Remarks unheard;
            TRY_ASSIGN(const Settings defaults, Settings::read(smoteStep().about().parameters, {}));
            TRY(smoteStep().fit(data, {defaults, random.stream(0), context.progress.part(0), unheard}));
        }
        return Dwindling(std::move(data),
                         {context.settings.integer("treeCount"), context.settings.integer("leafRows")},
                         random.stream(1));
    }

    [[nodiscard]] const std::vector<int>& kept() const { return m_kept; }
    /// By kept column, from the last forest.
    [[nodiscard]] const std::vector<double>& gains() const { return m_gains; }

    /// Every round draws the same resamples, so that chance weighs less in comparing the subsets.
    Result<TreeEnsemble> grow(Progress progress)
    {
        TRY_ASSIGN(GrownForest forest, growForest(m_data, m_columns, m_plan, m_random, progress));
        m_gains = std::move(forest.gains);
        return TreeEnsemble(std::move(forest.trees), ScoreScale::Probability);
    }

    void shrinkTo(int size)
    {
        while (std::ssize(m_kept) > size) {
            const auto weakest = std::ranges::min_element(m_gains) - m_gains.begin();
            m_kept.erase(m_kept.begin() + weakest);
            m_columns.erase(m_columns.begin() + weakest);
            m_gains.erase(m_gains.begin() + weakest);
        }
    }

private:
    Dwindling(TrainingSet data, ForestPlan plan, Random random)
        : m_data(std::move(data)), m_plan(plan), m_random(random),
          m_kept(firstIndexes(m_data.frame.columnCount())), m_columns(binColumns(m_data.frame))
    {
    }

    TrainingSet m_data;
    ForestPlan m_plan;
    Random m_random;
    std::vector<int> m_kept;
    std::vector<BinnedColumn> m_columns;
    std::vector<double> m_gains;
};

/// What one inner fold shows, as totals over its held-out rows.
struct Trail
{
    std::vector<double> squaredErrors; ///< By subset.
    std::vector<double> lostHits;      ///< By indicator: right answers lost when it is shuffled.
};

std::vector<double> lostHitsOf(const TreeEnsemble& forest, const TrainingSet& test, Random random,
                               Progress progress)
{
    std::vector<int> donors = firstIndexes(test.frame.rowCount());
    random.shuffle(donors);
    const auto hitsOf = [&](const std::vector<double>& scores) {
        const Confusion confusion = Ranking(scores, test.labels).confusionAt(0.5);
        return confusion.caught + confusion.cleared;
    };
    const int hits = hitsOf(forest.score(test.frame));
    std::vector<double> lost;
    for (const std::vector<double>& scores :
         forest.scoreSwapped(test.frame, test.frame.withRows(donors), progress))
        lost.push_back(hits - hitsOf(scores));
    return lost;
}

Result<Trail> followFold(const TrainingSet& data, const Fold& fold, const std::vector<int>& sizes,
                         const FitContext& context, Progress progress)
{
    const Random random = context.random.stream(1).stream(fold.id);
    const TrainingSet test = data.withRows(fold.test);
    TRY_ASSIGN(Dwindling rows, Dwindling::of(data.withRows(fold.train), context, random));
    Trail trail;
    for (const int size : sizes) {
        rows.shrinkTo(size);
        TRY_ASSIGN(const TreeEnsemble forest, rows.grow(progress.part(1.0 / double(sizes.size()))));
        const std::vector<double> scores = forest.score(test.frame.withColumns(rows.kept()));
        double& total = trail.squaredErrors.emplace_back();
        for (size_t row = 0; row < scores.size(); ++row)
            total += std::pow(scores[row] - test.labels[row], 2);
        if (size == sizes.front())
            trail.lostHits = lostHitsOf(forest, test, random.stream(2), progress.part(0));
    }
    return trail;
}

/// The mean over all held-out rows.
std::vector<double> meanOf(const std::vector<Trail>& trails, std::vector<double> Trail::*totals, int rows)
{
    std::vector<double> means((trails.front().*totals).size());
    for (const Trail& trail : trails) {
        for (size_t index = 0; index < means.size(); ++index)
            means[index] += (trail.*totals)[index] / rows;
    }
    return means;
}

class Elimination : public SelectionStep
{
public:
    Elimination()
        : SelectionStep(
              {.id = "rfecv",
               .name = tr("Recursive elimination"),
               .help =
                   tr("Drops the indicator that a random forest finds least use for, again and again, and "
                      "keeps the subset with the least error on inner folds."),
               .parameters = {treeCountParameter(100),
                              leafRowsParameter(5),
                              {"smote", tr("Balance with SMOTE"), tr("Inside each inner fold."),
                               Toggle{true}},
                              {"singlyBelow", tr("One at a time below"),
                               tr("While there are more indicators than this, a fifth go in each round."),
                               IntegerRange{1, 10'000, 100}},
                              mostRowsParameter(8000)},
               .readsLabels = true,
               .effort = 6000})
    {
    }

    Result<void> checkRows(const TrainingSet& rows, const Settings& /*settings*/) const override
    {
        return checkInnerFolds(rows, about().name);
    }

protected:
    Result<std::vector<int>> select(const TrainingSet& all, FitContext context) const override
    {
        const TrainingSet data = withinMostRows(all, context, about().name);
        if (data.frame.columnCount() == 0)
            return std::vector<int>();
        TRY(checkRows(data, context.settings));
        const std::vector<int> sizes =
            subsetSizes(data.frame.columnCount(), context.settings.integer("singlyBelow"));
        const std::vector<Fold> folds = innerFolds(data, context.random.stream(0));
        const auto follow = [&](int index) {
            return followFold(data, folds[index], sizes, context,
                              context.progress.part(0.75 / double(folds.size())));
        };
        TRY_ASSIGN(const std::vector<Trail> trails, parallelMap<Trail>(int(folds.size()), follow));
        std::vector<double> errors = meanOf(trails, &Trail::squaredErrors, data.frame.rowCount());
        std::ranges::transform(errors, errors.begin(), [](double mean) { return std::sqrt(mean); });
        const int best = int(errors.rend() - std::min_element(errors.rbegin(), errors.rend())) - 1;

        TRY_ASSIGN(Dwindling rows, Dwindling::of(data, context, context.random.stream(2)));
        for (int round = 0; round <= best; ++round) {
            rows.shrinkTo(sizes[round]);
            TRY(rows.grow(context.progress.part(0.25 / (best + 1))));
        }

        std::vector<Exhibit>& exhibits = context.remarks.exhibits;
        exhibits.push_back(
            {.title = tr("Error by number of indicators"),
             .caption = tr("The least error is with %1 of the %2.").arg(sizes[best]).arg(sizes.front()),
             .xTitle = tr("Indicators kept"),
             .yTitle = tr("RMSE on inner folds"),
             .traces = {{.x = {sizes.rbegin(), sizes.rend()}, .y = {errors.rbegin(), errors.rend()}}},
             .id = "elimination"});
        exhibits.push_back(meritBars(data.frame.withColumns(rows.kept()), rows.gains(),
                                     tr("Indicators kept by the elimination"),
                                     tr("Mean decrease in impurity")));
        exhibits.push_back(meritBars(data.frame, meanOf(trails, &Trail::lostHits, data.frame.rowCount()),
                                     tr("Permutation importance before the elimination"),
                                     tr("Mean decrease in accuracy on inner folds")));
        return rows.kept();
    }
};

} // namespace

const Step& eliminationStep()
{
    static const Elimination step;
    return step;
}

} // namespace tickmark
