#include "core/learning/clusters/RoughSets.h"

#include "core/learning/steps/Selection.h"
#include "core/learning/steps/Steps.h"
#include "core/metrics/Anova.h"

#include <algorithm>
#include <numeric>

namespace tickmark {
namespace {

/// The objects that the kept attributes cannot tell apart. An object's key is the sum of a random number for
/// each of its levels, so leaving an attribute out is one subtraction.
class Indiscernibility
{
public:
    explicit Indiscernibility(const DecisionTable& table) : m_table(table), m_keys(table.decisions.size())
    {
        for (int attribute = 0; attribute < std::ssize(table.attributes); ++attribute) {
            for (size_t object = 0; object < m_keys.size(); ++object)
                m_keys[object] += codeOf(attribute, object);
        }
    }

    void drop(int attribute)
    {
        for (size_t object = 0; object < m_keys.size(); ++object)
            m_keys[object] -= codeOf(attribute, object);
    }

    /// The size of the positive region, without one more attribute unless that is -1.
    [[nodiscard]] int positiveRegion(int without = -1) const
    {
        std::vector<std::pair<quint64, int>> objects(m_keys.size());
        for (size_t object = 0; object < m_keys.size(); ++object)
            objects[object] = {m_keys[object] - (without < 0 ? 0 : codeOf(without, object)),
                               m_table.decisions[object]};
        std::ranges::sort(objects);
        size_t size = 0;
        for (size_t start = 0, end = 0; start < objects.size(); start = end) {
            while (end < objects.size() && objects[end].first == objects[start].first)
                ++end;
            size += objects[start].second == objects[end - 1].second ? end - start : 0;
        }
        return int(size);
    }

private:
    [[nodiscard]] quint64 codeOf(int attribute, size_t object) const
    {
        return Random(quint64(attribute) << 8 | m_table.attributes[attribute][object]).bits();
    }

    const DecisionTable& m_table;
    std::vector<quint64> m_keys;
};

class RoughSetStep : public SelectionStep
{
public:
    RoughSetStep()
        : SelectionStep(
              {.id = "rough-set",
               .name = tr("Rough-set reduction"),
               .help = tr("Cuts each indicator into levels, and drops those that the others make needless "
                          "for telling the classes apart."),
               .parameters = {{"levels", tr("Levels"), tr("3 cuts each indicator at its tertiles."),
                               IntegerRange{2, 20, 3}}},
               .readsLabels = true})
    {
    }

protected:
    Result<std::vector<int>> select(const TrainingSet& data, FitContext context) const override
    {
        TRY_ASSIGN(const Reduct reduct,
                   reduce(DecisionTable::of(data.frame, {data.labels.begin(), data.labels.end()},
                                            context.settings.integer("levels")),
                          context.progress));
        context.remarks.exhibits.push_back(reductBars(data.frame, reduct));
        return reduct.attributes;
    }
};

} // namespace

DecisionTable DecisionTable::of(const Frame& frame, std::vector<int> decisions, int levels)
{
    DecisionTable table{.decisions = std::move(decisions)};
    for (const Values& column : frame.columns) {
        const std::vector<float> sorted = sortedKnown(*column);
        std::vector<float> cuts;
        for (int level = 1; level < levels; ++level)
            cuts.push_back(sorted[(sorted.size() * level - 1) / levels]);
        // A cut at the largest value would divide nothing, so it moves just below.
        std::ranges::replace(cuts, float(sorted.back()),
                             std::nextafter(sorted.back(), std::numeric_limits<float>::lowest()));
        std::ranges::transform(*column, table.attributes.emplace_back(column->size()).begin(),
                               [&](float value) { return std::uint8_t(countBelow(cuts, value)); });
    }
    return table;
}

Result<Reduct> reduce(const DecisionTable& table, Progress progress)
{
    const int count = int(table.attributes.size());
    std::vector<double> relations;
    for (const auto& attribute : table.attributes) {
        const double f = Anova::of(attribute, table.decisions, std::ranges::max(table.decisions) + 1).f;
        relations.push_back(isMissing(f) ? 0 : f);
    }
    Indiscernibility classes(table);
    const int region = classes.positiveRegion();
    Reduct reduct{.dependency = double(region) / double(table.decisions.size())};
    std::vector<int> order = bestFirst(relations);
    std::ranges::reverse(order);
    for (const int attribute : order) {
        TRY(progress.check());
        if (classes.positiveRegion(attribute) == region)
            classes.drop(attribute);
        else
            reduct.attributes.push_back(attribute);
        progress.advance(1.0 / count);
    }
    if (reduct.attributes.empty())
        return Reduct{0, firstIndexes(count), std::vector(count, 1.0 / count)};
    std::ranges::sort(reduct.attributes);
    for (const int attribute : reduct.attributes) {
        TRY(progress.check());
        reduct.weights.push_back(region - classes.positiveRegion(attribute));
    }
    const double total = std::reduce(reduct.weights.begin(), reduct.weights.end());
    for (double& weight : reduct.weights)
        weight /= total;
    return reduct;
}

Exhibit reductBars(const Frame& frame, const Reduct& reduct)
{
    Exhibit bars = meritBars(frame.withColumns(reduct.attributes), reduct.weights, tr("Rough-set weights"),
                             tr("Weight"));
    bars.id = "rough-set-weights";
    bars.caption =
        reduct.dependency > 0
            ? tr("%1 of the %2 indicators are needed. Their levels settle the class of %3 of the rows.")
                  .arg(reduct.attributes.size())
                  .arg(frame.columnCount())
                  .arg(formatPercent(reduct.dependency))
            : tr("The indicators' levels settle no row's class, so all have the same weight.");
    return bars;
}

const Step& roughSetStep()
{
    static const RoughSetStep step;
    return step;
}

} // namespace tickmark
