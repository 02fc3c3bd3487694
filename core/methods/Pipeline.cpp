#include "core/methods/Pipeline.h"

#include "core/methods/IndustryModels.h"
#include "core/methods/Search.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

Frame singleRow(const QStringList& ids, const std::vector<float>& values)
{
    Frame frame{.ids = ids, .facts = std::make_shared<std::vector<RowContext>>(1)};
    for (const float value : values)
        frame.columns.push_back(share({value}));
    return frame;
}

/// Of the known values, from an even sample where there are many.
float roughMedian(const std::vector<float>& values, std::span<const int> rows)
{
    constexpr size_t sampleSize = 4000;
    std::vector<float> sample;
    for (size_t place = 0; place < rows.size(); place += 1 + rows.size() / sampleSize)
        sample.push_back(values[rows[place]]);
    sample = sortedKnown(sample);
    return sample.empty() ? float(missing) : sample[sample.size() / 2];
}

Frame typicalRow(const TrainingSet& data)
{
    const std::vector<int> negatives = data.rowsOf(0);
    std::vector<float> medians;
    for (const Values& column : data.frame.columns)
        medians.push_back(roughMedian(*column, negatives));
    return singleRow(data.frame.ids, medians);
}

Result<void> checkLearnable(const TrainingSet& data)
{
    constexpr int mostColumns = 20'000;
    if (data.frame.columnCount() == 0)
        return Error{.problem = tr("No indicator is left to learn from."),
                     .remedy = tr("Choose indicators that have values in the training rows.")};
    if (data.frame.columnCount() > mostColumns)
        return Error{.problem = tr("A model takes at most %1 indicators.").arg(formatNumber(mostColumns)),
                     .remedy = tr("Choose fewer.")};
    if (std::ranges::count(data.labels, data.minority()) == 0)
        return Error{.problem = tr("The training rows hold only one class."),
                     .remedy = tr("Label more companies, or remove the steps that leave rows out.")};
    return {};
}

bool givesOutOfBagScores(const Recipe& recipe)
{
    return !recipe.search && recipe.learner.part->hasOutOfBagScores() &&
           std::ranges::none_of(recipe.steps,
                                [](const auto& step) { return step.part->about().readsLabels; });
}

/// The steps and then the learner, once.
Result<Fitted> fitOnce(const Recipe& recipe, TrainingSet data, const FitOptions& options)
{
    Fitted fitted{.remarks = {.watcher = options.watcher}};
    const auto contextOf = [&](const auto& configured) {
        return FitContext{.settings = configured.settings,
                          .random = options.random.stream(fitted.pipeline.transforms.size()),
                          .progress =
                              options.progress.part(configured.part->about().effort / recipe.effort()),
                          .remarks = fitted.remarks,
                          .isAlone = options.isAlone};
    };
    // A search must not be judged on made-up or picked rows, so it repeats the steps from the first that
    // samples.
    Recipe searched{.learner = recipe.learner};
    TrainingSet unsampled;
    for (const Configured<Step>& step : recipe.steps) {
        TRY(options.progress.check());
        if (recipe.search && searched.steps.empty())
            unsampled = data;
        TRY_ASSIGN(TransformPtr transform, step.part->fit(data, contextOf(step)));
        if (!transform || !searched.steps.empty())
            searched.steps.push_back(step);
        fitted.pipeline.transforms.push_back(std::move(transform));
    }
    TRY(checkLearnable(data));
    if (recipe.search) {
        constexpr int searchStream = 1001;
        TRY_ASSIGN(searched.learner.settings,
                   searchSettings(searched, searched.steps.empty() ? data : unsampled,
                                  {.settings = *recipe.search,
                                   .random = options.random.stream(searchStream),
                                   .progress = options.progress.part(searchEffort(recipe) / recipe.effort()),
                                   .remarks = fitted.remarks,
                                   .outOfBag = &fitted.heldOut}));
    }
    FitContext context = contextOf(searched.learner);
    context.outOfBag = options.wantsHeldOut && givesOutOfBagScores(recipe) ? &fitted.heldOut : nullptr;
    TRY_ASSIGN(fitted.pipeline.predictor, recipe.learner.part->fit(data, context));
    fitted.pipeline.typical = typicalRow(data);
    return fitted;
}

} // namespace

Frame Pipeline::prepare(Frame frame) const
{
    for (const TransformPtr& transform : transforms) {
        if (transform)
            frame = transform->apply(frame);
    }
    return frame;
}

std::vector<double> Pipeline::score(const Frame& frame) const
{
    return predictor->score(prepare(frame));
}

void Pipeline::save(ArchiveWriter& archive) const
{
    for (const TransformPtr& transform : transforms) {
        archive << quint8(transform != nullptr);
        if (transform)
            transform->save(archive);
    }
    std::vector<float> values;
    for (const Values& column : typical.columns)
        values.push_back(column->front());
    archive << typical.ids << values;
    predictor->save(archive);
}

std::optional<Pipeline> Pipeline::load(ArchiveReader& archive, const Recipe& recipe, int inputCount)
{
    Pipeline pipeline;
    for (const Configured<Step>& step : recipe.steps) {
        quint8 isPresent = 0;
        archive >> isPresent;
        const TransformPtr transform = isPresent ? step.part->load(archive, inputCount) : nullptr;
        if (isPresent && !transform)
            return std::nullopt;
        inputCount = transform ? transform->outputCount() : inputCount;
        pipeline.transforms.push_back(transform);
    }
    QStringList ids;
    std::vector<float> values;
    archive >> ids >> values;
    if (inputCount == 0 || ids.size() != inputCount || std::ssize(values) != inputCount)
        return std::nullopt;
    pipeline.typical = singleRow(ids, values);
    pipeline.predictor = recipe.byIndustry ? loadIndustryModels(archive, recipe, inputCount)
                                           : recipe.learner.part->load(archive, inputCount);
    return pipeline.predictor && archive.isIntact() ? std::optional(pipeline) : std::nullopt;
}

Result<Fitted> fitPipeline(const Recipe& recipe, const TrainingSet& data, const FitOptions& options)
{
    TRY(recipe.check());
    if (recipe.byIndustry) {
        TRY(checkLearnable(data));
        TRY_ASSIGN(Fitted fitted, fitByIndustry(recipe, data, options));
        fitted.pipeline.typical = typicalRow(data);
        return fitted;
    }
    if (!options.wantsHeldOut || givesOutOfBagScores(recipe) || recipe.search)
        return fitOnce(recipe, data, options);

    constexpr int innerStream = 1000;
    const Random random = options.random.stream(innerStream);
    std::optional<Result<Fitted>> fitted;
    std::optional<Result<std::vector<double>>> heldOut;
    parallelFor(2, [&](int task) {
        if (task == 0)
            fitted = fitOnce(recipe, data, {options.random, options.progress.part(1.0 / 3)});
        else
            heldOut = outOfFoldScores(recipe, data, innerFolds(data, random), random,
                                      options.progress.part(2.0 / 3));
    });
    TRY_ASSIGN(Fitted result, std::move(*fitted));
    TRY_ASSIGN(result.heldOut, std::move(*heldOut));
    return result;
}

Result<std::vector<double>> outOfFoldScores(const Recipe& recipe, const TrainingSet& data,
                                            const std::vector<Fold>& folds, Random random, Progress progress)
{
    std::vector<double> scores(data.labels.size(), missing);
    const auto scoreFold = [&](int index) -> Result<bool> {
        const Fold& fold = folds[index];
        TRY_ASSIGN(const Fitted fitted,
                   fitPipeline(recipe, data.withRows(fold.train),
                               {random.stream(index), progress.part(1.0 / double(folds.size()))}));
        scatter(fitted.pipeline.score(data.frame.withRows(fold.test)), fold.test, scores);
        return true;
    };
    TRY(parallelMap<bool>(int(folds.size()), scoreFold));
    return scores;
}

} // namespace tickmark
