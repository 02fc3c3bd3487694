#include "core/evaluation/Leaderboard.h"
#include "core/learning/learners/SpinGuard.h"
#include "core/support/Parallel.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

#include <QThread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Run runOf(const Source& source, const RunRequest& request)
{
    return must(testMethod(must(prepareExperiment(analysisDataFrom(source), request)))).run;
}

} // namespace

class TestHonestDefaults : public QObject
{
    Q_OBJECT

private slots:
    void aFoldsOwnLabelsHaveNoSayInItsThreshold()
    {
        Source source = makeTable({.companies = 400, .positiveShare = 0.15});
        const size_t label = source.columns.size() - 1;
        Column folds{ColumnKind::Fold, "fold"};
        for (size_t row = 0; row < source.rows.size(); ++row)
            folds.values.push_back(double(row % 4));
        source.columns.push_back({folds});
        const RunRequest request{.method = must(findMethod("logistic")),
                                 .protocol = {.split = must(Split::parse("column"))}};
        const Run before = runOf(source, request);
        for (size_t row = 0; row < source.rows.size(); row += 4)
            source.columns[label].column.values[row] = 1 - source.columns[label].column.values[row];
        const Run after = runOf(source, request);
        QCOMPARE(after.threshold.ofFold(0), before.threshold.ofFold(0));
        QVERIFY(after.threshold.ofFold(1) != before.threshold.ofFold(1));
    }

    void everyFoldFlagsItsRiskiestGrade()
    {
        // With a weak signal, the grades of the inner fits and of the fold's own model have different risks.
        for (quint64 seed = 1; seed <= 4; ++seed) {
            const Run run = runOf(
                makeTable({.companies = 600, .positiveShare = 0.06, .signal = 0.7, .seed = seed}),
                {methodFrom(
                    R"({"format": 2, "id": "grades", "steps": [{"id": "fill"}], "learner": {"id": "k-means", "settings": {"genetic": false}}})")});
            const Predictions& rows = *run.predictions;
            QSet<int> flagging;
            for (int row = 0; row < rows.size(); ++row) {
                if (rows.scores[row] >= run.threshold.ofFold(rows.folds[row]))
                    flagging << rows.folds[row];
            }
            QCOMPARE(flagging.size(), 5);
        }
    }

    void eachRowIsJudgedByItsOwnFold()
    {
        const Predictions rows{
            .folds = {0, 0, 1, 1}, .labels = {1, 0, 1, 0}, .scores = {0.3, 0.1, 0.3, 0.6}, .firstRound = 4};
        QCOMPARE(rows.confusionAt({0.9, {{0, 0.2}, {1, 0.5}}}),
                 (Confusion{.caught = 1, .missed = 1, .falseAlarms = 1, .cleared = 1}));
    }

    void aTestRowThatRepeatsATrainingRowIsNotCounted()
    {
        Source source = makeTable({.companies = 100, .years = 2});
        const RunRequest request{.method = must(findMethod("logistic")),
                                 .protocol = {.split = must(Split::parse("after:2010"))}};
        const auto counted = [&] {
            return must(prepareExperiment(analysisDataFrom(source), request)).funnel.back().rows;
        };
        const int before = counted();
        std::vector<double>& labels = source.columns.back().column.values;
        int copied = 0;
        for (size_t row = 1; copied < 10; row += 2) {
            if (labels[row] == 1)
                continue;
            QCOMPARE(source.rows[row].year, 2011);
            for (SourceColumn& entry : std::span(source.columns).first(source.columns.size() - 1))
                entry.column.values[row] = entry.column.values[row - 1];
            ++copied;
        }
        QCOMPARE(counted(), before - copied);
    }

    void defaultsLearnFromASmallTable_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<int>("rows");
        for (const char* method : {"lightgbm", "xgboost", "tree", "forest"}) {
            for (const int rows : {40, 128})
                QTest::addRow("%s on %d rows", method, rows) << method << rows;
        }
    }

    void defaultsLearnFromASmallTable()
    {
        QFETCH(QString, method);
        QFETCH(int, rows);
        const RunRequest request{must(findMethod(method))};
        if (!request.method.recipe.unavailability().isEmpty())
            QSKIP("This build lacks the library.");
        const AnalysisData table =
            analysisDataFrom(makeTable({.companies = rows, .positiveShare = 0.5, .signal = 6}));
        QVERIFY(aucOf(table, {must(findMethod("logistic"))}) > 0.99);
        VERIFY_NEAR(aucOf(table, request), 1, 0.1);
    }

#if defined(Q_OS_LINUX) && TICKMARK_HAS_LIGHTGBM
    void lightGbmsThreadsSleepOnceTheMachineIsFoundBusy()
    {
        // A thread that sleeps gives up the processor, and the kernel counts that. One that spins does not.
        const auto sleeps = [] {
            rusage usage{};
            getrusage(RUSAGE_SELF, &usage);
            return usage.ru_nvcsw;
        };
        setThreadCount(2);
        const Experiment experiment =
            must(prepareExperiment(analysisDataFrom(makeTable({.companies = 2000, .years = 2})),
                                   {.method = must(findMethod("lightgbm")),
                                    .protocol = {.split = must(Split::parse("after:2010"))}}));
        SpinGuard guard(2);
        QThread::msleep(150); // as if other programs had the processors
        guard.check();
        const long before = sleeps();
        must(rawPredictions(experiment));
        constexpr int splits = 400 * 14; // each has several parallel loops
        QVERIFY2(sleeps() - before > splits, qPrintable(QString::number(sleeps() - before)));
    }
#endif
};

QTEST_MAIN(TestHonestDefaults)
#include "TestHonestDefaults.moc"
