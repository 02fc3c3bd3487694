#include "core/evaluation/Leaderboard.h"
#include "core/evaluation/Screening.h"
#include "core/learning/learners/Trees.h"
#include "core/learning/steps/Steps.h"
#include "core/operations/Scoring.h"
#include "core/report/ScreeningReport.h"
#include "core/simulation/Market.h"
#include "core/support/Moments.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

#include <numeric>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Method builtIn(const QString& id)
{
    return must(findMethod(id));
}

QString cautionsOf(const Source& source, const QStringList& indicators = {})
{
    return cautionsAbout(must(prepareExperiment(analysisDataFrom(source), {builtIn("logistic"), indicators})))
        .join('\n');
}

ModelPtr finalModel(const Source& source, const QString& method = "logistic")
{
    const Experiment experiment = must(prepareExperiment(analysisDataFrom(source), {builtIn(method)}));
    return must(finishRun(experiment, must(testMethod(experiment)))).model;
}

} // namespace

class TestEvaluation : public QObject
{
    Q_OBJECT

private slots:
    void lightGbmReadsEveryRowOfALargeTable()
    {
        Method method = must(findMethod("lightgbm"));
        if (!method.recipe.unavailability().isEmpty())
            QSKIP("This build has no LightGBM");
        method.recipe.learner.settings.set("treeCount", 20);
        method.recipe.learner.settings.set("learningRate", 0.3);
        // x0 and x1 lie 1.5 and 0.75 apart, so the best possible AUC is that of 1.68 deviations: 0.882.
        const AnalysisData large = analysisDataFrom(makeTable({.companies = 20'000, .columns = 130}));
        VERIFY_NEAR(aucOf(large, {method, {}, {.split = {.folds = 2}}}), 0.882, 0.015);
    }

    void randomCutsSoftenAStep_data()
    {
        QTest::addColumn<bool>("isRandom");
        QTest::newRow("best cuts") << false;
        QTest::newRow("random cuts") << true;
    }
    void randomCutsSoftenAStep()
    {
        // The label turns at the middle row. Every best cut finds it; a random one seldom does before the
        // leaves get too small.
        QFETCH(bool, isRandom);
        Source source = makeTable({.columns = 1});
        for (int row = 0; row < 200; ++row) {
            source.columns[0].column.values[row] = row + 0.5;
            source.columns[1].column.values[row] = row >= 100;
        }
        Method method = builtIn("forest");
        method.recipe.learner.settings.set("randomCuts", isRandom);
        const Experiment experiment = must(prepareExperiment(analysisDataFrom(source), {method}));
        const Fitted fitted =
            must(fitPipeline(method.recipe, experiment.trainingSet(experiment.finalFold()), {Random(1)}));
        const std::vector<double> scores = fitted.pipeline.score(experiment.tested.frame);
        QCOMPARE(scores[89] > 0.02 && scores[110] < 0.98, isRandom);
        QVERIFY(scores[89] < 0.5 && scores[110] > 0.5);
    }

    void blanksGoBelowOnlyWhereTrainingHasSome()
    {
        const auto blank = float(missing);
        const auto facts = std::make_shared<std::vector<RowContext>>(3);
        TrainingSet data{{{"a", "b"}, {share({-4, blank, 6}), share({1, 2, 9})}, facts}, {0, 1, 0}};
        Remarks remarks;
        const Settings below = Configured<Step>::of(fillStep(), {{"with", "below"}}).settings;
        const TransformPtr fill = must(fillStep().fit(data, {below, Random(1), {}, remarks}));
        const Frame filled = fill->apply({{"a", "b"}, {share({blank, 0, 0}), share({blank, 0, 0})}, facts});
        QVERIFY(filled.column(0)[0] < -4);
        QCOMPARE(filled.column(1)[0], 2);
    }

    void autoGivesNoWeightToALearnerThatCannotSeeTheSignal()
    {
        // Risk lies at both ends of x0, which no straight line can show.
        Source source = makeTable({.companies = 900, .columns = 2, .signal = 0});
        std::ranges::transform(source.columns[0].column.values, source.columns[2].column.values.begin(),
                               [](double value) { return std::abs(value) > 1; });
        const Experiment experiment = must(prepareExperiment(analysisDataFrom(source), {builtIn("auto")}));
        const Exhibit candidates = must(fitPipeline(experiment.request.method.recipe,
                                                    experiment.trainingSet(experiment.folds[0]), {Random(1)}))
                                       .remarks.exhibits.at(0);
        const std::vector<double>& weights = candidates.traces.at(2).y;
        VERIFY_NEAR(std::reduce(weights.begin(), weights.end()), 1, 1e-9);
        QCOMPARE(weights.at(candidates.names.indexOf("Logistic regression, C = 0.03")), 0);
        QVERIFY(weights.at(candidates.names.indexOf("Random forest")) > 0.05);
    }

    void selectingAmongNoiseFindsNothing()
    {
        const Method method = methodFrom(R"({"steps": [{"id": "fill"}, {"id": "scale"},
            {"id": "class-distance", "settings": {"keep": 10}}], "learner": {"id": "logistic"}})");
        Moments auc;
        for (quint64 seed = 1; seed <= 12; ++seed)
            auc.add(aucOf(
                analysisDataFrom(makeTable(
                    {.companies = 60, .columns = 500, .positiveShare = 0.5, .signal = 0, .seed = seed})),
                {method}));
        VERIFY_NEAR(auc.mean(), 0.5, 0.08);
    }

    void smoteNeverReachesATestFold()
    {
        const Method method = methodFrom(R"({"steps": [{"id": "fill"}, {"id": "smote"}],
            "learner": {"id": "forest", "settings": {"treeCount": 40}}})");
        Moments auc;
        for (quint64 seed = 1; seed <= 12; ++seed) {
            Source source = makeTable({.columns = 10, .positiveShare = 0, .seed = seed});
            std::fill_n(source.columns.back().column.values.begin(), 10, 1);
            const Predictions rows =
                must(rawPredictions(must(prepareExperiment(analysisDataFrom(source), {method}))));
            QCOMPARE(rows.companies, firstIndexes(200));
            QCOMPARE(std::ranges::count(rows.labels, 1), 10);
            auc.add(meanSkill(rows.scores, rows.labels, rows.folds).auc.value);
        }
        VERIFY_NEAR(auc.mean(), 0.5, 0.1);
    }

    void aCompanyCannotBeRecognisedAcrossFolds()
    {
        Moments auc;
        for (quint64 seed = 1; seed <= 10; ++seed) {
            Source source =
                makeTable({.companies = 40, .years = 5, .positiveShare = 0.5, .signal = 0, .seed = seed});
            for (SourceColumn& each : source.columns) {
                std::vector<double>& values = each.column.values;
                for (size_t row = 0; row < values.size(); ++row) {
                    if (row % 5 > 0)
                        values[row] = values[row - row % 5] +
                                      (each.column.kind == ColumnKind::Label ? 0 : 0.01 * values[row]);
                }
            }
            auc.add(aucOf(analysisDataFrom(source), {builtIn("forest")}));
        }
        VERIFY_NEAR(auc.mean(), 0.5, 0.1);
    }

    void testLabelsChangeNoScoreAndNoThreshold()
    {
        Source source = makeTable({.years = 4, .positiveShare = 0.1});
        const RunRequest request{.method = builtIn("forest"),
                                 .protocol = {.split = must(Split::parse("after:2011"))}};
        const Run before = must(testMethod(must(prepareExperiment(analysisDataFrom(source), request)))).run;
        for (size_t row = 0; row < source.rows.size(); ++row) {
            if (double& label = source.columns.back().column.values[row]; source.rows[row].year > 2011)
                label = 1 - label;
        }
        const Run after = must(testMethod(must(prepareExperiment(analysisDataFrom(source), request)))).run;
        QCOMPARE(after.predictions->scores, before.predictions->scores);
        QCOMPARE(after.threshold, before.threshold);
        QVERIFY(before.predictions->confusionAt(before.threshold).caught > 0);
    }

    void aBlankLabelIsScoredAndNotCounted()
    {
        Source source = makeTable({});
        std::fill_n(source.columns.back().column.values.begin(), 30, missing);
        const Run run =
            must(testMethod(must(prepareExperiment(analysisDataFrom(source), {builtIn("logistic")})))).run;
        QCOMPARE(run.predictions->size(), 200);
        QCOMPARE(run.predictions->pooled().confusionAt(0.5).total(), 170);
        QCOMPARE(run.funnel[1].rows, 170);
    }

    void aFraudThatSpansTheSplitDoesNotScoreItself()
    {
        Source source = makeTable({.companies = 30, .years = 4, .positiveShare = 0});
        std::vector<double>& labels = source.columns.back().column.values;
        for (const int row : {1, 2, 3, 4, 8, 15, 18}) // the first company's case runs from 2011 to 2013
            labels[row] = 1;
        const Experiment experiment = must(prepareExperiment(
            analysisDataFrom(source),
            {.method = builtIn("logistic"), .protocol = {.split = must(Split::parse("after:2011"))}}));
        QCOMPARE(experiment.funnel[2].positives, 4);
        QCOMPARE(experiment.funnel[3].positives, 2);
    }

    void aHoldOutTrainsOnNoRowThatItTests()
    {
        const AnalysisData here = analysisDataFrom(makeTable({.companies = 50}));
        const Experiment experiment = must(prepareExperiment(
            here, {.method = builtIn("logistic"), .protocol = {.split = {Split::Kind::HoldOut}}}, {},
            analysisDataFrom(makeTable({.companies = 200}))));
        QCOMPARE(experiment.folds.front().train.size(), 150);
        QCOMPARE(experiment.folds.front().test.size(), 50);
    }

    void shuffledLabelsScoreHalf()
    {
        const AnalysisData analysis = analysisDataFrom(makeTable({.companies = 1500}));
        QVERIFY(aucOf(analysis, {builtIn("logistic")}) > 0.85);
        VERIFY_NEAR(aucOf(analysis, {.method = builtIn("logistic"), .protocol = {.shufflesLabels = true}}),
                    0.5, 0.06);
    }

    void warnsBeforeTheRun()
    {
        const Source clean = makeTable({});
        QCOMPARE(cautionsOf(clean), "");
        VERIFY_CONTAINS(cautionsOf(makeTable({.signal = 4})), "given away by x0");

        Source source = clean;
        for (int row = 0; row < 200; ++row) {
            source.columns[2].column.values[row] = row + 1;
            if (source.columns.back().column.values[row] > 0)
                source.columns[3].column.values[row] = missing;
        }
        VERIFY_CONTAINS(cautionsOf(source), "Blanks predict the label in x3");
        QVERIFY(!must(defaultInputs(analysisDataFrom(source))).contains("x2"));
        VERIFY_CONTAINS(cautionsOf(source, {"x0", "x2"}), "identifier is used as an indicator: x2");
        for (const QString id : {"PUBLISH_DATE", "filingDate", "Year to date sales", "Consolidated"}) {
            source.columns[2].column = {ColumnKind::Indicator, id, source.columns.back().column.values};
            QCOMPARE(isIdentifier(analysisDataFrom(source).panel(), id),
                     id.endsWith("date", Qt::CaseInsensitive));
        }

        source = clean;
        for (SourceColumn& each : source.columns)
            each.column.values[9] = each.column.values[0];
        VERIFY_CONTAINS(cautionsOf(source), "Duplicate rows");
    }

    void importanceFindsThePlantedIndicators()
    {
        const Experiment experiment =
            must(prepareExperiment(analysisDataFrom(makeTable({.companies = 800})), {builtIn("forest")}));
        const auto importance = must(finishRun(experiment, must(testMethod(experiment)))).importance;
        QCOMPARE(importance[0].id, "x0");
        QCOMPARE(importance[1].id, "x1");
        VERIFY_NEAR(importance[2].fall, 0, 0.015);
    }

    void theLeaderboardTellsApartOnlyWhatDiffers()
    {
        const AnalysisData analysis = analysisDataFrom(makeTable({.companies = 600}));
        std::vector<RunPtr> runs;
        for (const QStringList& ids : {QStringList{"x0", "x1"}, {"x0", "x1", "x2"}, {"x1"}}) {
            Run run = must(testMethod(must(prepareExperiment(analysis, {builtIn("logistic"), ids})))).run;
            run.id = int(runs.size()) + 1;
            runs.push_back(std::make_shared<Run>(run));
        }
        const Leaderboard board = rankRuns(runs);
        QVERIFY(board[1].tiesLeader());
        QCOMPARE(board[2].runId, 3);
        QVERIFY(!board[2].tiesLeader());
        QCOMPARE(board.back().skill.auc.value, 0.5);
    }

    void treeContributionsAreShapleyValues()
    {
        // The tree scores 6 where both indicators are high, and 2 where only the first is.
        const TreeEnsemble tree(
            {{{0, false, 1, 0.5F}, {.value = 0}, {1, false, 3, 0.5F}, {.value = 2}, {.value = 6}}},
            ScoreScale::Margin);
        const auto rowOf = [](float value) {
            return Frame{
                {"a", "b"}, {share({value}), share({value})}, std::make_shared<std::vector<RowContext>>(1)};
        };
        QCOMPARE(tree.contributions(rowOf(1), rowOf(0)), (std::vector{(2.0 + 6) / 2, (0.0 + 4) / 2}));
    }

    void dependenceRisesWithThePlantedIndicator()
    {
        const Source source = makeTable({.companies = 600});
        const ModelPtr model = finalModel(source);
        const Frame frame = inputsFor(analysisDataFrom(source), *model);
        const Dependence planted = dependenceOn(*model, frame, 0);
        const Dependence noise = dependenceOn(*model, frame, 4);
        QVERIFY(std::ranges::is_sorted(planted.risks) && planted.risks.back() - planted.risks.front() > 0.6);
        VERIFY_NEAR(noise.risks.back(), noise.risks.front(), 0.12);
    }

    void rankCorrelationMatchesSpearman()
    {
        const auto blank = float(missing);
        const Frame frame{{"a", "b"},
                          {share({1, 2, 3, 4, 500, 9}), share({2, 1, 4, 3, 5, blank})},
                          std::make_shared<std::vector<RowContext>>(6)};
        VERIFY_NEAR(rankCorrelations(frame)[0][1], 1 - 6.0 * 4 / (5 * 24), 1e-12);
    }

    void screeningMatchesIndicatorsById()
    {
        Source source = makeTable({});
        const ModelPtr model = finalModel(source, "forest");
        const auto scoresOf = [&](const Source& table) {
            std::vector<double> scores;
            std::ranges::transform(must(screen(analysisDataFrom(table), {model}, {})).rows,
                                   std::back_inserter(scores), &ScreenedRow::score);
            return scores;
        };
        const std::vector<double> expected = scoresOf(source);
        std::ranges::reverse(source.columns);
        QCOMPARE(scoresOf(source), expected);

        source.columns.pop_back();
        VERIFY_CONTAINS(must(screen(analysisDataFrom(source), {model}, {})).warnings.join(' '),
                        "lacks 1 of the model's 6 indicators: x0");
        source.columns.resize(3);
        VERIFY_CONTAINS(messageOf(screen(analysisDataFrom(source), {model}, {})), "lacks 4");
    }

    void screeningMarksWhatItCannotJudge()
    {
        const ModelPtr model = finalModel(makeTable({}));
        Source source = makeTable({.seed = 2});
        for (SourceColumn& each : source.columns | std::views::take(6)) {
            each.column.values[0] = 50.5;
            each.column.values[1] = missing;
            each.column.values[2] = 0.1;
        }
        const Screening screening = must(screen(analysisDataFrom(source), {model}, {}));
        QVERIFY(screening.rows[0].isOutside && !screening.rows[2].isOutside);
        QVERIFY(isMissing(screening.rows[1].score));
        QCOMPARE(must(shortlist(screening, 3)).rows.back(), 1);
    }

    void aScopeIsScoredAsWithinTheWholeAndNothingElseIs()
    {
        const Source source = makeTable({.companies = 60, .years = 3});
        const AnalysisData analysis = analysisDataFrom(source);
        const ModelPtr model = finalModel(source);
        for (const bool hasModel : {true, false}) {
            const auto rowsOf = [&](Scope scope) {
                return must(hasModel ? screen(analysis, {model}, scope) : screenForAnomalies(analysis, scope))
                    .rows;
            };
            const std::vector<ScreenedRow> all = rowsOf({Scope::Kind::EveryYear});
            const std::vector<ScreenedRow> latest = rowsOf({Scope::Kind::LatestYear});
            for (size_t row = 0; row < all.size(); ++row) {
                QVERIFY(!isMissing(all[row].score));
                QCOMPARE(latest[row].score, row % 3 == 2 ? all[row].score : missing);
            }
        }
    }

    void theDistressModelOwnsToHindsightAndCountsNoBank()
    {
        Source source = must(simulateMarket({.companies = 6, .years = 2}));
        for (SourceColumn& each : source.columns) {
            if (each.column.kind == ColumnKind::Industry)
                each.column.levels.fill("Banks");
            if (each.column.id == "total_assets")
                std::ranges::fill(each.column.values, 1); // far outside the training range
        }
        const Screening screening =
            must(screenProject({.data = analysisDataFrom(source).data}, {Scorer::Kind::Distress}, {}));
        QCOMPARE(caveatsOf(screening.rows.back()), "Not for financial firms");
        QVERIFY(!screening.warnings.join(' ').contains("Company-years"));
        VERIFY_CONTAINS(describeScreening(screening), "cannot tell whether it learned from");
    }

    void theAnomalyScoreFindsAnOddRowAndSaysWhy()
    {
        Source source = makeTable({.signal = 0});
        for (const int column : {1, 3, 4, 5})
            source.columns[column].column.values[77] = column == 3 ? -9.5 : 9.5;
        const Screening screening = must(screenForAnomalies(analysisDataFrom(source), {}));
        const Shortlist list = must(shortlist(screening, 1));
        QCOMPARE(list.rows.front(), 77);
        QCOMPARE(list.reasons[0][0].id, "x1");
        VERIFY_NEAR(list.reasons[0][0].effect, std::log(200) / 6, 1e-9);
    }
};

QTEST_GUILESS_MAIN(TestEvaluation)
#include "TestEvaluation.moc"
