#include "core/indicators/Reference.h"
#include "core/operations/DataChanges.h"
#include "core/operations/ReviewChanges.h"
#include "core/operations/Samples.h"
#include "core/review/Assessment.h"
#include "core/support/Random.h"
#include "tests/support/Checks.h"
#include "tests/support/Companies.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Reading latest(const ReviewPtr& review, const QString& id)
{
    return review->read(review->catalogue().at(id).node, review->position());
}

Reading latest(const std::vector<Statements>& years, const QString& id)
{
    return latest(reviewOf(years), id);
}

Reading evaluated(const QString& formula, const std::vector<Statements>& years = workedExample())
{
    return latest(reviewOf(years, {}, {{.id = "mine", .name = "Mine", .formula = formula}}), "mine");
}

std::vector<Statements> unchanged(const Figures& figures, int years)
{
    std::vector<Statements> all;
    for (int year = 2025 - years; year < 2025; ++year)
        all.push_back({year, figures});
    return all;
}

/// In millions of dollars.
std::vector<Statements> twoYears(Figures figures, double lastProfit, double scale = 1e6)
{
    for (auto& [id, value] : figures)
        value *= scale;
    figures["price_index"] = 500;
    std::vector<Statements> years = unchanged(figures, 2);
    years[0].figures["net_income"] = lastProfit * scale;
    return years;
}

const Figures sound{
    {"total_assets", 1000}, {"total_liabilities", 400}, {"current_assets", 500}, {"current_liabilities", 200},
    {"net_income", 80},     {"pretax_income", 110},     {"depreciation", 30},    {"retained_earnings", 300},
    {"ebit", 120},          {"revenue", 1500},          {"market_value", 1200}};
const Figures insolvent{{"total_assets", 1000},  {"total_liabilities", 1900},
                        {"current_assets", 200}, {"current_liabilities", 900},
                        {"net_income", -400},    {"pretax_income", -400},
                        {"depreciation", 30},    {"retained_earnings", -1100},
                        {"ebit", -300},          {"revenue", 500},
                        {"market_value", 10}};

Project sampleProject(const QTemporaryDir& folder, const QString& id)
{
    return must(createProject(folder.filePath(id + ".tickmark"), addSample(id)));
}

} // namespace

class TestIndicators : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates)); }

    void beneishWorkedExample()
    {
        const ReviewPtr review = reviewOf(workedExample());
        const Figures expected{{"dsri", 1.5},    {"gmi", 1.142857},  {"aqi", 1.1},
                               {"sgi", 1.2},     {"depi", 1.141414}, {"sgai", 0.95},
                               {"lvgi", 1.0625}, {"tata", 0.029167}, {"beneish_m", -1.584875}};
        for (const auto& [id, value] : expected)
            VERIFY_NEAR(latest(review, id).value, value, 1e-6);
        const Score& score = *review->catalogue().findScore("beneish_m");
        double sum = score.baseline();
        for (const ScorePart& part : partsOf(*review, score, 1))
            sum += part.points;
        VERIFY_NEAR(sum, -1.584875, 1e-6);
    }

    void beneishBaselinesAndCutOffs()
    {
        const auto grownBy = [](double growth, const QString& id) {
            std::vector<Statements> years = workedExample();
            years[0].figures.insert({{"net_income", 70}, {"operating_cash_flow", 70}});
            for (const auto& [item, value] : years[0].figures)
                years[1].figures[item] = value * (1 + growth);
            return latest(years, id).value;
        };
        VERIFY_NEAR(grownBy(0, "beneish_m"), -2.48, 1e-9);
        VERIFY_NEAR(grownBy(0, "beneish_m5"), -2.919, 1e-9);
        VERIFY_NEAR(grownBy(0.785, "beneish_m"), -1.78, 5e-4);
        VERIFY_NEAR(grownBy(0.291, "beneish_m"), -2.22, 5e-4);
        for (const auto& [cutOff, chance] :
             Figures{{"-1.49", 0.068}, {"-1.78", 0.0375}, {"-1.89", 0.029}, {"-2.22", 0.013}})
            VERIFY_NEAR(evaluated("normal_cdf(" + cutOff + ")").value, chance, 5e-4);
    }

    void beneishSubstitutesOnlyWhatThePaperDoes()
    {
        const Reading withoutOverheads = latest(workedExample({{"sga", missing}}), "beneish_m");
        VERIFY_NEAR(withoutOverheads.value, -1.584875 - 0.172 * 0.05, 1e-6);
        VERIFY_CONTAINS(withoutOverheads.marks.join(' '), "A value of 1 is assumed");
        std::vector<Statements> allHard = workedExample();
        allHard[0].figures["ppe_net"] = 750;
        VERIFY_CONTAINS(latest(allHard, "beneish_m").marks.join(' '),
                        "divided by it. A value of 1 is assumed");
        VERIFY_CONTAINS(latest(workedExample({{"receivables", missing}}), "beneish_m").gap,
                        "Trade receivables for 2024: not reported");
        VERIFY_CONTAINS(latest(workedExample({{"cost_of_sales", 1300}}), "beneish_m").gap, "not above zero");
    }

    void sunbeamStaysUnderBeneishsCutOff()
    {
        const QTemporaryDir folder;
        const ReviewPtr review = must(reviewCompany(sampleProject(folder, "sunbeam"), "Sunbeam Corporation"));
        VERIFY_NEAR(latest(review, "beneish_m").value, -1.884, 5e-4);
        QCOMPARE(review->catalogue().findScore("beneish_m")->zoneOf(-1.884)->flag, Flag::Watch);
    }

    void dechowOnEnron()
    {
        const QTemporaryDir folder;
        Project project = sampleProject(folder, "enron");
        VERIFY_CONTAINS(latest(must(reviewCompany(project, "Enron Corp.")), "dechow_f").gap,
                        "receivables for 1998");

        // The sample lacks 1998's receivables. The paper's growth in cash sales implies 2,893 million, so
        // that input alone is not an independent check.
        project = must(changeProject(
            project, addCorrections(
                         {{.company = "Enron Corp.", .year = 1998, .id = "receivables", .value = 2893e6}})));
        const ReviewPtr review = must(reviewCompany(project, "Enron Corp."));
        const Figures inputs{{"rsst_accruals", 0.01659},     {"receivables_change", 0.17641},
                             {"inventory_change", 0.00718},  {"soft_assets", 0.79975},
                             {"cash_sales_growth", 1.33335}, {"earnings_change", -0.01285},
                             {"issued_securities", 1}};
        for (const auto& [id, value] : inputs)
            VERIFY_NEAR(latest(review, id).value, value, 1e-5);
        VERIFY_NEAR(latest(review, "dechow_f").value, 2.7558, 1e-4);
    }

    void dechowOnAStillCompanyWithOneLoan()
    {
        const Figures still{{"total_assets", 1000}, {"total_liabilities", 500}, {"ppe_net", 150},
                            {"cash", 50},           {"receivables", 100},       {"inventory", 90},
                            {"revenue", 900},       {"net_income", 40},         {"debt_issued", 10}};
        VERIFY_NEAR(latest(unchanged(still, 3), "dechow_f").value, 1.37, 5e-3);
        VERIFY_CONTAINS(latest(unchanged(still, 2), "dechow_f").gap, "Too few years");
    }

    void distressScores_data()
    {
        QTest::addColumn<double>("expected");
        QTest::newRow("altman_z") << 1.2 * 0.3 + 1.4 * 0.3 + 3.3 * 0.12 + 0.6 * 3 + 1.5;
        QTest::newRow("altman_z1") << 2.96904;
        QTest::newRow("altman_z2") << 5.3274;
        QTest::newRow("ohlson_o") << -6.116273;
        QTest::newRow("zmijewski_x") << -2.41544;
    }

    void distressScores()
    {
        QFETCH(double, expected);
        const QString id = QTest::currentDataTag();
        const Score& score = *Catalogue::builtIn()->findScore(id);
        const double value = latest(twoYears(sound, 60), id).value;
        VERIFY_NEAR(value, expected, 1e-6);
        QCOMPARE(score.zoneOf(value)->flag, Flag::Clear);
        QCOMPARE(score.zoneOf(latest(twoYears(insolvent, -100), id).value)->flag, Flag::Alert);

        std::vector<Statements> bank = twoYears(sound, 60);
        bank[1].industry = "6021";
        VERIFY_CONTAINS(latest(bank, id).gap, "Does not apply to a bank");
    }

    void altmanZNeverTakesBookEquity()
    {
        Figures unlisted = sound;
        unlisted.erase("market_value");
        VERIFY_CONTAINS(latest(twoYears(unlisted, 60), "altman_z").gap, "Market value of equity");
    }

    void ohlsonDependsOnTheUnit()
    {
        VERIFY_NEAR(latest(twoYears(sound, 60, 1e3), "ohlson_o").value + 6.116273, 2.81, 5e-3);
        Source unconfirmed = sourceOf(twoYears(sound, 60));
        unconfirmed.isScaleConfirmed = false;
        VERIFY_CONTAINS(latest(reviewOf(unconfirmed), "ohlson_o").gap, "Depends on the unit");
    }

    void piotroskiGivesNothingForTies()
    {
        std::vector<Statements> years = unchanged({{"total_assets", 1000},
                                                   {"net_income", 20},
                                                   {"operating_cash_flow", -1},
                                                   {"long_term_debt", 100},
                                                   {"current_assets", 300},
                                                   {"current_liabilities", 150},
                                                   {"shares_issued", 5},
                                                   {"revenue", 900},
                                                   {"cost_of_sales", 500}},
                                                  3);
        QCOMPARE(latest(years, "piotroski_f").value, 1); // a profit
        years[1].figures["net_income"] = 60;
        years[2].figures["net_income"] = 80;
        QCOMPARE(latest(years, "piotroski_f").value, 2); // and a return of 2%, 6%, 8%
        for (const auto& [id, value] : Figures{{"operating_cash_flow", 90},
                                               {"long_term_debt", 50},
                                               {"current_assets", 310},
                                               {"shares_issued", 0},
                                               {"revenue", 950}})
            years[2].figures[id] = value;
        QCOMPARE(latest(years, "piotroski_f").value, 9);
    }

    void montierCountsSixSigns()
    {
        std::vector<Statements> years = unchanged({{"net_income", 50},
                                                   {"operating_cash_flow", 60},
                                                   {"revenue", 900},
                                                   {"cost_of_sales", 500},
                                                   {"receivables", 100},
                                                   {"inventory", 80},
                                                   {"cash", 20},
                                                   {"current_assets", 230},
                                                   {"depreciation", 40},
                                                   {"ppe_gross", 600},
                                                   {"total_assets", 1000}},
                                                  2);
        QCOMPARE(latest(years, "montier_c").value, 0);
        const std::pair<QString, double> steps[]{{"operating_cash_flow", 30}, {"receivables", 110},
                                                 {"inventory", 90},           {"current_assets", 260},
                                                 {"ppe_gross", 700},          {"total_assets", 1101}};
        for (int signs = 0; const auto& [id, value] : steps) {
            years[1].figures[id] = value;
            QCOMPARE(latest(years, "montier_c").value, ++signs);
        }
    }

    void modifiedJonesFindsPlantedAccruals()
    {
        Random random(5);
        std::vector<Statements> years;
        for (int company = 0; company <= 10; ++company) {
            const double assets = random.uniform(500, 3000);
            const double growth = random.uniform(-100, 400);
            const double plant = random.uniform(200, 900);
            const double accruals =
                12 + 0.1 * (growth - 20) - 0.06 * plant + (company == 0 ? 0.08 * assets : 0);
            const QString name = QString::number(company);
            years.push_back(
                {2023, {{"total_assets", assets}, {"revenue", 1000}, {"receivables", 100}}, name});
            years.push_back({2024,
                             {{"revenue", 1000 + growth},
                              {"receivables", 120},
                              {"ppe_gross", plant},
                              {"net_income", 50 + accruals},
                              {"operating_cash_flow", 50}},
                             name});
        }
        VERIFY_NEAR(latest(years, "modified_jones").value, 0.08, 1e-8);
        years.resize(years.size() - 2);
        VERIFY_CONTAINS(latest(years, "modified_jones").gap, "Too few peers");
    }

    void benfordBandFollowsTheCount_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<double>("meanDeviation");
        QTest::addColumn<double>("percentile95");
        QTest::newRow("50") << 50 << 0.0334 << 0.0495;
        QTest::newRow("100") << 100 << 0.0237 << 0.0351;
        QTest::newRow("150") << 150 << 0.0192 << 0.0291;
        QTest::newRow("300") << 300 << 0.0136 << 0.0201;
        QTest::newRow("500") << 500 << 0.0105 << 0.0156;
        QTest::newRow("1000") << 1000 << 0.0074 << 0.0111;
    }

    void benfordBandFollowsTheCount()
    {
        QFETCH(int, count);
        QFETCH(double, meanDeviation);
        QFETCH(double, percentile95);
        constexpr int samples = 400;
        Random random(count);
        double sum = 0;
        for (int sample = 0; sample < samples; ++sample) {
            std::vector<double> amounts(count);
            std::ranges::generate(amounts, [&] { return std::pow(10, random.uniform(-2, 6)); });
            sum += countFirstDigits(amounts).deviation();
        }
        VERIFY_NEAR(sum / samples, meanDeviation, 0.05 * meanDeviation);
        QString band = Catalogue::builtIn()->at("benford").formula;
        band.replace("digit_deviation()", QString::number(percentile95))
            .replace("digit_count()", QString::number(count));
        VERIFY_NEAR(evaluated(band).value, 1, 0.02);
    }

    void firstDigitsIgnoreSignsZerosAndRepeats()
    {
        QCOMPARE(countFirstDigits({0, -0.03, 0.3, 1000, 1000, 999.9, missing}).counts,
                 (std::array{1, 0, 2, 0, 0, 0, 0, 0, 1}));
        VERIFY_CONTAINS(latest(workedExample(), "benford").gap, "fewer than 30");
    }

    void referenceFirmsAddUpStatementsFirst()
    {
        std::vector<Statements> years{{2024, {{"revenue", 250}, {"net_income", 50}}}};
        for (int peer = 1; peer <= 7; ++peer)
            years.push_back(
                {2024, {{"revenue", 100 * peer}, {"net_income", peer * peer}}, QString::number(peer)});
        VERIFY_NEAR(latest(years, "net_margin_less_top").value, 0.2 - (9 + 16 + 25 + 36 + 49) / 2500.0,
                    1e-12);
        VERIFY_NEAR(latest(years, "net_margin_over_closest").value, 0.2 / ((1 + 4 + 9 + 16 + 25) / 1500.0),
                    1e-12);
    }

    void chineseIndicators()
    {
        std::vector<Statements> years = workedExample({{"operating_cash_flow", 132},
                                                       {"dividends_paid", 30},
                                                       {"net_income", 65},
                                                       {"pretax_income", 90},
                                                       {"interest_expense", 18},
                                                       {"equity", 690}});
        years[0].figures["equity"] = 600;
        const Figures expected{{"cash_reinvestment", 0.1},
                               {"operating_index", 1.2},
                               {"combined_leverage", 1.7},
                               {"long_term_asset_turnover", 1.5},
                               {"capital_preservation", 1.15}};
        for (const auto& [id, value] : expected)
            VERIFY_NEAR(latest(years, id).value, value, 1e-12);
    }

    void catalogueIsCompleteAndDocumented()
    {
        const Catalogue& catalogue = *Catalogue::builtIn();
        for (const auto& [id, size] :
             std::map<QString, int>{{"li-2020", 20}, {"hou-2016", 28}, {"dong-2018", 84}}) {
            const QStringList& members = catalogue.findSet(id)->members;
            QCOMPARE(QSet(members.begin(), members.end()).size(), size);
        }
        for (const Indicator& indicator : catalogue.indicators())
            QVERIFY2(indicator.explanation.endsWith('.'), qPrintable(indicator.id));
        QVERIFY2(contentsOf("docs/indicators.md") == indicatorReference(catalogue).toUtf8(),
                 "Run: tickmark-cli reference > docs/indicators.md");
    }

    void formulas_data()
    {
        QTest::addColumn<double>("expected");
        const std::pair<const char*, double> rows[]{{"2 + 3 * 4", 14},
                                                    {"10 - 4 - 3", 3},
                                                    {"-2 ^ 2", -4},
                                                    {"2 ^ 3 ^ 2", 512},
                                                    {"6 / -3", -2},
                                                    {"5% * REVENUE", 60},
                                                    {"average(total_assets)", 1100},
                                                    {"growth(receivables)", 0.8},
                                                    {"first(goodwill, cash)", 40},
                                                    {"goodwill > 0 or cash > 0", 1},
                                                    {"goodwill > 0 and cash < 0", 0},
                                                    {"if(cash > 100, goodwill, 7)", 7},
                                                    {"max(1, cash, 3)", 40}};
        for (const auto& [formula, value] : rows)
            QTest::newRow(formula) << value;
    }

    void formulas() { QTEST(evaluated(QTest::currentDataTag()).value, "expected"); }

    void awkwardFiguresGiveAStatedGap()
    {
        VERIFY_CONTAINS(latest(workedExample({{"revenue", 0}}), "dsri").gap, "Revenue for 2024: zero");
        VERIFY_CONTAINS(latest(workedExample({{"equity", -50}, {"net_income", -10}}), "return_on_equity").gap,
                        "negative");
        VERIFY_CONTAINS(evaluated("max(goodwill, 1)").gap, "Goodwill for 2024: not reported");
        VERIFY_CONTAINS(evaluated("exp(revenue)").gap, "out of range");
        std::vector<Statements> years = workedExample();
        years[0].year = 2022;
        VERIFY_CONTAINS(latest(years, "dsri").gap, "needs the statements of 2023");
    }

    void aNewCurrencyIsNamedAsTheGap()
    {
        Source source = sourceOf(workedExample());
        source.columns.back().column = {ColumnKind::Currency, "currency", {0, 1}, {"USD", "EUR"}};
        QCOMPARE(latest(reviewOf(source), "dsri").gap, "2023 and 2024 are in different currencies.");
    }

    void aShortPeriodIsScaledAndMarked()
    {
        std::vector<Statements> years = workedExample({{"revenue", 900}});
        years[1].months = 9;
        const Reading index = latest(years, "dsri");
        VERIFY_NEAR(index.value, 1.5, 1e-12);
        QCOMPARE(index.marks, {"The 2024 period is 9 months long."});
    }

    void errorsPointAtThePlace_data()
    {
        QTest::addColumn<QString>("blamed");
        QTest::addColumn<QString>("message");
        QTest::newRow("cash / revenu") << "revenu"
                                       << "Did you mean revenue?";
        QTest::newRow("2 * (cash + 1") << "("
                                       << "never closed";
        QTest::newRow("cash revenue") << "revenue"
                                      << "cannot follow a value";
        QTest::newRow("1 + prior(cash, 2)") << "prior"
                                            << "Write prior(x)";
        QTest::newRow("1 < cash > 3") << ">"
                                      << "cannot be chained";
        QTest::newRow("1 + mine") << "mine"
                                  << "uses itself";
        QTest::newRow("1e999") << "1e999"
                               << "out of range";
    }

    void errorsPointAtThePlace()
    {
        QFETCH(QString, message);
        const QString formula = QTest::currentDataTag();
        TextSpan fault;
        VERIFY_CONTAINS(messageOf(Catalogue::withCustom({{.id = "mine", .formula = formula}}, &fault)),
                        message);
        QTEST(formula.mid(fault.start, fault.length), "blamed");
    }

    void workingOpensDownToTheFile()
    {
        const ReviewPtr review = reviewOf(workedExample());
        const Working score = review->working(review->catalogue().at("beneish_m"), 1);
        const Working& index = score.inputs.at(0);
        QCOMPARE(index.filled, "180 ÷ 1,200 ÷ (100 ÷ 1,000)");
        QCOMPARE(index.inputs.at(2).year, 2023);
        VERIFY_CONTAINS(index.inputs.at(2).origin, "accounts.csv");
    }

    void ratiosDoNotDependOnTheUnit()
    {
        Source market = must(simulateMarket({.companies = 72, .years = 5, .seed = 3}));
        const ReviewPtr before = reviewOf(market);
        const ReviewPtr after = reviewOf(market.rescaled(1024 * market.scale));
        int compared = 0;
        for (const Indicator& each : before->catalogue().indicators()) {
            const double value = before->value(each.id, before->position());
            if (each.kind != IndicatorKind::Ratio || each.dependsOnCurrency() || isMissing(value))
                continue;
            QVERIFY2(std::abs(after->value(each.id, after->position()) - value) <=
                         1e-9 * (1 + std::abs(value)),
                     qPrintable(each.id));
            ++compared;
        }
        QVERIFY(compared > 100);
    }

    /// Set TICKMARK_FUZZ_ROUNDS for a long run under the sanitizers.
    void mangledFormulasFailCleanlyOrGiveAReading()
    {
        const QStringList scraps{"(",
                                 ")",
                                 ",",
                                 "^",
                                 "-",
                                 "[",
                                 "]",
                                 "1e308",
                                 "not ",
                                 "peer_median(",
                                 "top_peers(",
                                 "beneish_m",
                                 "现",
                                 "%1",
                                 QString(QChar(0xd800)),
                                 QString(QChar(0)),
                                 QString(50, '(')};
        const ReviewPtr review = reviewOf(workedExample({{"net_income", -30}}));
        const Dataset& data = review->context().data();
        Random random(11);
        int refused = 0;
        const int rounds = std::max(1500, qEnvironmentVariableIntValue("TICKMARK_FUZZ_ROUNDS"));
        for (int round = 0; round < rounds; ++round) {
            QString text = randomFormula(round);
            const int changes = random.below(3);
            for (int change = 0; change < changes; ++change)
                text.replace(random.below(int(text.size())), random.below(4),
                             random.chance(0.8) ? scraps[random.below(int(scraps.size()))]
                                                : QString(QChar(random.below(0x3000))));
            TextSpan fault;
            const Result<Catalogue> catalogue =
                Catalogue::withCustom({{.id = "mine", .formula = text}}, &fault);
            if (!catalogue) {
                QVERIFY2(changes > 0 && fault.start >= 0 && fault.start + fault.length <= text.size(),
                         qUtf8Printable(text));
                ++refused;
                continue;
            }
            const Indicator& mine = catalogue->at("mine");
            const PeerStatistics peers(data.panel(), catalogue->graph(), {mine.node});
            FormulaResults results(data.panel(), catalogue->graph(), {mine.node}, &peers);
            results.compute({0, 1});
            const Reading reading = readingOf(results, *catalogue, {mine.node, 1});
            QVERIFY2(std::isfinite(reading.value) == reading.gap.isEmpty(), qUtf8Printable(text));
            QVERIFY2(!workingOf(mine, 1, results, *catalogue, data).filled.isEmpty(), qUtf8Printable(text));
        }
        QVERIFY(refused > rounds / 4);
    }

    void thePriceLevelIsCarriedForwardAndMarked()
    {
        const std::vector<Indicator> level{{.id = "level", .name = "Level", .formula = "us_price_level()"}};
        for (const int year : {lastPricedYear() + 1, lastPricedYear() + 2}) {
            const ReviewPtr review = reviewOf({{year, {{"revenue", 100}}}}, {}, level);
            const Reading reading = review->read(review->catalogue().at("level").node, 0);
            VERIFY_NEAR(reading.value, 100 * 125.33 / 18.24, 1e-9);
            QCOMPARE(reading.marks.join(' ').contains("carried forward"), year > lastPricedYear() + 1);
        }
    }
};

QTEST_GUILESS_MAIN(TestIndicators)
#include "TestIndicators.moc"
