// The checks that every learner must pass. A new learner joins them by being registered.
#include "core/evaluation/Explanation.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Parallel.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

const AnalysisData& planted()
{
    static const AnalysisData analysis = analysisDataFrom(
        makeTable({.companies = 120, .years = 4, .columns = 5, .signal = 2, .blankShare = 0.03}));
    return analysis;
}

Experiment experimentWith(const Method& method, const AnalysisData& analysis = planted())
{
    return must(prepareExperiment(analysis, {.method = method, .protocol = {.split = {.folds = 2}}}));
}

Result<Fitted> fitFirstFold(const Experiment& experiment, Progress progress = {})
{
    return fitPipeline(experiment.request.method.recipe, experiment.trainingSet(experiment.folds[0]),
                       {Random(1), progress, true});
}

} // namespace

class TestLearners : public QObject
{
    Q_OBJECT

    /// Made once for each learner.
    const TestedRun& tested()
    {
        if (!m_tested.contains(m_method.id))
            m_tested[m_method.id] = must(testMethod(experimentWith(m_method)));
        return m_tested[m_method.id];
    }

    Method m_method;
    std::map<QString, TestedRun> m_tested;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<int>("learner");
        for (int index = 0; const Learner* learner : allLearners())
            QTest::newRow(qPrintable(learner->about().id)) << index++;
    }

    void init()
    {
        QFETCH_GLOBAL(int, learner);
        const Learner& part = *allLearners()[learner];
        if (!part.about().unavailability.isEmpty())
            QSKIP(qPrintable(part.about().unavailability));
        const auto builtIn = std::ranges::find(builtInMethods(), part.about().id, &Method::id);
        m_method =
            builtIn != builtInMethods().end()
                ? *builtIn
                : Method{.id = part.about().id,
                         .name = part.about().name,
                         .recipe = {{Configured<Step>::of(fillStep()), Configured<Step>::of(scaleStep())},
                                    Configured<Learner>::of(part)}};
        m_method.indicators.clear();
        setThreadCount(2);
    }

    void findsAPlantedSignal()
    {
        // The best possible is 0.94.
        const double auc = tested().run.predictions->pooled().auc();
        QVERIFY2(auc > 0.75, qPrintable(QString::number(auc)));
    }

    void repeatsOnAnyNumberOfThreads()
    {
        const Experiment experiment = experimentWith(m_method);
        const auto scoresOn = [&](int threads) {
            setThreadCount(threads);
            return must(fitFirstFold(experiment)).pipeline.score(experiment.tested.frame);
        };
        QCOMPARE(scoresOn(1), scoresOn(3));
    }

    void survivesSaving()
    {
        const Model& model = *tested().foldModels.front();
        const Model loaded = must(Model::fromBytes(model.toBytes()));
        const Frame frame = frameOf(planted(), model.inputIds());
        QCOMPARE(loaded.risks(frame), model.risks(frame));
        QCOMPARE(loaded.toBytes(), model.toBytes());
        QVERIFY(loaded.method == m_method);
    }

    void refusesOrSurvivesDamagedBytes()
    {
        const Model& model = *tested().foldModels.front();
        const Frame row = frameOf(planted(), model.inputIds()).withRows(std::array{0, 1});
        ArchiveWriter archive;
        model.pipeline.save(archive);
        Random random(7);
        for (int trial = 0; trial < 30; ++trial) {
            ArchiveReader cut(archive.bytes().left(random.below(int(archive.bytes().size()))));
            QVERIFY(!Pipeline::load(cut, m_method.recipe, row.columnCount()));

            QByteArray bytes = archive.bytes();
            bytes[random.below(std::min(600, int(bytes.size())))] = char(random.below(256));
            ArchiveReader altered(bytes);
            if (const auto pipeline = Pipeline::load(altered, m_method.recipe, row.columnCount()))
                QCOMPARE(pipeline->score(row).size(), 2);
        }
    }

    void aCancelledTestAndACancelledFitBothStop()
    {
        const Experiment experiment = experimentWith(m_method);
        ProgressState state;
        state.isCancelled = true;
        const Result<TestedRun> interrupted = testMethod(experiment, Progress(state));
        QVERIFY(!interrupted && interrupted.error().isCancellation);

        Remarks remarks;
        TrainingSet data = experiment.trainingSet(experiment.folds[0]);
        data.frame = tested().foldModels.front()->pipeline.prepare(data.frame);
        const auto& [learner, settings] = m_method.recipe.learner;
        const Result<PredictorPtr> stopped =
            learner->fit(data, {settings, Random(1), Progress(state), remarks});
        QVERIFY(!stopped && stopped.error().isCancellation);
    }

    void refusesBadInput()
    {
        const Experiment experiment = experimentWith(m_method);
        TrainingSet data = experiment.trainingSet(experiment.folds[0]);
        VERIFY_CONTAINS(messageOf(fitPipeline(m_method.recipe, data.withRows(data.rowsOf(0)), {Random(1)})),
                        "one class");
        data.frame = data.frame.withColumns({});
        VERIFY_CONTAINS(messageOf(fitPipeline(m_method.recipe, data, {Random(1)})), "No indicator");

        QJsonObject json = m_method.toJson();
        json["learner"] = QJsonObject{{"id", m_method.recipe.learner.part->about().id},
                                      {"settings", QJsonObject{{"nonsense", 1}}}};
        VERIFY_CONTAINS(messageOf(Method::fromJson(json)), "nonsense");
    }

    void takesConstantBlankAndHugeColumns()
    {
        Source source = makeTable({.companies = 60, .years = 3, .columns = 5});
        std::ranges::fill(source.columns[2].column.values, 7.5);
        std::ranges::fill(source.columns[3].column.values | std::views::drop(1), missing);
        source.columns[4].column.values[5] = 1e300;
        const Experiment experiment = experimentWith(m_method, analysisDataFrom(source));
        const auto scores = must(fitFirstFold(experiment)).pipeline.score(experiment.tested.frame);
        QVERIFY(std::ranges::all_of(scores, [](double score) { return std::isfinite(score); }));
    }

    void learnsNothingFromTestRows()
    {
        // Only the first fold's test rows change, so its model must not.
        Experiment experiment = experimentWith(m_method);
        Source source = *planted().data->sources().front();
        for (const int row : experiment.folds[0].test) {
            for (SourceColumn& each : source.columns)
                each.column.values[row] =
                    each.column.kind == ColumnKind::Label ? 1 - each.column.values[row] : 100.5 + row;
        }
        Experiment altered = experimentWith(m_method, analysisDataFrom(source));
        altered.folds = experiment.folds;
        ArchiveWriter before;
        ArchiveWriter after;
        must(fitFirstFold(experiment)).pipeline.save(before);
        must(fitFirstFold(altered)).pipeline.save(after);
        QVERIFY(before.bytes() == after.bytes());
    }

    void contributionsAddUpToTheScore()
    {
        const Model& model = *tested().foldModels.front();
        const Frame frame = frameOf(planted(), model.inputIds());
        for (const int row : {3, 43, 83}) {
            const Frame one = frame.withRows(std::array{row});
            const Explanation explanation = explainRow(model, one);
            double sum = explanation.start;
            for (const Reason& reason : explanation.reasons)
                sum += reason.effect;
            VERIFY_NEAR(sum, model.risks(frame)[row], 1e-4);
        }
    }
};

QTEST_GUILESS_MAIN(TestLearners)
#include "TestLearners.moc"
