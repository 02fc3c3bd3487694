#include "core/evaluation/Leaderboard.h"
#include "core/report/RunTables.h"
#include "core/support/Moments.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

using namespace tickmark;
using namespace tickmark::testing;

using Scores = std::vector<double>;
using Labels = std::vector<ClassLabel>;

class TestMetrics : public QObject
{
    Q_OBJECT

private slots:
    void tiedScoresShareOnePoint()
    {
        const Ranking ranking(Scores{.01, .02, .02, .03}, Labels{0, 0, 1, 1});
        QCOMPARE(ranking.cuts().size(), 3);
        QCOMPARE(ranking.auc(), 0.875);
        QCOMPARE(ranking.averagePrecision(), 0.5 * 1 + 0.5 * 2 / 3);
        QCOMPARE(ranking.confusionAt(.02), (Confusion{2, 0, 1, 1}));
        QCOMPARE(ranking.confusionAt(ranking.thresholdWithin(2)).flagged(), 1);
        QCOMPARE(ranking.confusionAt(ranking.thresholdFlagging(2)).flagged(), 3);
    }

    void measuresMatchHandArithmetic()
    {
        const Confusion confusion{.caught = 15, .missed = 10, .falseAlarms = 2, .cleared = 73};
        QCOMPARE(confusion.accuracy(), 0.88);
        QCOMPARE(confusion.precision(), 15.0 / 17);
        QCOMPARE(confusion.recall(), 0.6);
        QCOMPARE(confusion.f1(), 30.0 / 42);
        VERIFY_NEAR(confusion.mcc(), 1075 / std::sqrt(17.0 * 25 * 75 * 83), 1e-12);
        VERIFY_NEAR((Confusion{90, 10, 10, 90}.precisionAt(0.005)), 0.0433, 0.00005);

        const Confusion li{.caught = 67, .missed = 6, .falseAlarms = 7, .cleared = 92}; // Li (2020)
        VERIFY_NEAR(li.accuracy(), 0.9244, 0.00005);
        VERIFY_NEAR(li.f1(), 0.9116, 0.00005);
    }

    void anUndefinedMeasureIsADash()
    {
        const Table table = measuresTable({.missed = 25, .cleared = 75});
        QCOMPARE(table.rows[0][1].text, formatNumber(missing));
        QCOMPARE(table.rows[1][1].text, formatPercent(0));
        QCOMPARE(table.rows[3][1].text, formatNumber(missing));
    }

    void aucCountsPairs()
    {
        for (quint64 seed = 0; seed < 40; ++seed) {
            Random random(seed);
            Scores scores{1, 2};
            Labels labels{1, 0};
            for (int row = random.below(80); row > 0; --row) {
                scores.push_back(random.below(12));
                labels.push_back(ClassLabel(random.below(3) - 1));
            }
            Moments wins;
            for (size_t a = 0; a < scores.size(); ++a) {
                for (size_t b = 0; b < scores.size(); ++b) {
                    if (labels[a] == 1 && labels[b] == 0)
                        wins.add(scores[a] == scores[b] ? 0.5 : scores[a] > scores[b]);
                }
            }
            VERIFY_NEAR(Ranking(scores, labels).auc(), wins.mean(), 1e-12);
        }
    }

    void ndcgDiscountsByRank()
    {
        const Ranking::Top top = Ranking(Scores{6, 5, 4, 3, 2, 1}, Labels{0, 1, 1, 0, 1, 0}).top(0.5);
        QCOMPARE(top.caught, 2.0);
        QCOMPARE(top.recall, 2.0 / 3);
        VERIFY_NEAR(top.ndcg, (1 / std::log2(3) + 0.5) / (1 + 1 / std::log2(3) + 0.5), 1e-12);
    }

    void calibrationFindsThePlantedCurve()
    {
        Random random(3);
        Scores scores;
        Labels labels;
        for (int row = 0; row < 20'000; ++row)
            labels.push_back(random.chance(sigmoid(2 * scores.emplace_back(random.normal()) - 1)));
        const Calibration calibration = Calibration::fit(ScoreScale::Margin, scores, labels);
        VERIFY_NEAR(calibration.slope, 2, 0.1);
        VERIFY_NEAR(calibration.intercept, -1, 0.1);

        std::ranges::transform(scores, scores.begin(), std::negate());
        QVERIFY(Calibration::fit(ScoreScale::Margin, scores, labels).slope > 0);
    }

    void intervalsResampleWholeCompanies()
    {
        // Five copies of each row add nothing, so the interval must not narrow.
        const auto widthWith = [](int copies) {
            Random random(5);
            Scores scores;
            Labels labels;
            std::vector<int> companies;
            for (int company = 0; company < 400; ++company) {
                labels.insert(labels.end(), copies, ClassLabel(company % 4 == 0));
                scores.insert(scores.end(), copies, random.normal(labels.back()));
                companies.insert(companies.end(), copies, company);
            }
            const std::vector<int> folds(scores.size());
            const Estimate auc = CompanyResamples(companies, labels, folds).measure(scores).auc;
            return auc.high - auc.low;
        };
        VERIFY_NEAR(widthWith(1), 2 * 1.96 * 0.030, 0.025); // Hanley and McNeil, at AUC 0.76
        VERIFY_NEAR(widthWith(5), widthWith(1), 1e-9);
    }

    void companyFoldsKeepCompaniesWholeAndEven()
    {
        for (quint64 seed = 1; seed <= 10; ++seed) {
            const AnalysisData analysis = analysisDataFrom(
                makeTable({.companies = 60, .years = 3, .positiveShare = 0.1, .seed = seed}));
            const Panel& panel = analysis.panel();
            const Labels labels = labelsOf(*panel.first(ColumnKind::Label));
            std::vector<int> tests(panel.rowCount());
            std::vector<qsizetype> positives;
            for (const Fold& fold : must(makeFolds(panel, labels, {}, Random(seed)))) {
                QSet<int> tested;
                for (const int row : fold.test) {
                    ++tests[row];
                    tested << panel.row(row).company;
                }
                for (const int row : fold.train)
                    QVERIFY(!tested.contains(panel.row(row).company));
                positives.push_back(std::ranges::count(gather(labels, fold.test), 1));
            }
            QCOMPARE(std::ranges::count(tests, 1), panel.rowCount());
            QCOMPARE(positives.size(), 5);
            QVERIFY(std::ranges::max(positives) - std::ranges::min(positives) <= 2);
        }
    }

    void rollingYearsLeaveTheirGap()
    {
        const AnalysisData analysis = analysisDataFrom(makeTable({.companies = 50, .years = 8}));
        const Panel& panel = analysis.panel();
        const auto folds = must(makeFolds(panel, labelsOf(*panel.first(ColumnKind::Label)),
                                          must(Split::parse("rolling:3:2")), Random(1)));
        QCOMPARE(folds.size(), 3);
        for (int year = 2015; const Fold& fold : folds) {
            const auto yearOf = [&](int row) { return panel.row(row).year; };
            QVERIFY(std::ranges::all_of(fold.test, [&](int row) { return yearOf(row) == year; }));
            QCOMPARE(yearOf(std::ranges::max(fold.train, {}, yearOf)), year - 3);
            ++year;
        }
    }

    void reproducesBaosPublishedFigures()
    {
        const QString path = sharedFile("data/bao-2020-scores.csv");
        if (path.isEmpty())
            QSKIP("../shared is absent");
        Predictions rows;
        for (const QByteArray& line : contentsOf(path).trimmed().split('\n').mid(1)) {
            const QByteArrayList fields = line.trimmed().split(',');
            rows.folds.push_back(fields[0].toInt());
            rows.labels.push_back(ClassLabel(fields[2].toInt()));
            rows.scores.push_back(fields[3].toDouble());
        }
        rows.firstRound = rows.size();
        VERIFY_NEAR(meanSkill(rows.scores, rows.labels, rows.folds).auc.value, 0.7253, 0.00005);
        VERIFY_NEAR(topOfFolds(rows, 0.01).ndcg, 0.0490, 0.00005);
        VERIFY_NEAR(topOfFolds(rows, 0.01).caught, 16, 1e-9);
    }
};

QTEST_GUILESS_MAIN(TestMetrics)
#include "TestMetrics.moc"
