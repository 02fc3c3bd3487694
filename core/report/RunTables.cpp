#include "core/report/RunTables.h"

#include <QLocale>

#include <algorithm>

namespace tickmark {
namespace {

QString intervalText(const Estimate& estimate)
{
    if (isMissing(estimate.low))
        return formatNumber(missing);
    return tr("%1 to %2").arg(formatNumber(estimate.low, 3), formatNumber(estimate.high, 3));
}

QString standingText(const Standing& standing)
{
    if (isMissing(standing.gapToLeader.value))
        return tr("Leads the methods");
    if (standing.tiesLeader())
        return tr("Cannot be told apart");
    const Estimate& gap = standing.gapToLeader;
    return (gap.value < 0 ? tr("Behind by %1") : tr("Ahead by %1")).arg(formatNumber(std::abs(gap.value), 3));
}

template <typename Part>
void addSettings(Table& table, const Configured<Part>& configured)
{
    const Description& about = configured.part->about();
    table.rows.push_back({{.text = about.name, .isStrong = true}, {}, {about.help, Tone::Muted}});
    for (const ParameterSpec& spec : about.parameters)
        table.rows.push_back({{spec.label}, {configured.settings.describe(spec)}, {spec.help, Tone::Muted}});
}

} // namespace

Table leaderboardTable(const Comparison& comparison)
{
    Table table{.header = {tr("Method"), tr("AUC"), tr("95% interval"), tr("Average precision"),
                           tr("95% interval"), tr("Brier"), tr("Against the leader")}};
    for (const Standing& standing : *comparison.board) {
        const bool isRun = comparison.runOf(standing) != nullptr;
        QString name = comparison.nameOf(standing);
        if (standing.coverage < 0.995)
            name = tr("%1 (known for %2)").arg(name, formatPercent(standing.coverage, 0));
        std::vector<Cell> cells{{name},
                                {formatNumber(standing.skill.auc.value, 3)},
                                {intervalText(standing.skill.auc)},
                                {formatNumber(standing.skill.averagePrecision.value, 3)},
                                {intervalText(standing.skill.averagePrecision)},
                                {formatNumber(standing.brier, 4)},
                                {standingText(standing)}};
        for (Cell& cell : cells) {
            cell.tone = isRun ? Tone::Plain : Tone::Muted;
            cell.isStrong = isRun && standing.runId == comparison.run->id;
        }
        table.rows.push_back(std::move(cells));
    }
    return table;
}

QString leaderboardFinding(const Comparison& comparison)
{
    const Leaderboard& board = *comparison.board;
    const Standing& leader = board.front();
    const Standing& baseline = board[comparison.runs.size()];
    QStringList sentences{
        (comparison.runs.size() > 1 ? tr("%1 leads, with an AUC of %2.") : tr("%1 has an AUC of %2."))
            .arg(comparison.nameOf(leader), formatNumber(leader.skill.auc.value, 3))};
    QStringList ties;
    for (const Standing& standing : std::span(board).first(comparison.runs.size())) {
        if (standing.tiesLeader())
            ties << comparison.nameOf(standing);
    }
    if (!ties.isEmpty())
        sentences << tr("The data cannot tell it apart from %1.")
                         .arg(QLocale(QLocale::English).createSeparatedList(ties));
    if (leader.skill.auc.spans(0.5))
        sentences << tr("Its interval includes 0.5, so it may be no better than chance.");
    else if (baseline.pooled.cuts().size() > 1)
        sentences << (baseline.tiesLeader() || baseline.gapToLeader.value > 0
                          ? tr("It is not shown to beat the best baseline, %1 (%2).")
                          : tr("It beats the best baseline, %1 (%2)."))
                         .arg(baseline.name, formatNumber(baseline.skill.auc.value, 3));
    return sentences.join(' ');
}

QString verdictName(Verdict verdict)
{
    return QStringList{tr("Caught"), tr("Missed"), tr("False alarm"), tr("Cleared")}[int(verdict)];
}

Table confusionTable(const Confusion& confusion, const QString& positiveName)
{
    const auto cell = [](Verdict verdict, int count, Tone tone) {
        return Cell{tr("%1: %2").arg(verdictName(verdict), formatNumber(count)), tone, true};
    };
    return {.header = {tr("In truth"), tr("Flagged"), tr("Not flagged"), tr("All")},
            .rows = {{{tr("Positive (%1)").arg(positiveName)},
                      cell(Verdict::Caught, confusion.caught, Tone::Good),
                      cell(Verdict::Missed, confusion.missed, Tone::Concern),
                      {formatNumber(confusion.positives())}},
                     {{tr("Negative")},
                      cell(Verdict::FalseAlarm, confusion.falseAlarms, Tone::Caution),
                      cell(Verdict::Cleared, confusion.cleared, Tone::Plain),
                      {formatNumber(confusion.negatives())}}}};
}

Table measuresTable(const Confusion& confusion)
{
    return {.rows = {{{tr("Precision")}, {formatPercent(confusion.precision())}},
                     {{tr("Recall")}, {formatPercent(confusion.recall())}},
                     {{tr("F1")}, {formatNumber(confusion.f1(), 3)}},
                     {{tr("MCC")}, {formatNumber(confusion.mcc(), 3)}},
                     {{tr("Accuracy")}, {formatPercent(confusion.accuracy())}},
                     {{tr("Accuracy if none is flagged")},
                      {formatPercent(double(confusion.negatives()) / confusion.total())}}}};
}

Table topShareTable(const Predictions& predictions)
{
    Table table{
        .header = {tr("Riskiest of each fold"), tr("Caught"), tr("Precision"), tr("Recall"), tr("NDCG")}};
    for (const double share : {0.01, 0.02, 0.05, 0.1, 0.2}) {
        const Ranking::Top top = topOfFolds(predictions, share);
        table.rows.push_back({{formatPercent(share, 0)},
                              {formatNumber(top.caught)},
                              {formatPercent(top.precision)},
                              {formatPercent(top.recall)},
                              {formatNumber(top.ndcg, 3)}});
    }
    return table;
}

Table groupTable(const Predictions& predictions, Grouping grouping, const Threshold& threshold)
{
    const std::vector<int>& facts = grouping == Grouping::Year ? predictions.years : predictions.industries;
    const std::vector<int>& groups = grouping == Grouping::Fold ? predictions.folds : facts;
    Table table{.header = {QStringList{tr("Fold"), tr("Year"), tr("Industry")}[int(grouping)], tr("Rows"),
                           tr("Positives"), tr("AUC"), tr("Average precision"), tr("Caught"),
                           tr("False alarms")}};
    const size_t count = grouping == Grouping::Fold ? groups.size() : predictions.firstRound;
    for (const std::vector<int>& rows :
         labelledRowsBy(std::span(groups).first(count), std::span(predictions.labels).first(count))) {
        const Ranking ranking(gather(predictions.scores, rows), gather(predictions.labels, rows));
        Confusion confusion;
        for (const int row : rows)
            confusion.add(predictions.verdictOn(row, threshold));
        const int group = groups[rows.front()];
        table.rows.push_back(
            {{grouping == Grouping::Industry ? predictions.industryNames.value(group, tr("Unknown"))
                                             : QString::number(group)},
             {formatNumber(confusion.total())},
             {formatNumber(confusion.positives())},
             {formatNumber(ranking.auc(), 3)},
             {formatNumber(ranking.averagePrecision(), 3)},
             {formatNumber(confusion.caught)},
             {formatNumber(confusion.falseAlarms)}});
    }
    if (table.rows.size() < 2)
        table.rows.clear();
    return table;
}

Table importanceTable(const Run& run, int mostRows)
{
    Table table{.header = {tr("Indicator"), tr("Fall in AUC"), tr("Spread"), tr("Folds that kept it")}};
    for (const Importance& each :
         std::span(run.importance).first(std::min<size_t>(mostRows, run.importance.size())))
        table.rows.push_back({{run.nameOf(each.id)},
                              {formatNumber(each.fall, 4)},
                              {formatNumber(each.spread, 4)},
                              {formatPercent(each.keptShare, 0)}});
    return table;
}

Table correlationTable(const QStringList& names, const std::vector<std::vector<double>>& matrix)
{
    Table table{.header = {tr("Indicator")}};
    for (int row = 0; row < names.size(); ++row) {
        table.header << QString::number(row + 1);
        std::vector<Cell>& cells =
            table.rows.emplace_back(1, Cell{tr("%1. %2").arg(QString::number(row + 1), names[row])});
        for (const double value : matrix[row])
            cells.push_back({.text = formatNumber(value, 2),
                             .tone = value < 0 ? Tone::Caution : Tone::Accent,
                             .tint = isMissing(value) ? 0 : 0.5 * std::abs(value)});
    }
    return table;
}

Table funnelTable(const Run& run)
{
    Table table{.header = {tr("Company-years"), tr("Rows"), tr("Left out"), tr("Positives")}};
    for (int before = run.funnel.empty() ? 0 : run.funnel.front().rows;
         const FunnelStage& stage : run.funnel) {
        table.rows.push_back({{stage.name},
                              {formatNumber(stage.rows)},
                              {formatNumber(before - stage.rows)},
                              {formatNumber(stage.positives)}});
        before = stage.rows;
    }
    return table;
}

QString describeProtocol(const Protocol& protocol)
{
    const QString words =
        tr("%1; %2; seed %3")
            .arg(protocol.target, protocol.split.description(), QString::number(protocol.seed));
    return protocol.shufflesLabels ? tr("%1; labels shuffled").arg(words) : words;
}

Table protocolTable(const Run& run)
{
    const Protocol& protocol = run.request.protocol;
    return {
        .rows = {{{tr("Label")}, {tr("%1, where positive is \"%2\"").arg(protocol.target, run.positiveName)}},
                 {{tr("Validation")},
                  {tr("%1 (%2)").arg(protocol.split.description(), protocol.split.code())}},
                 {{tr("Seed")},
                  {(protocol.shufflesLabels ? tr("%1, with the labels shuffled") : "%1").arg(protocol.seed)}},
                 {{tr("Method")}, {tr("%1 (%2)").arg(run.request.method.name, run.request.method.id)}},
                 {{tr("Run")},
                  {tr("Number %1, made %2 by Tickmark %3")
                       .arg(QString::number(run.id), run.madeAt.toString("yyyy-MM-dd HH:mm"), run.version)}},
                 {{tr("Fingerprint of the data")}, {run.dataHash}},
                 {{tr("To get the same scores")},
                  {QString("tickmark-cli run PROJECT --again %1").arg(run.id)}}},
        .textColumns = 2};
}

Table settingsTable(const Recipe& recipe)
{
    Table table{.header = {tr("Step and settings"), tr("Value"), tr("Meaning")}, .textColumns = 3};
    for (const Configured<Step>& step : recipe.steps)
        addSettings(table, step);
    addSettings(table, recipe.learner);
    if (recipe.search)
        addSettings(table, Configured<Component>{&geneticSearch(), *recipe.search});
    if (recipe.byIndustry)
        addSettings(table, Configured<Component>{&industryModels(), *recipe.byIndustry});
    return table;
}

QString companyYearText(const QString& company, int year)
{
    return year == noYear ? company : tr("%1, %2").arg(company, QString::number(year));
}

QString yearText(int year)
{
    return year == noYear ? formatNumber(missing) : QString::number(year);
}

} // namespace tickmark
