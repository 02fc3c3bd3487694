#include "core/evaluation/Runner.h"

#include "core/metrics/Intervals.h"
#include "core/support/Parallel.h"

#include <QElapsedTimer>

#include <algorithm>
#include <bit>

namespace tickmark {
namespace {

struct FoldResult
{
    Fitted fitted;
    std::vector<double> scores;
};

Result<Fitted> fitFold(const Experiment& experiment, const Fold& fold, FitOptions options)
{
    options.random = Random(experiment.request.protocol.seed).stream(1).stream(fold.id);
    const TrainingSet data = experiment.trainingSet(fold, options.progress);
    TRY(options.progress.check());
    return fitPipeline(experiment.request.method.recipe, data, options);
}

Result<std::vector<FoldResult>> testFolds(const Experiment& experiment, bool wantsHeldOut, Progress progress)
{
    const int count = int(experiment.folds.size());
    return parallelMap<FoldResult>(count, [&](int index) -> Result<FoldResult> {
        const Fold& fold = experiment.folds[index];
        TRY(progress.check());
        Result<Fitted> fitted =
            fitFold(experiment, fold, {Random(0), progress.part(1.0 / count), count == 1, wantsHeldOut});
        if (!fitted)
            return fitted.error().within(experiment.request.method.name);
        std::vector<double> scores = fitted->pipeline.score(experiment.tested.frame.withRows(fold.test));
        if (!std::ranges::all_of(scores, [](double score) { return std::isfinite(score); }))
            return needsScaling();
        return FoldResult{std::move(*fitted), std::move(scores)};
    });
}

Predictions predictionsOf(const Experiment& experiment, const std::vector<FoldResult>& results)
{
    const Panel& panel = experiment.tested.analysis.panel();
    const Column* industry = panel.first(ColumnKind::Industry);
    Predictions all{.companyNames = panel.companies(),
                    .industryNames = industry ? industry->levels : QStringList()};
    const size_t roundSize = results.size() / experiment.request.protocol.split.rounds;
    for (size_t start = 0; start < results.size(); start += roundSize) {
        // A round tests each row at most once, so its rows can keep the panel's order.
        std::vector<std::pair<int, double>> tests(panel.rowCount(), {-1, missing});
        for (size_t index = start; index < start + roundSize; ++index) {
            const Fold& fold = experiment.folds[index];
            for (size_t place = 0; place < fold.test.size(); ++place)
                tests[fold.test[place]] = {fold.id, results[index].scores[place]};
        }
        for (int row = 0; row < panel.rowCount(); ++row) {
            if (tests[row].first < 0)
                continue;
            const RowContext& context = experiment.tested.frame.row(row);
            all.companies.push_back(context.company);
            all.years.push_back(context.year);
            all.industries.push_back(context.industry);
            all.folds.push_back(tests[row].first);
            all.labels.push_back(experiment.tested.labels[row]);
            all.scores.push_back(tests[row].second);
        }
        all.firstRound = start == 0 ? all.size() : all.firstRound;
    }
    return all;
}

/// Sales growth, and each published score that half of the tested rows have.
std::vector<Baseline> baselinesOf(const AnalysisData& analysis, const Predictions& predictions,
                                  Progress progress)
{
    QStringList ids{"revenue_growth"};
    for (const Score& score : analysis.catalogue->scores())
        ids << score.id;
    const auto columns = computeIndicators(analysis.panel(), *analysis.catalogue, ids, nullptr, progress);
    std::vector<int> rows(predictions.size());
    for (int row = 0; row < predictions.size(); ++row)
        rows[row] = analysis.panel().findRow(predictions.companies[row], predictions.years[row]);

    std::vector<Baseline> baselines;
    for (int index = 0; index < ids.size() && !progress.isCancelled(); ++index) {
        const Indicator& indicator = analysis.catalogue->at(ids[index]);
        Baseline baseline{index == 0 ? tr("Sales growth alone") : indicator.name};
        for (const double value : gather(columns[index], rows))
            baseline.scores.push_back(float(index > 0 && indicator.concern == Concern::Low ? -value : value));
        if (2 * std::ranges::count_if(baseline.scores, isMissing) <= predictions.size())
            baselines.push_back(std::move(baseline));
    }
    return baselines;
}

QString hashOf(const Experiment& experiment)
{
    quint64 hash = 0;
    const auto add = [&](quint64 bits) { hash = (std::rotl(hash, 23) + bits) * 0x9e3779b97f4a7c15; };
    for (const Values& column : experiment.tested.frame.columns) {
        for (const float value : *column)
            add(std::isnan(value) ? 1 : std::bit_cast<quint32>(value));
    }
    for (const ClassLabel label : experiment.tested.labels)
        add(label + 1);
    return QString::number(hash, 16).rightJustified(16, '0');
}

Model modelOf(const Experiment& experiment, const Fold& fold, Pipeline pipeline)
{
    const LabelledRows& data = experiment.trained;
    Model model{.method = experiment.request.method,
                .card = {.target = experiment.tested.target->id,
                         .positive = experiment.tested.target->levels.value(1, "1"),
                         .rows = int(fold.train.size()),
                         .positives = int(std::ranges::count(gather(data.labels, fold.train), 1)),
                         .isSimulated = data.analysis.data->isSimulated()},
                .inputs = describeInputs(experiment.tested.analysis, data.frame.ids),
                .pipeline = std::move(pipeline)};
    const std::vector<int> sample = thinned(fold.train, 3999);
    for (int column = 0; ModelInput & input : model.inputs) {
        const std::vector<float> known = sortedKnown(gather(data.frame.column(column++), sample));
        input.knownShare = float(known.size()) / float(sample.size());
        if (!known.empty()) {
            input.low = known[known.size() / 200];
            input.high = known[known.size() - 1 - known.size() / 200];
        }
    }
    return model;
}

/// The highest risk that a model gives to a sample of its own positive training rows.
double highestTrainingRisk(const Experiment& experiment, const Fold& fold, const Model& model)
{
    constexpr size_t mostRows = 200;
    std::vector<int> positives = fold.train;
    std::erase_if(positives, [&](int row) { return experiment.trained.labels[row] != 1; });
    return std::ranges::max(model.risks(
        experiment.trainingSet({.train = thinned(positives, mostRows), .test = fold.test}, {}).frame));
}

Run describeRun(const Experiment& experiment)
{
    const Protocol& protocol = experiment.request.protocol;
    Run run{.name = protocol.shufflesLabels ? tr("%1, labels shuffled").arg(experiment.request.method.name)
                                            : experiment.request.method.name,
            .madeAt = QDateTime::currentDateTime(),
            .version = TICKMARK_VERSION,
            .request = experiment.request,
            .positiveName = experiment.tested.target->levels.value(1, "1"),
            .isSimulated = experiment.tested.analysis.data->isSimulated() ||
                           experiment.trained.analysis.data->isSimulated(),
            .dataHash = hashOf(experiment),
            .funnel = experiment.funnel,
            .warnings = cautionsAbout(experiment) + experiment.warnings};
    if (protocol.shufflesLabels)
        run.warnings.prepend(
            tr("The labels were shuffled as a check. An honest method scores an AUC near 0.5."));
    for (const ModelInput& input : describeInputs(experiment.tested.analysis, experiment.request.indicators))
        run.indicatorNames << input.name;
    return run;
}

} // namespace

Result<Predictions> rawPredictions(const Experiment& experiment, Progress progress)
{
    TRY_ASSIGN(const std::vector<FoldResult> results, testFolds(experiment, false, progress));
    return predictionsOf(experiment, results);
}

Result<TestedRun> testMethod(const Experiment& experiment, Progress progress)
{
    QElapsedTimer clock;
    clock.start();
    TRY_ASSIGN(std::vector<FoldResult> results, testFolds(experiment, true, progress.part(0.97)));
    TestedRun tested{.run = describeRun(experiment)};
    Run& run = tested.run;
    const ScoreScale scale = results.front().fitted.pipeline.predictor->scale();
    const Predictions raw = predictionsOf(experiment, results);
    tested.pooled = Calibration::fit(scale, raw.scores, raw.labels);

    std::vector<Model> models(results.size());
    parallelFor(int(results.size()), [&](int index) {
        auto& [fitted, scores] = results[index];
        const Fold& fold = experiment.folds[index];
        Model& model = models[index] = modelOf(experiment, fold, fitted.pipeline);
        const std::vector<ClassLabel> labels = gather(experiment.trained.labels, fold.train);
        model.calibration = Calibration::fit(scale, fitted.heldOut, labels);
        scores = model.calibration.probabilities(std::move(scores));
        fitted.heldOut = model.calibration.probabilities(std::move(fitted.heldOut));
        // The held-out scores come from other fits. Where a model gives only a few different risks, as with
        // grades, their best threshold can lie just above its highest, and would flag nobody.
        model.threshold = std::min(Ranking(fitted.heldOut, labels).bestF1Threshold(),
                                   highestTrainingRisk(experiment, fold, model));
    });
    std::vector<double> thresholds;
    for (size_t index = 0; index < results.size(); ++index) {
        const double threshold = thresholds.emplace_back(models[index].threshold);
        if (isMissing(threshold))
            return Error{experiment.request.method.name,
                         tr("No positive training row has an out-of-bag score."), tr("Grow more trees.")};
        if (results.size() > 1)
            run.bestThreshold.byFold[experiment.folds[index].id] = threshold;
        run.warnings << results[index].fitted.remarks.warnings;
        tested.foldModels.push_back(std::make_shared<Model>(std::move(models[index])));
    }
    run.warnings.removeDuplicates();
    // The final model is tested on nothing, so it may take the middle one of the folds' thresholds.
    std::ranges::sort(thresholds);
    run.bestThreshold.risk = thresholds[thresholds.size() / 2];
    run.threshold = run.bestThreshold;
    run.exhibits = std::move(results.front().fitted.remarks.exhibits);
    run.predictions = std::make_shared<Predictions>(predictionsOf(experiment, results));
    run.signature = run.predictions->signature();
    run.baselines = std::make_shared<std::vector<Baseline>>(
        baselinesOf(experiment.tested.analysis, *run.predictions, progress.part(0.03)));
    run.seconds = double(clock.elapsed()) / 1000;
    TRY(progress.check());
    return tested;
}

Result<RunFinish> finishRun(const Experiment& experiment, const TestedRun& tested, Progress progress)
{
    RunFinish finish;
    TRY_ASSIGN(finish.importance, measureImportance(experiment, tested.foldModels, progress.part(0.4)));

    Model model = *tested.foldModels.front();
    if (!experiment.isHoldOut()) {
        const Fold fold = experiment.finalFold();
        TRY_ASSIGN(Fitted fitted, fitFold(experiment, fold, {Random(0), progress.part(0.6), true}));
        model = modelOf(experiment, fold, std::move(fitted.pipeline));
        // No test is left for this model to spoil, so the folds' held-out scores may calibrate it.
        model.calibration = tested.pooled;
        model.threshold = tested.run.threshold.risk;
    }
    const Predictions& predictions = *tested.run.predictions;
    const Skill skill = meanSkill(predictions.scores, predictions.labels, predictions.folds);
    // The card travels with the model, so its numbers follow no locale.
    model.card.record = tr("Its method scored an AUC of %1 and an average precision of %2 (%3).")
                            .arg(QString::number(skill.auc.value, 'f', 3),
                                 QString::number(skill.averagePrecision.value, 'f', 3),
                                 experiment.request.protocol.split.description());
    if (experiment.request.protocol.shufflesLabels)
        model.card.record += ' ' + tr("The labels were shuffled, so its scores mean nothing.");
    finish.model = std::make_shared<Model>(std::move(model));
    return finish;
}

} // namespace tickmark
