#include "core/learning/learners/LightGbm.h"

#include "core/learning/Dense.h"
#include "core/learning/learners/Forest.h"
#include "core/learning/learners/Learners.h"
#include "core/learning/learners/SpinGuard.h"
#include "core/support/Parallel.h"

#if TICKMARK_HAS_LIGHTGBM
#include <LightGBM/c_api.h>
#endif

#include <mutex>
#include <shared_mutex>

namespace tickmark {
namespace {

/// The numbers on the line that starts with `key`.
std::vector<double> field(const QByteArray& block, const QByteArray& key)
{
    const qsizetype start = block.indexOf('\n' + key + '=') + key.size() + 2;
    std::vector<double> numbers;
    for (const QByteArray& word : block.mid(start, block.indexOf('\n', start) - start).split(' ')) {
        if (!word.isEmpty())
            numbers.push_back(word.toDouble());
    }
    return numbers;
}

/// The float that divides all floats as `threshold` does.
float floatAtOrBelow(double threshold)
{
    constexpr float largest = std::numeric_limits<float>::max();
    const auto nearest = float(std::clamp<double>(threshold, -largest, largest));
    return nearest > threshold && nearest > -largest ? std::nextafter(nearest, -largest) : nearest;
}

Tree readTree(const QByteArray& block)
{
    const auto columns = field(block, "split_feature");
    const auto thresholds = field(block, "threshold");
    const auto decisions = field(block, "decision_type");
    const auto lefts = field(block, "left_child");
    const auto rights = field(block, "right_child");
    const auto leaves = field(block, "leaf_value");
    const auto leafRows = field(block, "leaf_count");
    const auto splitRows = field(block, "internal_count");
    const auto rowsOf = [&](int child) { return child < 0 ? leafRows[~child] : splitRows[child]; };

    // LightGBM numbers splits from 0, and leaves as the complements of 0, 1 and so on.
    std::vector<int> numbers{columns.empty() ? ~0 : 0};
    Tree tree;
    for (size_t node = 0; node < numbers.size(); ++node) {
        const int number = numbers[node];
        if (number < 0) {
            tree.push_back({.value = float(leaves[~number])});
            continue;
        }
        const int left = int(lefts[number]);
        const int right = int(rights[number]);
        const bool sawBlanks = (int(decisions[number]) >> 2 & 3) == 2;
        const bool blankGoesLeft =
            sawBlanks ? (int(decisions[number]) & 2) != 0 : rowsOf(left) >= rowsOf(right);
        tree.push_back({std::int16_t(columns[number]), !blankGoesLeft, int(numbers.size()),
                        floatAtOrBelow(thresholds[number])});
        numbers.insert(numbers.end(), {left, right});
    }
    return tree;
}

#if TICKMARK_HAS_LIGHTGBM

using Handle = std::unique_ptr<void, int (*)(void*)>;

/// LightGBM keeps one thread count for the whole process, and sizes its buffers by it. So a fit with several
/// threads must hold this alone, while fits with one thread share it.
std::shared_timed_mutex threadSetting;

QByteArray parameterText(const TrainingSet& data, FitContext& context, int threads)
{
    QByteArray text = "objective=binary metric=none verbosity=-1 deterministic=true force_row_wise=true "
                      "feature_pre_filter=false bagging_freq=1";
    const auto add = [&](const char* name, double value) {
        text += QByteArray(" ") + name + '=' + exactNumber(value);
    };
    const Settings& settings = context.settings;
    add("num_threads", threads);
    add("seed", context.random.below(1'000'000'000));
    add("learning_rate", settings.real("learningRate"));
    add("num_leaves", settings.integer("leaves"));
    add("min_data_in_leaf", leastLeafRows(lightGbmLearner(), settings, data));
    add("lambda_l1", settings.real("l1"));
    add("lambda_l2", settings.real("l2"));
    add("feature_fraction", settings.real("columnShare"));
    add("bagging_fraction", settings.real("rowShare"));
    add("max_bin", settings.integer("bins"));
    if (settings.isOn("randomCuts"))
        text += " extra_trees=true";
    return text;
}

Result<void> checked(int status)
{
    if (status == 0)
        return {};
    return Error{.problem = tr("LightGBM failed: %1").arg(QString::fromUtf8(LGBM_GetLastError()).trimmed()),
                 .remedy = tr("Check its settings, or choose another method.")};
}

/// The rows that bins are found from. LightGBM would read a blank as zero where it has seen none.
std::vector<int> binningSample(const Frame& frame, Random random)
{
    std::vector<int> rows = firstIndexes(frame.rowCount());
    const int most = std::max(5000, 1'200'000 / frame.columnCount());
    if (frame.rowCount() <= most)
        return rows;
    random.shuffle(rows);
    rows.resize(most);
    for (const Values& column : frame.columns) {
        if (const auto blank = std::ranges::find_if(*column, isMissing); blank != column->end())
            rows.push_back(int(blank - column->begin()));
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

/// A call cannot be cancelled, so a large table goes in as a sample and then in blocks.
Result<Handle> datasetOf(const Frame& frame, const QByteArray& parameters, FitContext& context)
{
    const std::vector<int> sample = binningSample(frame, context.random.stream(1));
    const int width = frame.columnCount();
    void* made = nullptr;
    TRY(context.progress.check());
    TRY(checked(LGBM_DatasetCreateFromMat(rowMajor(frame, sample).data(), C_API_DTYPE_FLOAT32,
                                          int(sample.size()), width, 1, parameters.constData(), nullptr,
                                          &made)));
    Handle sampled(made, LGBM_DatasetFree);
    if (std::ssize(sample) == frame.rowCount())
        return sampled;
    TRY(checked(LGBM_DatasetCreateByReference(sampled.get(), frame.rowCount(), &made)));
    Handle whole(made, LGBM_DatasetFree);
    const std::vector<int> rows = firstIndexes(frame.rowCount());
    constexpr int blockRows = 4096;
    for (int start = 0; start < frame.rowCount(); start += blockRows) {
        TRY(context.progress.check());
        const int count = std::min(blockRows, frame.rowCount() - start);
        TRY(checked(LGBM_DatasetPushRows(whole.get(),
                                         rowMajor(frame, std::span(rows).subspan(start, count)).data(),
                                         C_API_DTYPE_FLOAT32, count, width, start)));
    }
    return whole;
}

Result<std::vector<Tree>> boost(const TrainingSet& data, FitContext& context)
{
    std::unique_lock alone(threadSetting, std::defer_lock);
    std::shared_lock shared(threadSetting, std::defer_lock);
    if (!context.isAlone || !alone.try_lock()) {
        while (!shared.try_lock_for(std::chrono::milliseconds(50)))
            TRY(context.progress.check());
    }
    const int threads = alone ? threadCount() : 1;

    const QByteArray parameters = parameterText(data, context, threads);
    TRY_ASSIGN(const Handle dataset, datasetOf(data.frame, parameters, context));
    const int rows = data.frame.rowCount();
    void* made = nullptr;
    const std::vector<float> labels(data.labels.begin(), data.labels.end());
    TRY(checked(LGBM_DatasetSetField(dataset.get(), "label", labels.data(), rows, C_API_DTYPE_FLOAT32)));
    TRY(context.progress.check());
    TRY(checked(LGBM_BoosterCreate(dataset.get(), parameters.constData(), &made)));
    const Handle booster(made, LGBM_BoosterFree);

    const int rounds = context.settings.integer("treeCount");
    SpinGuard spinGuard(threads);
    for (int round = 0; round < rounds; ++round) {
        TRY(context.progress.check());
        int foundNoSplit = 0; // the next round draws other rows and columns, so it goes on
        TRY(checked(LGBM_BoosterUpdateOneIter(booster.get(), &foundNoSplit)));
        context.progress.advance(1.0 / rounds);
        spinGuard.check();
    }
    QByteArray text;
    for (int64_t needed = int64_t(rounds) * context.settings.integer("leaves") * 160; needed > text.size();) {
        text.resize(needed);
        TRY(checked(LGBM_BoosterSaveModelToString(booster.get(), 0, -1, C_API_FEATURE_IMPORTANCE_SPLIT,
                                                  text.size(), &needed, text.data())));
        text.truncate(std::min<qsizetype>(needed, text.size()));
    }
    return readLightGbmTrees(text);
}

#else

Result<std::vector<Tree>> boost(const TrainingSet& /*data*/, FitContext& /*context*/)
{
    return Error{.problem = missingLibraryAdvice("LightGBM")};
}

#endif

std::vector<ParameterSpec> lightGbmParameters()
{
    std::vector<ParameterSpec> parameters = boosterParameters();
    parameters.push_back(randomCutsParameter());
    return parameters;
}

class LightGbm : public TreeLearner
{
public:
    LightGbm()
        : TreeLearner(
              {.id = "lightgbm",
               .name = tr("LightGBM"),
               .help =
                   tr("Gradient-boosted trees, each correcting those before it. Takes blanks as they are."),
               .parameters = lightGbmParameters(),
               .takesBlanks = true,
               .effort = 60,
               .unavailability = TICKMARK_HAS_LIGHTGBM ? QString() : missingLibraryAdvice("LightGBM")})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        TRY_ASSIGN(std::vector<Tree> trees, boost(data, context));
        return ensembleOf(std::move(trees), ScoreScale::Margin, context.remarks);
    }
};

} // namespace

std::vector<ParameterSpec> boosterParameters()
{
    return {treeCountParameter(400),
            {"learningRate", tr("Learning rate"), tr("How much of each tree's correction is taken."),
             RealRange{0.0001, 1, 0.02}, SearchRange{0.02, 0.2, true}},
            {"leaves", tr("Leaves in a tree"), tr("More leaves catch finer interactions, and more noise."),
             IntegerRange{2, 1024, 15}, SearchRange{8, 64}},
            leafRowsParameter(50),
            {"columnShare", tr("Share of indicators a tree"),
             tr("Each tree sees a random share of the indicators."), RealRange{0.05, 1, 0.5},
             SearchRange{0.4, 1}},
            {"rowShare", tr("Share of rows a tree"), tr("Each tree sees a random share of the rows."),
             RealRange{0.05, 1, 0.8}},
            {"l1", tr("L1 penalty"), tr("Pulls small leaf values to zero."), RealRange{0, 10'000, 0},
             SearchRange{0.001, 10, true}},
            {"l2", tr("L2 penalty"), tr("Shrinks the values of leaves that hold little evidence."),
             RealRange{0, 10'000, 10}, SearchRange{0.001, 10, true}},
            {"bins", tr("Bins of an indicator"), tr("Fewer bins are faster, and seldom score worse."),
             IntegerRange{2, 255, 255}}};
}

std::vector<Tree> readLightGbmTrees(const QByteArray& text)
{
    std::vector<Tree> trees;
    for (qsizetype start = text.indexOf("\nTree="); start >= 0;) {
        const qsizetype end = text.indexOf("\nTree=", start + 1);
        trees.push_back(readTree(text.mid(start, end < 0 ? -1 : end - start)));
        start = end;
    }
    return trees;
}

const Learner& lightGbmLearner()
{
    static const LightGbm learner;
    return learner;
}

} // namespace tickmark
