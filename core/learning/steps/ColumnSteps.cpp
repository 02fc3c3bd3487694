// Steps that treat each indicator by itself: fill, scale and rank.
#include "core/learning/steps/Selection.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Moments.h"
#include "core/support/Parallel.h"

#include <boost/math/special_functions/erf.hpp>

#include <algorithm>

namespace tickmark {
namespace {

using Learned = std::vector<float>;

/// One indicator in the training rows.
struct Seen
{
    std::vector<float> sorted; ///< The known values, of which there is at least one.
    bool hasBlanks = false;
};

class ColumnStep : public Step
{
public:
    using Step::Step;

    [[nodiscard]] virtual Learned learn(const Seen& seen, const Settings& settings) const = 0;
    virtual void map(const Learned& learned, std::vector<float>& values) const = 0;
    [[nodiscard]] virtual bool hasShape(const Learned& learned) const = 0;

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const final;
    [[nodiscard]] TransformPtr load(ArchiveReader& archive, int inputCount) const final;
};

struct ColumnTransform : Transform
{
    const ColumnStep* step = nullptr;
    std::vector<int> kept; ///< An indicator with no known training value is dropped, not made up.
    std::vector<Learned> learned;

    [[nodiscard]] Frame apply(const Frame& frame) const override
    {
        Frame result = frame.withColumns(kept);
        parallelFor(result.columnCount(), [&](int column) {
            std::vector<float> values = result.column(column);
            step->map(learned[column], values);
            result.columns[column] = share(std::move(values));
        });
        return result;
    }

    [[nodiscard]] int outputCount() const override { return int(kept.size()); }

    void save(ArchiveWriter& archive) const override
    {
        archive << kept;
        for (const Learned& column : learned)
            archive << column;
    }
};

Result<TransformPtr> ColumnStep::fit(TrainingSet& data, FitContext context) const
{
    std::vector<Learned> learned(data.frame.columnCount());
    parallelFor(data.frame.columnCount(), [&](int column) {
        if (context.progress.isCancelled())
            return;
        Seen seen{sortedKnown(data.frame.column(column))};
        seen.hasBlanks = std::ssize(seen.sorted) < data.frame.rowCount();
        if (!seen.sorted.empty())
            learned[column] = learn(seen, context.settings);
    });
    TRY(context.progress.check());
    auto transform = std::make_shared<ColumnTransform>();
    transform->step = this;
    for (int column = 0; column < int(learned.size()); ++column) {
        if (!learned[column].empty()) {
            transform->kept.push_back(column);
            transform->learned.push_back(std::move(learned[column]));
        }
    }
    data.frame = transform->apply(data.frame);
    context.progress.advance();
    return transform;
}

TransformPtr ColumnStep::load(ArchiveReader& archive, int inputCount) const
{
    auto transform = std::make_shared<ColumnTransform>();
    transform->step = this;
    archive >> transform->kept;
    for (size_t column = 0; column < transform->kept.size(); ++column) {
        archive >> transform->learned.emplace_back();
        if (!hasShape(transform->learned.back()) || !allFinite(transform->learned.back()))
            return {};
    }
    return allBelow(transform->kept, inputCount) ? transform : nullptr;
}

class Fill : public ColumnStep
{
public:
    Fill()
        : ColumnStep({.id = "fill",
                      .name = tr("Fill blanks"),
                      .help = tr("Gives each blank a value from the training rows."),
                      .parameters = {{.key = "with",
                                      .label = tr("Fill with"),
                                      .help = tr("A value below all others lets a tree tell blanks from "
                                                 "figures. It suits no other learner."),
                                      .domain = Choice{{{"median", tr("The median")},
                                                        {"below", tr("A value below all others")}}}}},
                      .takesBlanks = true,
                      .fillsBlanks = true})
    {
    }

    [[nodiscard]] Learned learn(const Seen& seen, const Settings& settings) const override
    {
        const std::vector<float>& sorted = seen.sorted;
        // Where training shows no blank, nothing is learned of blanks, and one must not pass for a low value.
        if (settings.choice("with") == "below" && seen.hasBlanks)
            return {std::max(sorted.front() - (sorted.back() - sorted.front()) - 1 - std::abs(sorted.front()),
                             std::numeric_limits<float>::lowest())};
        return {std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2])};
    }

    void map(const Learned& learned, std::vector<float>& values) const override
    {
        std::ranges::replace_if(
            values, [](float value) { return std::isnan(value); }, learned[0]);
    }

    [[nodiscard]] bool hasShape(const Learned& learned) const override { return learned.size() == 1; }
};

class Scale : public ColumnStep
{
public:
    Scale()
        : ColumnStep(
              {.id = "scale",
               .name = tr("Scale"),
               .help = tr("Shifts and stretches each indicator by figures from the training rows."),
               .parameters = {{.key = "to",
                               .label = tr("Scale to"),
                               .help = tr("Z-scores have mean 0 and standard deviation 1."),
                               .domain = Choice{{{"z-score", tr("Z-scores")}, {"min-max", tr("0 to 1")}}}}},
               .takesBlanks = true})
    {
    }

    [[nodiscard]] Learned learn(const Seen& seen, const Settings& settings) const override
    {
        const std::vector<float>& sorted = seen.sorted;
        const Moments moments = momentsOf(sorted);
        const bool isMinMax = settings.choice("to") == "min-max";
        const auto unit = float(isMinMax ? sorted.back() - sorted.front() : moments.deviation());
        return {isMinMax ? sorted.front() : float(moments.mean()), unit > 0 ? unit : 1};
    }

    void map(const Learned& learned, std::vector<float>& values) const override
    {
        constexpr float limit = 1e6; // a wild row to be scored must not overflow a learner
        for (float& value : values)
            value = std::clamp((value - learned[0]) / learned[1], -limit, limit);
    }

    [[nodiscard]] bool hasShape(const Learned& learned) const override
    {
        return learned.size() == 2 && learned[1] > 0;
    }
};

/// Learns knots and then their normal scores; values between knots are interpolated.
class Rank : public ColumnStep
{
public:
    Rank()
        : ColumnStep(
              {.id = "rank",
               .name = tr("Rank onto a normal scale"),
               .help = tr("Replaces each value by the normal score of its rank among the training rows, "
                          "which tames the wild tails of ratios."),
               .takesBlanks = true})
    {
    }

    [[nodiscard]] Learned learn(const Seen& seen, const Settings&) const override
    {
        const std::vector<float>& sorted = seen.sorted;
        constexpr size_t intervals = 255;
        using SinglePrecision = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
        Learned knots;
        Learned scores;
        for (size_t knot = 0; knot <= intervals; ++knot) {
            // Knots crowd towards the tails, where the normal scale is steep.
            const double share = 0.5 - 0.5 * std::cos(std::numbers::pi * double(knot) / intervals);
            const float value = sorted[std::lround(share * double(sorted.size() - 1))];
            if (!knots.empty() && value == knots.back())
                continue;
            const auto [first, last] = std::ranges::equal_range(sorted, value);
            const double midRank =
                double((first - sorted.begin()) + (last - sorted.begin())) / double(sorted.size());
            knots.push_back(value);
            scores.push_back(
                float(std::numbers::sqrt2 * boost::math::erf_inv(midRank - 1, SinglePrecision())));
        }
        knots.insert(knots.end(), scores.begin(), scores.end());
        return knots;
    }

    void map(const Learned& learned, std::vector<float>& values) const override
    {
        const int count = int(learned.size() / 2);
        const std::span knots(learned.data(), count);
        const float* scores = learned.data() + count;
        for (float& value : values) {
            if (std::isnan(value))
                continue;
            const int below = countBelow(knots, value);
            const int low = std::max(below - 1, 0);
            const int high = std::min(below, count - 1);
            const float width = knots[high] - knots[low];
            value =
                scores[low] + (width > 0 ? (value - knots[low]) / width * (scores[high] - scores[low]) : 0);
        }
    }

    [[nodiscard]] bool hasShape(const Learned& learned) const override
    {
        return !learned.empty() && learned.size() % 2 == 0;
    }
};

} // namespace

const Step& fillStep()
{
    static const Fill step;
    return step;
}

const Step& scaleStep()
{
    static const Scale step;
    return step;
}

const Step& rankStep()
{
    static const Rank step;
    return step;
}

} // namespace tickmark
