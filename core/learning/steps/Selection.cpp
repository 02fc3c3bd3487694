#include "core/learning/steps/Selection.h"

#include "core/learning/steps/Steps.h"
#include "core/metrics/Anova.h"

#include <algorithm>
#include <array>

namespace tickmark {
namespace {

class KeptColumns : public Transform
{
public:
    explicit KeptColumns(std::vector<int> kept) : m_kept(std::move(kept)) {}

    [[nodiscard]] Frame apply(const Frame& frame) const override { return frame.withColumns(m_kept); }
    [[nodiscard]] int outputCount() const override { return int(m_kept.size()); }
    void save(ArchiveWriter& archive) const override { archive << m_kept; }

private:
    std::vector<int> m_kept;
};

/// Li (2020), equation 6.
class ClassDistance : public SelectionStep
{
public:
    ClassDistance()
        : SelectionStep(
              {.id = "class-distance",
               .name = tr("Select by class distance"),
               .help = tr("Keeps the indicators whose class means lie furthest apart, measured against "
                          "the sum of the classes' standard deviations."),
               .parameters = {{.key = "keep",
                               .label = tr("Indicators kept"),
                               .help = tr("All are kept where there are no more than this."),
                               .domain = IntegerRange{.min = 1, .max = 10'000, .initial = 10}}},
               .takesBlanks = true,
               .readsLabels = true})
    {
    }

protected:
    Result<std::vector<int>> select(const TrainingSet& data, FitContext context) const override
    {
        std::vector<double> distances;
        for (const Values& column : data.frame.columns) {
            std::array<Moments, 2> classes;
            for (size_t row = 0; row < column->size(); ++row)
                classes[data.labels[row]].add((*column)[row]);
            const double gap = std::abs(classes[1].mean() - classes[0].mean());
            const double distance =
                gap / std::max(classes[1].deviation() + classes[0].deviation(), 1e-6 * gap);
            distances.push_back(isMissing(distance) ? 0 : distance);
        }
        std::vector<int> kept = bestFirst(distances);
        kept.resize(std::min<size_t>(kept.size(), context.settings.integer("keep")));
        Exhibit bars =
            meritBars(data.frame, distances, tr("Class distance"), tr("Distance between the classes"));
        bars.caption = tr("The first %1 are kept.").arg(kept.size());
        bars.id = "class-distance";
        context.remarks.exhibits.push_back(std::move(bars));
        return kept;
    }
};

class Significance : public SelectionStep
{
public:
    Significance()
        : SelectionStep(
              {.id = "significance",
               .name = tr("Screen by significance"),
               .help = tr("Keeps the indicators whose class means differ on a t-test. Rank them first, or "
                          "outliers decide it."),
               .parameters = {{"level", tr("Significance level"), tr("The largest p-value that passes."),
                               RealRange{0.000001, 1, 0.05}}},
               .takesBlanks = true,
               .readsLabels = true})
    {
    }

protected:
    Result<std::vector<int>> select(const TrainingSet& data, FitContext context) const override
    {
        std::vector<double> sizes;
        std::vector<int> kept;
        for (int column = 0; column < data.frame.columnCount(); ++column) {
            TRY(context.progress.check());
            const Anova test = Anova::of(data.frame.column(column), data.labels, 2);
            sizes.push_back(isMissing(test.f) ? 0 : std::sqrt(test.f));
            if (test.p <= context.settings.real("level"))
                kept.push_back(column);
        }
        if (kept.empty() && !sizes.empty()) {
            kept = {bestFirst(sizes).front()};
            context.remarks.warnings << tr(
                "No indicator differs significantly between the classes, so only the "
                "one that comes nearest was kept.");
        }
        Exhibit bars =
            meritBars(data.frame, sizes, tr("Significance screening"), tr("Size of the t statistic"));
        bars.caption = tr("%1 of the %2 indicators are kept.").arg(kept.size()).arg(sizes.size());
        context.remarks.exhibits.push_back(std::move(bars));
        context.progress.advance();
        return kept;
    }
};

} // namespace

Result<TransformPtr> SelectionStep::fit(TrainingSet& data, FitContext context) const
{
    TRY_ASSIGN(std::vector<int> kept, select(data, context));
    std::ranges::sort(kept);
    data.frame = data.frame.withColumns(kept);
    return std::make_shared<KeptColumns>(std::move(kept));
}

TransformPtr SelectionStep::load(ArchiveReader& archive, int inputCount) const
{
    std::vector<int> kept;
    archive >> kept;
    return allBelow(kept, inputCount) ? std::make_shared<KeptColumns>(std::move(kept)) : nullptr;
}

std::vector<int> bestFirst(const std::vector<double>& merits)
{
    std::vector<int> order = firstIndexes(int(merits.size()));
    std::ranges::stable_sort(order, std::greater(), [&](int column) { return merits[column]; });
    return order;
}

Exhibit meritBars(const Frame& frame, const std::vector<double>& merits, const QString& title,
                  const QString& axis)
{
    const std::vector<int> order = bestFirst(merits);
    return {.kind = Exhibit::Kind::Bars,
            .title = title,
            .xTitle = axis,
            .names = frame.withColumns(order).ids,
            .traces = {{.y = gather(merits, order)}}};
}

bool allBelow(std::span<const int> indexes, int count)
{
    return std::ranges::all_of(indexes, [count](int index) { return index >= 0 && index < count; });
}

const Step& significanceStep()
{
    static const Significance step;
    return step;
}

const Step& classDistanceStep()
{
    static const ClassDistance step;
    return step;
}

} // namespace tickmark
