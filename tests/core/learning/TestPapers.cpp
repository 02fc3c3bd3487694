// The parts of the papers' methods, against hand arithmetic and planted truths.
#include "core/learning/clusters/Grades.h"
#include "core/learning/clusters/KMeans.h"
#include "core/learning/clusters/RoughSets.h"
#include "core/learning/learners/Learners.h"
#include "core/learning/learners/LinearProgramme.h"
#include "core/learning/learners/SequenceNetwork.h"
#include "core/learning/learners/UtilityProgramme.h"
#include "core/learning/steps/Steps.h"
#include "core/metrics/Anova.h"
#include "core/support/Parallel.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

using namespace tickmark;
using namespace tickmark::testing;

#define SKIP_WITHOUT(reason)                                                                                 \
    if (const QString why = (reason); !why.isEmpty())                                                        \
    QSKIP(qPrintable(why))

namespace {

Frame frameFrom(const std::vector<std::vector<float>>& columns)
{
    std::vector<RowContext> facts;
    for (const int row : firstIndexes(int(columns.front().size())))
        facts.push_back({.company = row});
    Frame frame{.facts = std::make_shared<std::vector<RowContext>>(facts)};
    for (const std::vector<float>& column : columns) {
        frame.ids << QString("x%1").arg(frame.columnCount());
        frame.columns.push_back(share(column));
    }
    return frame;
}

TrainingSet allOf(const Source& source)
{
    const AnalysisData analysis = analysisDataFrom(source);
    return {frameOf(analysis, must(defaultInputs(analysis))),
            labelsOf(*must(findTarget(analysis.panel(), {})))};
}

TransformPtr fitStep(const Step& step, TrainingSet& data, const QJsonObject& settings = {})
{
    Remarks remarks;
    return must(step.fit(data, {Configured<Step>::of(step, settings).settings, Random(1), {}, remarks}));
}

/// A criterion of one segment for each column.
UtilityProblem problemFrom(const std::vector<std::vector<float>>& columns, std::vector<int> classes,
                           double margin)
{
    return {Dense(frameFrom(columns), firstIndexes(int(classes.size()))), firstIndexes(int(columns.size())),
            classes, margin};
}

/// Deals the companies out to the industries in turn.
void addIndustries(Source& source, const QStringList& names)
{
    Column column{ColumnKind::Industry, "industry", {}, names};
    for (const CompanyPeriod& row : source.rows)
        column.values.push_back(double(row.company % names.size()));
    source.columns.push_back({column});
}

/// A paper's method, made small enough for a test.
Method quick(const QString& id)
{
    Method method = must(findMethod(id.section('+', 0, 0)));
    method.indicators.clear();
    if (method.recipe.search) {
        method.recipe.search =
            Configured<Component>::of(geneticSearch(), {{"population", 4}, {"generations", 2}}).settings;
        method.recipe.steps[2] = Configured<Step>::of(eliminationStep(), {{"treeCount", 10}});
        method.recipe.learner = Configured<Learner>::of(lightGbmLearner(), {{"treeCount", 15}});
    }
    if (id.endsWith("+industries"))
        method.recipe.byIndustry = Configured<Component>::of(industryModels()).settings;
    return method;
}

Source market(quint64 seed = 1)
{
    Source source = makeTable({.companies = 400,
                               .years = 3,
                               .columns = 5,
                               .positiveShare = 0.15,
                               .signal = 2,
                               .blankShare = 0.02,
                               .seed = seed});
    addIndustries(source, {"Mines", "Shops"});
    return source;
}

void addMethodRows()
{
    QTest::addColumn<QString>("id");
    for (const char* id : {"li-2020", "sm-utadis", "sm-logistic", "ga-kmeans", "rfecv-ga-lightgbm",
                           "rfecv-ga-lightgbm+industries", "utadis", "rusboost", "xgboost", "lstm-cnn"})
        QTest::newRow(id) << id;
}

/// Fitness peaks where every gene is 0.7.
class Hill : public Species
{
    [[nodiscard]] Genes create(Random& random) const override
    {
        return {random.uniform(), random.uniform(), random.uniform()};
    }
    void mutate(Genes& genes, double rate, Random& random) const override
    {
        for (double& gene : genes)
            gene = random.chance(rate) ? random.uniform() : gene;
    }
    Result<void> assess(std::vector<Individual>& population) override
    {
        for (auto& [genes, fitness] : population)
            fitness = 1 / (0.01 + std::hypot(genes[0] - 0.7, genes[1] - 0.7, genes[2] - 0.7));
        return {};
    }
};

} // namespace

class TestPapers : public QObject
{
    Q_OBJECT

private slots:
    void solvesAProgrammeWorkedByHand()
    {
        SKIP_WITHOUT(LinearProgramme::unavailability());
        // With a weight w on the first criterion, the clean rows have utilities 0.5 + 0.5w and 1 - 0.8w, and
        // the others 0.2 + 0.4w and 0.8 - 0.8w. Each pair should lie 0.3 apart, and a shortfall costs a half.
        // The second of each is always 0.1 short, so the least error is 0.05, from w = 5/13 to w = 1/2. It
        // doubles where 0.6 - 1.3w or 1.2w - 0.5 reaches 0.2.
        const UtilityProblem problem =
            problemFrom({{1, 0.2F, 0.6F, 0}, {0.5F, 1, 0.2F, 0.8F}}, {0, 0, 1, 1}, 0.15);
        const UtilitySolution tight = must(solveUtilities(problem, 1e-6, 2));
        VERIFY_NEAR(tight.optimum.error, 0.05, 1e-6);
        VERIFY_NEAR(tight.leastWeights[0], 5.0 / 13, UtilitySolution::precision);
        VERIFY_NEAR(tight.mostWeights[0], 0.5, UtilitySolution::precision);

        const UtilitySolution loose = must(solveUtilities(problem, 1, 2));
        VERIFY_NEAR(loose.leastWeights[0], 4.0 / 13, UtilitySolution::precision);
        VERIFY_NEAR(loose.mostWeights[0], 7.0 / 12, UtilitySolution::precision);
        VERIFY_NEAR(loose.average.gains[0], (4.0 / 13 + 7.0 / 12) / 2, UtilitySolution::precision);
        VERIFY_NEAR(loose.average.gains[0] + loose.average.gains[1], 1, 1e-9);

        // Only the larger weight is moved, and at w = 1/2 that may be either.
        const UtilitySolution partial = must(solveUtilities(problem, 1, 1));
        const int moved = isMissing(partial.mostWeights[0]);
        QVERIFY(isMissing(partial.mostWeights[1 - moved]));
        VERIFY_NEAR(partial.mostWeights[moved], moved ? 9.0 / 13 : 7.0 / 12, UtilitySolution::precision);
    }

    void ordersThreeClasses()
    {
        SKIP_WITHOUT(LinearProgramme::unavailability());
        // Only the first criterion ranks the rows, and its last two lie 0.1 closer than the margins ask.
        const Utilities best =
            must(solveUtilities(problemFrom({{1, 0.5F, 0.4F}, {0, 0, 0}}, {0, 1, 2}, 0.1), 0, 2)).optimum;
        VERIFY_NEAR(best.error, 0.1, 1e-6);
        VERIFY_NEAR(best.gains[0], 1, 1e-6);
        VERIFY_NEAR(best.thresholds[0], 0.75, 0.15 + 1e-6);
        VERIFY_NEAR(best.thresholds[1], 0.45, 0.05 + 1e-6);
    }

    void siftingManyRowsMatchesADirectSearch()
    {
        SKIP_WITHOUT(LinearProgramme::unavailability());
        Random random(3);
        std::vector<std::vector<float>> columns(2);
        std::vector<int> classes;
        for (int row = 0; row < 3000; ++row) {
            classes.push_back(row % 5 == 0);
            for (std::vector<float>& column : columns)
                column.push_back(float(0.7 * random.uniform() + 0.3 * (1 - classes.back())));
        }
        const auto leastOf = [](const auto& convex) {
            double low = 0;
            double high = 1;
            for (int round = 0; round < 25; ++round) {
                const double third = (high - low) / 3;
                convex(low + third) < convex(high - third) ? high -= third : low += third;
            }
            return convex(low);
        };
        const auto errorAt = [&](double weight) {
            return leastOf([&](double threshold) {
                double total = 0;
                for (int row = 0; row < 3000; ++row) {
                    const double gap = weight * columns[0][row] + (1 - weight) * columns[1][row] - threshold;
                    total +=
                        classes[row] ? std::max(0.05 + gap, 0.0) / 600 : std::max(0.05 - gap, 0.0) / 2400;
                }
                return total;
            });
        };
        const UtilitySolution solution = must(solveUtilities(problemFrom(columns, classes, 0.05), 0.2, 2));
        VERIFY_NEAR(solution.optimum.error, leastOf(errorAt), 1e-6);
        const double limit = 1.2 * solution.optimum.error;
        QVERIFY(errorAt(solution.mostWeights[0]) < limit + 1e-6);
        QVERIFY(errorAt(solution.mostWeights[0] + UtilitySolution::precision) > limit);
        QVERIFY(errorAt(solution.leastWeights[0] - UtilitySolution::precision) > limit);
    }

    void reducesATableWorkedByHand()
    {
        // Headache, muscle pain and temperature against flu. The second and fifth patients clash, so 4 of 6
        // are settled. Either pain may go, and then temperature alone settles 3 and the other pain none.
        const Reduct reduct =
            must(reduce({{{0, 1, 1, 0, 1, 0}, {1, 0, 1, 1, 0, 1}, {1, 1, 2, 0, 1, 2}}, {1, 1, 1, 0, 0, 1}}));
        QCOMPARE(reduct.dependency, 4.0 / 6);
        QCOMPARE(reduct.attributes.back(), 2);
        QCOMPARE(reduct.weights, (std::vector{0.2, 0.8}));

        // Neither twin has any significance until the other has gone.
        QCOMPARE(must(reduce({{{0, 0, 1}, {0, 0, 1}}, {0, 0, 1}})).weights, std::vector{1.0});
        const DecisionTable cut = DecisionTable::of(frameFrom({{6, 1, 5, 2, 4, 3}, {0, 1, 1, 1, 1, 1}}), {});
        QCOMPARE(cut.attributes[0], (std::vector<std::uint8_t>{2, 0, 2, 0, 1, 1}));
        QVERIFY(cut.attributes[1][0] != cut.attributes[1][1]);
    }

    void analysesVarianceAndAgreementAsByHand()
    {
        // 42 between on 2 degrees of freedom, and 6 within on 6. For F(2, 6), p is (1 + F / 3) to the -3.
        const Anova anova = Anova::of(std::vector{1.0, 2.0, 3.0, 2.0, 3.0, 4.0, 6.0, 7.0, 8.0, missing},
                                      std::vector{0, 0, 0, 1, 1, 1, 2, 2, 2, 2}, 4);
        VERIFY_NEAR(anova.f, 21, 1e-9);
        VERIFY_NEAR(anova.p, 1.0 / 512, 1e-12);
        QVERIFY(isMissing(Anova::of(std::vector{1, 1, 1}, std::vector{0, 0, 1}, 2).p));
        QCOMPARE(agreementOf({0, 0, 1, 1, 2, 2}, {0.9, 0.6, 0.7, 0.5, 0.2, 0.1}), 4.0 / 6);
    }

    void breedingClimbsAndNeverLosesItsBest()
    {
        Hill hill;
        for (const bool isAdaptive : {false, true}) {
            // The best of as many random draws, 800, would lie 0.893 x (3 / (4 pi 800))^(1/3) = 0.060 away.
            Moments distances;
            for (int seed = 1; seed <= 20; ++seed) {
                const Evolution evolution =
                    must(evolve(hill, {.generations = 40, .isAdaptive = isAdaptive}, Random(seed), {}));
                QVERIFY(std::ranges::is_sorted(evolution.bestFitness));
                distances.add(1 / evolution.best.fitness - 0.01);
            }
            QVERIFY2(distances.mean() < 0.04, qPrintable(QString::number(distances.mean())));
        }
        QCOMPARE(adaptiveShare(4, 2, 10), 0.75);
        QCOMPARE(adaptiveShare(1, 2, 10), 1.0);
        QCOMPARE(adaptiveShare(2, 2, 2), 1.0);
    }

    void geneticKMeansIsNoWorseThanTenRestarts()
    {
        const Breeding breeding = Breeding::read(Configured<Learner>::of(kMeansLearner()).settings);
        int clearWins = 0;
        for (int count = 3; count <= 12; ++count) {
            Random random(count);
            std::vector<std::vector<float>> columns(3);
            for (int blob = 0; blob < count + 1; ++blob) {
                for (std::vector<float>& column : columns) {
                    const double centre = random.uniform(-10, 10);
                    for (int row = 0; row < 10 + 5 * blob; ++row)
                        column.push_back(float(random.normal(centre)));
                }
            }
            const PointCloud points(frameFrom(columns));
            double restarts = std::numeric_limits<double>::max();
            for (int restart = 0; restart < 10; ++restart)
                restarts =
                    std::min(restarts, must(points.plain(count, random.stream(restart))).errors.back());
            const Genes centres = must(points.genetic(count, breeding, random)).centres;
            double error = 0;
            for (int row = 0; const int centre : points.nearest(centres)) {
                for (int column = 0; column < 3; ++column)
                    error += std::pow(columns[column][row] - centres[3 * centre + column], 2);
                ++row;
            }
            QVERIFY2(error <= restarts * (1 + 1e-4), qPrintable(QString::number(count)));
            clearWins += error < 0.99 * restarts;
        }
        QVERIFY(clearWins > 0);
    }

    void aWatcherSeesEachGenerationAndChangesNothing()
    {
        const TrainingSet data = allOf(makeTable({}));
        const auto framesOf = [&](const QByteArray& json) {
            const Recipe recipe = methodFrom(json).recipe;
            std::vector<Exhibit> frames;
            const auto scoresWith = [&](const Watcher& watcher) {
                return must(fitPipeline(recipe, data, {.random = Random(1), .watcher = watcher}))
                    .pipeline.score(data.frame);
            };
            const bool isSame =
                scoresWith([&](const Exhibit& frame) { frames.push_back(frame); }) == scoresWith({});
            return isSame ? frames : std::vector<Exhibit>();
        };
        const std::vector<Exhibit> search = framesOf(
            R"({"steps": [{"id": "fill"}], "learner": {"id": "tree"}, "search": {"population": 4, "generations": 3}})");
        QCOMPARE(search.size(), 3);
        QCOMPARE(search[1].traces[0].y.size(), 2);

        const std::vector<Exhibit> maps = framesOf(
            R"({"steps": [{"id": "fill"}], "learner": {"id": "k-means", "settings": {"generations": 40}}})");
        QCOMPARE(maps.size(), 40);
        QVERIFY(maps.front().traces.back().x != maps.back().traces.back().x);
        // Once they have settled, each centre is the mean of its rows, on any plane.
        for (int cluster = 0; cluster < 3; ++cluster)
            VERIFY_NEAR(maps.back().traces.back().x[cluster], momentsOf(maps.back().traces[cluster].x).mean(),
                        0.02);
    }

    void principalComponentsFollowTheSpread()
    {
        const Exhibit::Trace places = PrincipalPlane(frameFrom({{13, 7, 11, 9}, {23, 17, 19, 21}}))
                                          .placesOf(std::array{13.0F, 23.0F, 11.0F, 19.0F});
        VERIFY_NEAR(std::abs(places.x[0]), std::sqrt(18), 1e-3);
        VERIFY_NEAR(std::abs(places.y[1]), std::sqrt(2), 1e-3);
        VERIFY_NEAR(places.y[0], 0, 1e-3);
    }

    void selectionFindsPlantedSignalsAmongNoise()
    {
        for (const Step* step : {&eliminationStep(), &significanceStep()}) {
            TrainingSet data = allOf(makeTable({.companies = 900, .columns = 20, .signal = 2}));
            Remarks remarks;
            must(step->fit(data, {Configured<Step>::of(*step).settings, Random(1), {}, remarks}));
            QVERIFY(data.frame.ids.contains("x0") && data.frame.ids.contains("x1"));
            // A forest's error is nearly flat over subsets that hold both, so some noise stays.
            QVERIFY2(data.frame.columnCount() <= 2 + 18 / 2, qPrintable(data.frame.ids.join(' ')));
            QCOMPARE(remarks.exhibits.back().names.first(2), (QStringList{"x0", "x1"}));
        }
    }

    void takesOffTheMeanOfTheClosestCleanPeers()
    {
        // In the first year C0, C1 and C2 lie one way from the mean, and C3 and C4 the other. C2 is positive.
        Source source = makeTable({.companies = 5, .years = 2, .columns = 1});
        source.columns[0].column.values = {19, 20, 18, 14, 19, 50, 1, 3, 2, 7};
        source.columns[1].column.values = {0, 0, 0, 0, 0, 1, 0, 0, 0, 0};
        TrainingSet data = allOf(source);
        fitStep(peerDeviationStep(), data);
        QCOMPARE(gather(data.frame.column(0), std::array{1, 3, 5, 7}),
                 (std::vector<float>{20 - 14, 14 - 20, 50 - 17, 3 - 7}));

        // No cosine is above 1, so each takes the mean of all the other clean companies.
        data = allOf(source);
        fitStep(peerDeviationStep(), data, {{"leastCosine", 1}});
        QCOMPARE(gather(data.frame.column(0), std::array{1, 5}), (std::vector<float>{20 - 8, 50 - 11}));
    }

    void peerDeviationRemovesAnIndustryShock()
    {
        Source source = market();
        for (size_t row = 0; row < source.rows.size(); ++row) {
            const CompanyPeriod& key = source.rows[row];
            source.columns[0].column.values[row] += (key.company + key.year) % 2 == 0 ? 8 : 0;
            source.columns[1].column.values[row] = double(row % 7);
        }
        const AnalysisData analysis = analysisDataFrom(source);
        QVERIFY(aucOf(analysis, {quick("logistic")}) < 0.76);
        QVERIFY(aucOf(analysis, {quick("sm-logistic")}) > 0.85);
    }

    void peersComeFromTheProjectThatIsScored()
    {
        TrainingSet trained = allOf(market());
        const TransformPtr deviation = fitStep(peerDeviationStep(), trained);
        Source other = market(2);
        other.companies.replaceInStrings("C", "D");
        for (double& value : other.columns[3].column.values)
            value = 1;
        QCOMPARE(std::ranges::max(sortedKnown(deviation->apply(allOf(other).frame).column(3))), 0.0F);
    }

    void leavesFinancialFirmsOutOfTraining()
    {
        TrainingSet data{frameFrom({{1, 2, 3}}), {0, 1, 1}};
        data.frame.facts =
            std::make_shared<std::vector<RowContext>>(std::vector<RowContext>{{}, {.isFinancial = true}, {}});
        QVERIFY(!fitStep(excludeFinancialStep(), data));
        QCOMPARE(data.frame.column(0), (std::vector<float>{1, 3}));
    }

    void boostsOneStumpAsByHand()
    {
        const TrainingSet data{frameFrom({{0, 0, 0, 0, 1, 1, 1, 1}}), {0, 0, 0, 1, 0, 1, 1, 1}};
        const auto scoresOf = [&](const Learner& learner, QJsonObject settings) {
            for (const char* key : {"treeCount", "learningRate", "leafRows"})
                settings[key] = 1;
            Remarks remarks;
            return must(learner.fit(
                            data,
                            {Configured<Learner>::of(learner, settings).settings, Random(1), {}, remarks}))
                ->score(data.frame);
        };
        // The leaves are 1/4 and 3/4, so the error is 3/8 and the tree's say is log(5/3).
        VERIFY_NEAR(scoresOf(rusBoostLearner(), {}).back(), std::log(5.0 / 3) / 2, 1e-6);

        // Each side has a gradient of 1 and a curvature of 1, and the penalty adds 1.
        SKIP_WITHOUT(xgBoostLearner().about().unavailability);
        const std::vector<double> scores = scoresOf(xgBoostLearner(), {{"l2", 1}, {"rowShare", 1}});
        VERIFY_NEAR(scores.front(), -0.5, 1e-6);
        VERIFY_NEAR(scores.back(), 0.5, 1e-6);
    }

    void sequenceGradientsMatchDifferences()
    {
        Random random(2);
        const SequenceNetwork network{3, 4, 3};
        Sequences batch{3, {}, {{1, 0, 0}, {1, 1, 0}, {1, 1, 1}}};
        for (const std::vector<float>& mask : batch.masks) {
            std::vector<float>& values = batch.values.emplace_back();
            for (int cell = 0; cell < 9; ++cell)
                values.push_back(mask[cell / 3] * float(random.normal()));
        }
        const std::vector<ClassLabel> labels{1, 0, 1};
        std::vector<float> weights(network.weightCount());
        std::ranges::generate(weights, [&] { return float(random.normal(0, 0.7)); });
        std::vector<float> gradient;
        std::vector<float> unused;
        network.loss(batch, labels, weights, gradient);
        QVERIFY(std::ranges::count_if(gradient, [](float slope) { return std::abs(slope) > 1e-3; }) >
                std::ssize(gradient) / 2);
        for (size_t index = 0; index < weights.size(); ++index) {
            const auto lossAt = [&](float shift) {
                std::vector<float> moved = weights;
                moved[index] += shift;
                return network.loss(batch, labels, moved, unused);
            };
            VERIFY_NEAR((lossAt(0.01F) - lossAt(-0.01F)) / 0.02, gradient[index], 5e-5);
        }

        // Masked years change nothing.
        const Sequences alone{1, {{batch.values[2].begin() + 6, batch.values[2].end()}}, {{1}}};
        VERIFY_NEAR(network.margins(alone, weights)[0], network.margins(batch, weights)[2], 1e-6);
    }

    void sequenceLearnerReadsEarlierYears()
    {
        // The only sign of a positive year lies two years before it.
        Source source = makeTable({.companies = 300, .years = 6, .columns = 2, .signal = 0});
        for (size_t row = 0; row < source.rows.size(); ++row)
            source.columns[2].column.values[row] =
                row % 6 < 2 ? missing : source.columns[0].column.values[row - 2] > 0.5;
        const AnalysisData analysis = analysisDataFrom(source);
        QVERIFY(aucOf(analysis,
                      {methodFrom(
                          R"({"learner": {"id": "lstm-cnn", "settings": {"learningRate": 0.01}}})")}) > 0.95);
        VERIFY_NEAR(aucOf(analysis, {quick("logistic")}), 0.5, 0.06);
    }

    void searchRescuesBadSettingsWithoutTrustingMadeUpRows()
    {
        Method method = methodFrom(
            R"({"steps": [{"id": "fill"}, {"id": "smote"}], "search": {"population": 6, "generations": 3},
                                       "learner": {"id": "tree", "settings": {"leafRows": 100000}}})");
        QVERIFY(aucOf(analysisDataFrom(market()), {method}) > 0.8);

        // On noise no candidate can beat the base rate, unless its test rows were made from its training
        // rows.
        const TrainingSet noise = allOf(makeTable({.companies = 900, .positiveShare = 0.1, .signal = 0}));
        const Fitted fitted =
            must(fitPipeline(method.recipe, noise, {.random = Random(1), .wantsHeldOut = true}));
        QCOMPARE(fitted.heldOut.size(), noise.labels.size());
        VERIFY_NEAR(Ranking(fitted.heldOut, noise.labels).auc(), 0.5, 0.1);
    }

    void industriesGetTheirOwnModelsByName()
    {
        // The signal points up in one industry and down in the other.
        const auto opposed = [](const QStringList& names) {
            Source source =
                makeTable({.companies = 600, .columns = 1, .signal = 2, .seed = quint64(names.size())});
            addIndustries(source, names);
            for (size_t row = 0; row < source.rows.size(); ++row) {
                double& value = source.columns[0].column.values[row];
                value = names[qsizetype(row) % names.size()] == "Shops" ? 1 - value : value - 1;
            }
            return source;
        };
        const Method method = quick("logistic+industries");
        const TrainingSet other = allOf(opposed({"Farms", "Shops", "Mines"}));
        const Pipeline pipeline =
            must(fitPipeline(method.recipe, allOf(opposed({"Mines", "Shops"})), {Random(1)})).pipeline;
        const std::vector<double> scores = pipeline.score(other.frame);
        std::vector<int> known = firstIndexes(600);
        std::erase_if(known, [](int row) { return row % 3 == 0; });
        QVERIFY(Ranking(gather(scores, known), gather(other.labels, known)).auc() > 0.87);
        QVERIFY(std::ranges::none_of(scores, isMissing));
    }

    void saysWhatTheDataCannotSupport_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("companies");
        QTest::addColumn<QString>("words");
        QTest::newRow("no earlier years") << "lstm-cnn" << 100 << "Import consecutive years";
        QTest::newRow("no industries") << "logistic+industries" << 100 << "role \"industry\"";
        QTest::newRow("too few peers") << "sm-logistic" << 8 << "too few peers";
        QTest::newRow("too few positives") << "rfecv-ga-lightgbm" << 8 << "rarer class has 2";
    }

    void saysWhatTheDataCannotSupport()
    {
        QFETCH(QString, id);
        QFETCH(int, companies);
        QFETCH(QString, words);
        SKIP_WITHOUT(quick(id).recipe.unavailability());
        Source source = makeTable({.companies = companies});
        for (int row = 0; row < companies; ++row)
            source.columns.back().column.values[row] = row % 2;
        VERIFY_CONTAINS(
            messageOf(prepareExperiment(analysisDataFrom(source), {quick(id), {}, {.split = {.folds = 2}}})),
            words);
    }

    void learnsASignalAndNotShuffledLabels_data() { addMethodRows(); }

    void learnsASignalAndNotShuffledLabels()
    {
        QFETCH(QString, id);
        SKIP_WITHOUT(quick(id).recipe.unavailability());
        const AnalysisData analysis = analysisDataFrom(market());
        QVERIFY(aucOf(analysis, {quick(id), {}, {.split = {.folds = 2}}}) > 0.8);
        VERIFY_NEAR(aucOf(analysis, {quick(id), {}, {.split = {.folds = 2}, .shufflesLabels = true}}), 0.5,
                    0.07);
    }

    void aFoldNeverReachesItsOwnModel_data() { addMethodRows(); }

    void aFoldNeverReachesItsOwnModel()
    {
        QFETCH(QString, id);
        const Method method = quick(id);
        SKIP_WITHOUT(method.recipe.unavailability());
        // The tested fold is each fifth row, so that a company's other years do train.
        Source source = market();
        Column folds{ColumnKind::Fold, "fold"};
        for (size_t row = 0; row < source.rows.size(); ++row)
            folds.values.push_back(row % 5 == 0 ? 0 : -1);
        source.columns.push_back({folds});
        const auto fit = [&](int threads) {
            setThreadCount(threads);
            const Experiment experiment = must(
                prepareExperiment(analysisDataFrom(source), {method, {}, {.split = {Split::Kind::Column}}}));
            ArchiveWriter archive;
            must(fitPipeline(method.recipe, experiment.trainingSet(experiment.folds[0]), {Random(1)}))
                .pipeline.save(archive);
            ArchiveReader reader(archive.bytes());
            return std::pair(archive.bytes(),
                             Pipeline::load(reader, method.recipe, 5).value().score(experiment.tested.frame));
        };
        const auto change = [&](ColumnKind kind) {
            for (SourceColumn& each : source.columns) {
                for (size_t row = 0; row < source.rows.size() && each.column.kind == kind; row += 5)
                    each.column.values[row] = 1 - each.column.values[row];
            }
        };
        const auto before = fit(1);
        change(ColumnKind::Label);
        QVERIFY(fit(3) == before);
        change(ColumnKind::Indicator);
        const auto after = fit(2);
        QVERIFY(after.first == before.first);
        QVERIFY(after.second != before.second);
    }
};

QTEST_GUILESS_MAIN(TestPapers)
#include "TestPapers.moc"
