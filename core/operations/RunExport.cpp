#include "core/operations/RunExport.h"

#include "core/evaluation/Leaderboard.h"
#include "core/project/RunStore.h"

#include <QJsonArray>

namespace tickmark {

QByteArray predictionsCsv(const Predictions& predictions)
{
    CsvWriter csv({"company", "fiscal_year", "fold", "label", "score"});
    for (int row = 0; row < predictions.size(); ++row) {
        const ClassLabel label = predictions.labels[row];
        csv << predictions.companyOf(row) << yearField(predictions.years[row]) << predictions.folds[row]
            << (label == unknownLabel ? missing : label) << predictions.scores[row];
        csv.endRow();
    }
    return csv.take();
}

QJsonObject skillJson(const Predictions& predictions)
{
    const Skill skill = meanSkill(predictions.scores, predictions.labels, predictions.folds);
    return {{"auc", skill.auc.value}, {"average_precision", skill.averagePrecision.value}};
}

QJsonObject runJson(const Run& run)
{
    const Predictions& predictions = *run.predictions;
    const Leaderboard board = rankRuns({std::make_shared<Run>(run)});
    const Standing& standing = board.front();
    const Confusion confusion = predictions.confusionAt(run.threshold);
    const Ranking::Top top = topOfFolds(predictions, 0.01);
    const auto interval = [](const Estimate& estimate) { return QJsonArray{estimate.low, estimate.high}; };

    QJsonArray importance;
    for (const Importance& each : run.importance)
        importance << QJsonObject{{"indicator", each.id},
                                  {"value", each.fall},
                                  {"spread", each.spread},
                                  {"kept_share", each.keptShare}};
    QJsonArray baselines;
    for (const Standing& each : std::span(board).subspan(1))
        baselines << QJsonObject{{"name", each.name},
                                 {"auc", each.skill.auc.value},
                                 {"average_precision", each.skill.averagePrecision.value}};
    QJsonArray funnel;
    for (const FunnelStage& stage : run.funnel)
        funnel << QJsonObject{{"stage", stage.name}, {"rows", stage.rows}, {"positives", stage.positives}};

    return {{"run", run.id},
            {"method", run.request.method.id},
            {"target", run.request.protocol.target},
            {"positive", run.positiveName},
            {"simulated", run.isSimulated},
            {"auc", standing.skill.auc.value},
            {"auc_interval", interval(standing.skill.auc)},
            {"average_precision", standing.skill.averagePrecision.value},
            {"average_precision_interval", interval(standing.skill.averagePrecision)},
            {"threshold", run.threshold.risk},
            {"fold_thresholds", foldThresholdsJson(run.threshold)},
            {"tp", confusion.caught},
            {"fp", confusion.falseAlarms},
            {"fn", confusion.missed},
            {"tn", confusion.cleared},
            {"accuracy", confusion.accuracy()},
            {"precision", confusion.precision()},
            {"recall", confusion.recall()},
            {"f1", confusion.f1()},
            {"mcc", confusion.mcc()},
            {"brier", standing.brier},
            {"top_1_percent", QJsonObject{{"caught", top.caught},
                                          {"precision", top.precision},
                                          {"recall", top.recall},
                                          {"ndcg", top.ndcg}}},
            {"baselines", baselines},
            {"funnel", funnel},
            {"importance", importance},
            {"warnings", QJsonArray::fromStringList(run.warnings)}};
}

Result<void> exportMatrix(const Experiment& experiment, CsvWriter& csv,
                          const std::function<void(CsvWriter&)>& endRow)
{
    const Split& split = experiment.request.protocol.split;
    if (split.kind == Split::Kind::Rolling || split.rounds > 1)
        return Error{.problem = tr("One fold column cannot describe the split \"%1\".").arg(split.code()),
                     .remedy = tr("Use companies, after:YEAR or column.")};
    const LabelledRows& rows = experiment.tested;
    std::vector<double> folds(rows.labels.size(), missing);
    for (const Fold& fold : experiment.folds) {
        for (const int row : experiment.isHoldOut() ? std::span<const int>() : fold.train)
            folds[row] = -1;
    }
    for (const Fold& fold : experiment.folds) {
        for (const int row : fold.test)
            folds[row] = fold.id;
    }
    for (int row = 0; row < rows.frame.rowCount(); ++row) {
        if (rows.labels[row] == unknownLabel || isMissing(folds[row]))
            continue;
        csv << rows.labels[row] << folds[row];
        for (const Values& column : rows.frame.columns)
            csv << (*column)[row];
        endRow(csv);
    }
    return {};
}

} // namespace tickmark
