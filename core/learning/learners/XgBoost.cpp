#include "core/learning/Dense.h"
#include "core/learning/learners/Forest.h"
#include "core/learning/learners/Learners.h"
#include "core/learning/learners/LightGbm.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <bit>
#include <numeric>

#if TICKMARK_HAS_XGBOOST
#include <xgboost/c_api.h>
#endif

namespace tickmark {
namespace {

#if TICKMARK_HAS_XGBOOST

/// One tree of XGBoost's JSON model. We score it ourselves, so a saved model never reaches the library.
Tree readTree(const QJsonValue& json)
{
    const QJsonArray columns = json["split_indices"].toArray();
    const QJsonArray values = json["split_conditions"].toArray();
    const QJsonArray lefts = json["left_children"].toArray();
    const QJsonArray rights = json["right_children"].toArray();
    const QJsonArray blanksLeft = json["default_left"].toArray();
    std::vector<int> numbers{0};
    Tree tree;
    for (size_t node = 0; node < numbers.size(); ++node) {
        const int number = numbers[node];
        const auto value = float(values[number].toDouble());
        if (lefts[number].toInt(-1) < 0) {
            tree.push_back({.value = value});
            continue;
        }
        // XGBoost sends a value to the right when it equals the condition.
        tree.push_back({std::int16_t(columns[number].toInt()), !blanksLeft[number].toVariant().toBool(),
                        int(numbers.size()), std::nextafter(value, std::numeric_limits<float>::lowest())});
        numbers.insert(numbers.end(), {lefts[number].toInt(), rights[number].toInt()});
    }
    return tree;
}

Result<void> checked(int status)
{
    if (status == 0)
        return {};
    return Error{.problem =
                     tr("XGBoost failed: %1").arg(QString::fromUtf8(XGBGetLastError()).section('\n', 0, 0)),
                 .remedy = tr("Check its settings, or choose another method.")};
}

Result<void> configure(void* booster, int leafRows, double baseRate, FitContext& context)
{
    const Settings& settings = context.settings;
    // One thread, since its sums would otherwise depend on their number.
    const std::initializer_list<std::pair<const char*, QByteArray>> parameters{
        {"verbosity", "0"},
        {"nthread", "1"},
        {"objective", "binary:logistic"},
        {"tree_method", "hist"},
        {"grow_policy", "lossguide"},
        {"max_depth", "0"},
        {"seed", QByteArray::number(context.random.below(1'000'000'000))},
        {"base_score", exactNumber(baseRate)},
        {"eta", exactNumber(settings.real("learningRate"))},
        {"max_leaves", QByteArray::number(settings.integer("leaves"))},
        // It counts a leaf's curvature and not its rows.
        {"min_child_weight", exactNumber(leafRows * baseRate * (1 - baseRate))},
        {"alpha", exactNumber(settings.real("l1"))},
        {"lambda", exactNumber(settings.real("l2"))},
        {"colsample_bytree", exactNumber(settings.real("columnShare"))},
        {"subsample", exactNumber(settings.real("rowShare"))},
        {"max_bin", QByteArray::number(settings.integer("bins"))}};
    for (const auto& [name, value] : parameters)
        TRY(checked(XGBoosterSetParam(booster, name, value.constData())));
    return {};
}

using Handle = std::unique_ptr<void, int (*)(void*)>;

/// Hands XGBoost the rows in batches, so that binning them can be cancelled. It reads them several times.
struct RowFeed
{
    const Frame& frame;
    Progress progress;
    void* proxy = nullptr;
    int start = 0;
    std::vector<float> batch;
    Result<void> outcome;

    /// False at the end. Ending early makes the library give up with an error.
    bool next()
    {
        constexpr int batchCells = 200'000;
        std::vector<int> rows(std::min(1 + batchCells / frame.columnCount(), frame.rowCount() - start));
        if (rows.empty() || progress.isCancelled())
            return false;
        std::iota(rows.begin(), rows.end(), start);
        start += int(rows.size());
        batch = rowMajor(frame, rows);
        const QString array =
            QString(R"({"data": [%1, true], "shape": [%2, %3], "typestr": "%4", "version": 3})")
                .arg(quintptr(batch.data()))
                .arg(rows.size())
                .arg(frame.columnCount())
                .arg(std::endian::native == std::endian::little ? "<f4" : ">f4");
        if (outcome)
            outcome = checked(XGProxyDMatrixSetDataDense(proxy, array.toLatin1().constData()));
        return bool(outcome);
    }
};

Result<Handle> binnedRows(const Frame& frame, const FitContext& context)
{
    RowFeed feed{frame, context.progress};
    TRY(checked(XGProxyDMatrixCreate(&feed.proxy)));
    const Handle proxy(feed.proxy, XGDMatrixFree);
    const QByteArray config = R"({"missing": NaN, "nthread": 1, "max_bin": )" +
                              QByteArray::number(context.settings.integer("bins")) + '}';
    void* made = nullptr;
    const int status = XGQuantileDMatrixCreateFromCallback(
        &feed, proxy.get(), nullptr, [](void* self) { static_cast<RowFeed*>(self)->start = 0; },
        [](void* self) { return int(static_cast<RowFeed*>(self)->next()); }, config.constData(), &made);
    Handle matrix(made, XGDMatrixFree);
    TRY(context.progress.check());
    TRY(feed.outcome);
    TRY(checked(status));
    return matrix;
}

Result<std::vector<Tree>> boost(const TrainingSet& data, FitContext& context)
{
    const int rows = data.frame.rowCount();
    TRY_ASSIGN(const Handle matrix, binnedRows(data.frame, context));
    const std::vector<float> labels(data.labels.begin(), data.labels.end());
    TRY(checked(XGDMatrixSetFloatInfo(matrix.get(), "label", labels.data(), rows)));
    void* made = nullptr;
    void* const cached = matrix.get();
    TRY(checked(XGBoosterCreate(&cached, 1, &made)));
    const Handle booster(made, XGBoosterFree);
    const double baseRate = double(std::ranges::count(data.labels, 1)) / rows;
    TRY(configure(booster.get(), leastLeafRows(xgBoostLearner(), context.settings, data), baseRate, context));

    const int rounds = context.settings.integer("treeCount");
    for (int round = 0; round < rounds; ++round) {
        TRY(context.progress.check());
        TRY(checked(XGBoosterUpdateOneIter(booster.get(), round, matrix.get())));
        context.progress.advance(1.0 / rounds);
    }
    bst_ulong size = 0;
    const char* text = nullptr;
    TRY(checked(XGBoosterSaveModelToBuffer(booster.get(), R"({"format": "json"})", &size, &text)));
    const QJsonDocument model = QJsonDocument::fromJson(QByteArray::fromRawData(text, qsizetype(size)));
    std::vector<Tree> trees{{{.value = float(std::log(baseRate / (1 - baseRate)))}}};
    for (const auto& tree : model["learner"]["gradient_booster"]["model"]["trees"].toArray())
        trees.push_back(readTree(tree));
    if (trees.size() == 1)
        return needsScaling(); // infinite numbers are not JSON
    return trees;
}

#else

Result<std::vector<Tree>> boost(const TrainingSet& /*data*/, FitContext& /*context*/)
{
    return Error{.problem = missingLibraryAdvice("XGBoost")};
}

#endif

class XgBoost : public TreeLearner
{
public:
    XgBoost()
        : TreeLearner(
              {.id = "xgboost",
               .name = tr("XGBoost"),
               .help = tr("Gradient-boosted trees from the XGBoost library. Takes blanks as they are."),
               .parameters = boosterParameters(),
               .takesBlanks = true,
               .effort = 90,
               .unavailability = TICKMARK_HAS_XGBOOST ? QString() : missingLibraryAdvice("XGBoost")})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        TRY_ASSIGN(std::vector<Tree> trees, boost(data, context));
        return ensembleOf(std::move(trees), ScoreScale::Margin, context.remarks);
    }
};

} // namespace

const Learner& xgBoostLearner()
{
    static const XgBoost learner;
    return learner;
}

} // namespace tickmark
