#include "core/operations/DataChanges.h"
#include "core/operations/ReviewChanges.h"
#include "core/project/Database.h"
#include "core/project/ProjectFile.h"
#include "core/report/Schedules.h"
#include "core/review/Findings.h"
#include "core/review/WhatIf.h"
#include "core/simulation/Market.h"
#include "core/statements/TieOut.h"
#include "core/support/Random.h"
#include "tests/support/Checks.h"
#include "tests/support/Companies.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Engagement withMateriality(double amount, ExpectationBasis basis = ExpectationBasis::LastYear)
{
    return {
        .planning = {.materiality = {.basis = MaterialityBasis::Fixed, .amount = amount}, .basis = basis}};
}

Assessment receivables(const ReviewPtr& review)
{
    return assess(*review, *review->context().findAnalytic("expected_receivables"), review->position());
}

/// The client, then peers 1 to 8 with revenue of 200 times their number and that many times 2% of it owed.
/// The first five share the client's industry.
std::vector<Statements> withPeers()
{
    std::vector<Statements> years = workedExample();
    years[1].industry = "Tools";
    for (int peer = 1; peer <= 8; ++peer)
        years.push_back(
            {2024,
             {{"revenue", 200 * peer}, {"total_assets", 190 * peer}, {"receivables", 4 * peer * peer}},
             QString::number(peer),
             peer <= 5 ? "Tools" : "Food"});
    return years;
}

QStringList peerNames(const ReviewPtr& review)
{
    QStringList names;
    for (const PeerGroup::Member& member : review->peers().members())
        names << review->context().panel().companyOf(member.row);
    return names;
}

Change adding(const std::vector<Statements>& years, const QString& name)
{
    return addSources({std::make_shared<Source>(sourceOf(years, name))});
}

Change recording(const Finding& finding)
{
    return editEngagement({}, "Client", [finding](Engagement& engagement) { engagement.put(finding); }).apply;
}

} // namespace

class TestReview : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates)); }

    void anExceptionIsPutInMoney()
    {
        const ReviewPtr review = reviewOf(workedExample({}, 1e6), withMateriality(15e6));
        QCOMPARE(
            describe(*review, receivables(review)),
            "Receivables are $60m above what last year's collection period implies, 4.0 times materiality.");
        QCOMPARE(worthAsking(*review).front().topic, "expected_receivables");
    }

    void thresholds_data()
    {
        QTest::addColumn<double>("actual"); // against 120
        QTest::addColumn<double>("materiality");
        QTest::addColumn<Flag>("flag");
        QTest::newRow("exactly materiality is an alert") << 180.0 << 60.0 << Flag::Alert;
        QTest::newRow("above performance materiality is watched") << 180.0 << 70.0 << Flag::Watch;
        QTest::newRow("below performance materiality is clear") << 180.0 << 81.0 << Flag::Clear;
        QTest::newRow("below ten percent is clear") << 131.0 << 1.0 << Flag::Clear;
        QTest::newRow("the harmless direction is only watched") << 60.0 << 15.0 << Flag::Watch;
        QTest::newRow("unreported is unknown") << missing << 15.0 << Flag::Unknown;
    }

    void thresholds()
    {
        QFETCH(double, actual);
        QFETCH(double, materiality);
        QTEST(receivables(reviewOf(workedExample({{"receivables", actual}}), withMateriality(materiality)))
                  .flag,
              "flag");
    }

    void expectationsComeFromFourBases()
    {
        std::vector<Statements> years = withPeers();
        years.push_back({2021, {{"revenue", 1000}, {"receivables", 60}}});
        years.push_back({2022, {{"revenue", 1000}, {"receivables", 80}}});
        VERIFY_NEAR(receivables(reviewOf(years, withMateriality(15))).expected, 0.10 * 1200, 1e-9);
        VERIFY_NEAR(receivables(reviewOf(years, withMateriality(15, ExpectationBasis::Trend))).expected,
                    0.12 * 1200, 1e-9);
        VERIFY_NEAR(receivables(reviewOf(years, withMateriality(15, ExpectationBasis::Peers))).expected,
                    0.06 * 1200, 1e-9);
        Engagement budgeted = withMateriality(15, ExpectationBasis::Budget);
        VERIFY_CONTAINS(receivables(reviewOf(years, budgeted)).gap, "No budget");
        budgeted.planning.budget[{"expected_receivables", 2024}] = 175;
        QCOMPARE(receivables(reviewOf(years, budgeted)).difference, 5);
    }

    void materialityAvoidsAThinProfitAndAnUnconfirmedUnit()
    {
        QCOMPARE(reviewOf(workedExample({{"pretax_income", 100}}))->materiality(1).overall, 5);
        QCOMPARE(reviewOf(workedExample({{"pretax_income", 10}}))->materiality(1).overall, 6);
        Source unconfirmed = sourceOf(workedExample());
        unconfirmed.isScaleConfirmed = false;
        QCOMPARE(receivables(reviewOf(unconfirmed, withMateriality(15))).flag, Flag::Unknown);
    }

    void unknownIsNeverGreen()
    {
        const ReviewPtr review = reviewOf(workedExample({{"revenue", 1000}, {"receivables", missing}}));
        const Table grid = flagSchedule(review, 2).table;
        QCOMPARE(grid.rows[0][2].text, "Partly known");
        QCOMPARE(grid.rows[0][2].tone, Tone::Muted);
        for (const std::vector<Cell>& row : flagSchedule(reviewOf({{2024, {{"revenue", 10}}}}), 1).table.rows)
            QCOMPARE(row[1].tone, Tone::Muted);
    }

    void peersAreChosenByEachRule()
    {
        const auto chosen = [](const PeerChoice& choice) {
            return reviewOf(withPeers(), {.planning = {.peers = choice}});
        };
        const ReviewPtr industry = chosen({});
        QCOMPARE(peerNames(industry), (QStringList{"5", "4", "3", "2", "1"}));
        QCOMPARE(industry->peers().description(), "5 companies in Tools");
        const Quartiles quartiles =
            industry->peers().quartiles(industry->catalogue().at("receivables_to_revenue"), 2024);
        QCOMPARE(quartiles.lower, 0.04);
        QCOMPARE(quartiles.upper, 0.08);
        QCOMPARE(peerNames(chosen({PeerRule::Size, 3})), (QStringList{"6", "7", "5"}));
        const ReviewPtr picked = chosen({.rule = PeerRule::Picked, .picked = {"Client", "2", "8"}});
        QCOMPARE(peerNames(picked), (QStringList{"8", "2"}));
        QVERIFY(isMissing(picked->peers().quartiles(picked->catalogue().at("asset_turnover"), 2024).median));
    }

    void theMostSimilarPeerIsAScaledCopy()
    {
        std::vector<Statements> years{workedExample()[1], workedExample({}, 50)[1]};
        years[1].company = "Copy";
        Random random(2);
        for (int other = 0; other < 20; ++other) {
            years.push_back({2024, years[0].figures, QString::number(other)});
            for (auto& [id, value] : years.back().figures)
                value *= random.uniform(0.6, 1.1);
        }
        const ReviewPtr review = reviewOf(years, {.planning = {.peers = {PeerRule::Similarity, 5}}});
        QCOMPARE(peerNames(review).first(), "Copy");
        VERIFY_NEAR(review->peers().members().front().similarity, 1, 1e-9);
        QVERIFY(!peerNames(review).contains("Client"));
    }

    void aLoneClientStandsAgainstItsIndustry()
    {
        std::vector<Statements> years = workedExample();
        years[1].industry = "3571";
        const ReviewPtr review = reviewOf(years);
        VERIFY_CONTAINS(describePeers(*review), "Machinery and computers");
        VERIFY_CONTAINS(describePeers(*review), "CC BY-SA");
        const Quartiles quartiles = review->peers().quartiles(review->catalogue().at("current_ratio"), 2024);
        QVERIFY(quartiles.count >= 15 && quartiles.lower < quartiles.median &&
                quartiles.median < quartiles.upper);
    }

    void percentilesCountEachCompanyOnce()
    {
        std::vector<Statements> years;
        for (int company = 1; company <= 17; ++company) {
            years.push_back({2015,
                             {{"current_assets", 999}, {"current_liabilities", 1}},
                             QString::number(company),
                             "3571"});
            years.push_back({2016,
                             {{"current_assets", company}, {"current_liabilities", 1}},
                             QString::number(company),
                             "3571"});
        }
        VERIFY_CONTAINS(must(computeIndustryPercentiles(reviewOf(years)->context())),
                        "\n35,current_ratio,17,2016,5,9,13");
        VERIFY_CONTAINS(messageOf(computeIndustryPercentiles(reviewOf(workedExample())->context())),
                        "SIC code");
    }

    void shippedPercentilesComeFromTheirCommand()
    {
        const QString file = sharedFile("data/sec-companies.csv");
        if (file.isEmpty())
            QSKIP("../shared is absent");
        const QTemporaryDir folder;
        QCOMPARE(runCli({"import", folder.filePath("sec.tickmark"), file, "--scale", "1"}).status, 0);
        QVERIFY2(runCli({"percentiles", folder.filePath("sec.tickmark")}).out ==
                     contentsOf("resources/benchmarks/percentiles.csv"),
                 "Rebuild the file as docs/samples.md says");
    }

    void dupontEffectsAddUp()
    {
        std::vector<Statements> years = workedExample({{"net_income", 96}, {"equity", 400}});
        years[0].figures.insert({{"net_income", 50}, {"equity", 500}});
        const ReviewPtr review = reviewOf(years);
        VERIFY_NEAR(review->value("margin_effect", 1), 0.06, 1e-12);
        VERIFY_NEAR(review->value("turnover_effect", 1), 0, 1e-12);
        VERIFY_NEAR(review->value("leverage_effect", 1), 0.08, 1e-12);
        VERIFY_NEAR(review->value("return_on_equity_change", 1), 0.24 - 0.10, 1e-12);
    }

    void whatIfSaysHowMuchRevenueWouldBeFalse()
    {
        const ReviewPtr review = reviewOf(workedExample({}, 1e6));
        const Trial trial = trialFor(*review, "expected_receivables");
        const TrialAnswer answer = answerTrial(*review, trial);
        VERIFY_NEAR(answer.size, 60e6 / 0.9, 1); // (180 - x) / (1200 - x) = 10%
        VERIFY_CONTAINS(answer.sentence, "Reversing $66.7m, or 5.6% of reported revenue");
        const CompanyReview adjusted = trial.at(*review, answer.size);
        VERIFY_NEAR(adjusted.value("dsri", 1), 1, 1e-6);
        QVERIFY(isMissing(adjusted.value("net_income", 1)));
        QCOMPARE(review->value("revenue", 1), 1200e6);
        QCOMPARE(trial.limit(*review), 180e6);

        const Trial onScore = trialFor(*review, "beneish_m");
        VERIFY_NEAR(onScore.response(onScore.at(*review, answerTrial(*review, onScore).size)), -1.78, 1e-6);
    }

    void aShortfallIsExplainedByBookingTheEntry()
    {
        const ReviewPtr review = reviewOf(workedExample({{"receivables", 30}}));
        const Trial trial = trialFor(*review, "expected_receivables");
        QCOMPARE(trial.entry.amount, 1);
        VERIFY_NEAR(answerTrial(*review, trial).size, 100, 1e-4); // 130 is 10% of 1,300
    }

    void anyEntriesKeepTheBooksBalanced()
    {
        const CompanyReview review =
            reviewOf(must(simulateMarket({.companies = 6, .years = 4})))->seenFrom(1);
        const double size = review.value("total_assets", 1);
        Random random(7);
        for (int round = 0; round < 200; ++round) {
            std::vector<Posting> entries(1 + random.below(3));
            for (Posting& entry : entries)
                entry = {Account(random.below(accountCount)), Account(random.below(accountCount)),
                         size * random.uniform(-0.1, 0.1)};
            const CompanyReview adjusted = withEntries(review, entries);
            QCOMPARE(adjusted.value("total_assets", 0), review.value("total_assets", 0));
            for (int position = 1; position < review.results().size(); ++position) {
                const auto at = [&](const char* id) { return adjusted.value(id, position); };
                VERIFY_NEAR(at("total_assets") - at("total_liabilities"), at("total_equity"), 1e-9 * size);
                VERIFY_NEAR(at("operating_cash_flow") + at("investing_cash_flow") + at("financing_cash_flow"),
                            at("cash") - adjusted.value("cash", position - 1), 1e-9 * size);
            }
        }
    }

    void theSimulatedMarketTiesAndRepeats()
    {
        const auto market = [](quint64 seed) {
            return Dataset({std::make_shared<Source>(
                must(simulateMarket({.companies = 120, .seed = seed, .schemeRate = 0.1})))});
        };
        const Dataset data = market(4);
        const TieOutTally tally = tieOutAll(data);
        QVERIFY(tally.checked > 4 * data.panel().rowCount());
        QCOMPARE(tally.failures.size(), 0);
        QVERIFY(std::ranges::count(data.panel().find(ColumnKind::Label, "fraud")->values, 1) > 0);
        QVERIFY(market(4).panel().item("revenue")->values == data.panel().item("revenue")->values);
        QVERIFY(market(5).panel().item("revenue")->values != data.panel().item("revenue")->values);
    }

    void aFindingSurvivesAnImportAndGoesStale()
    {
        const QTemporaryDir folder;
        Project project =
            must(createProject(folder.filePath("client.tickmark"), adding(workedExample(), "draft.csv")));
        Finding finding = findingOn(*must(reviewCompany(project, "Client")), "expected_receivables", 2024);
        finding.explanation = "'); DROP TABLE engagements; -- 应收";
        finding.prepared = {"Preparer", QDate(2025, 2, 1)};
        project = must(changeProject(project, recording(finding)));

        const auto reimported = [&](const Figures& changes) {
            project = must(changeProject(project, adding(workedExample(changes), "final.csv")));
            return must(reviewCompany(must(openProject(project.path)), "CLIENT"));
        };
        ReviewPtr review = reimported({{"cash", 45}});
        QVERIFY(review->engagement().findings == std::vector{finding});
        QCOMPARE(changesSince(finding, *review), QStringList());

        review = reimported({{"receivables", 150}});
        QCOMPARE(changesSince(finding, *review), {"Trade receivables for 2024 was 180 and is now 150."});
        VERIFY_CONTAINS(reviewCautions(*review).join(' '), "One finding rests on figures");
        QVERIFY(std::ranges::any_of(revisionSchedule(review).table.rows, [](const auto& row) {
            return row[0].text == "Trade receivables" && row[5].text == "-30";
        }));
        const Finding updated = onCurrentFigures(finding, *review);
        VERIFY_CONTAINS(updated.observation, "$30 above");
        QCOMPARE(updated.explanation, finding.explanation);
        QVERIFY(updated.prepared.name.isEmpty() && changesSince(updated, *review).isEmpty());
    }

    void signOffsLapseWithWhatTheyCovered()
    {
        const Finding signedOff{.observation = "Seen", .reviewed = {"Reviewer", QDate(2025, 2, 1)}};
        Finding edited = signedOff;
        edited.status = FindingStatus::Closed;
        QCOMPARE(amended(signedOff, edited).reviewed.name, "Reviewer");
        edited.evidence = "Something else";
        QVERIFY(amended(signedOff, edited).reviewed.name.isEmpty());

        const Engagement engagement{.covers = {{2024,
                                                {.prepared = signedOff.reviewed,
                                                 .signedDigest = paperDigest(*reviewOf(workedExample()))}}}};
        QCOMPARE(standingCover(*reviewOf(workedExample(), engagement)).prepared.name, "Reviewer");
        QVERIFY(standingCover(*reviewOf(workedExample({{"cash", 41}}), engagement)).prepared.name.isEmpty());
    }

    void badEditsAreRefusedAndChangeNothing()
    {
        const QTemporaryDir folder;
        Project project =
            must(createProject(folder.filePath("client.tickmark"), adding(workedExample(), "draft.csv")));
        project = must(changeProject(
            project, saveFormula({.id = "first_one", .name = "First", .formula = "cash * 2"}).apply));
        project = must(changeProject(
            project, saveFormula({.id = "second_one", .name = "Second", .formula = "first_one + 1"}).apply));
        VERIFY_CONTAINS(messageOf(changeProject(project, removeFormula("first_one").apply)), "second_one");
        VERIFY_CONTAINS(
            messageOf(changeProject(
                project,
                editEngagement({}, "Client", [](Engagement& each) { each.planning.materiality.share = 2; })
                    .apply)),
            "out of range");
        const ReviewPtr review = must(reviewCompany(must(openProject(project.path)), "Client"));
        QCOMPARE(review->value("second_one", 1), 81);
        VERIFY_CONTAINS(messageOf(typeFacts(*review, {{"largest_holder_share", 35}}, {})), "between 0 and 1");
        VERIFY_CONTAINS(messageOf(reviewCompany(project, "Cli")), "such as \"Client\"");

        must(writeProjectFile(project.path, [](Database& database) {
            return database.run("INSERT INTO engagements VALUES ('client', ?)",
                                {QByteArray("{\"planning\": 3}")});
        }));
        VERIFY_CONTAINS(messageOf(openProject(project.path)), "planning and findings");
    }
};

QTEST_GUILESS_MAIN(TestReview)
#include "TestReview.moc"
