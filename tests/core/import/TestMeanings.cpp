#include "core/import/meanings/CaptionMatcher.h"
#include "tests/core/import/Importing.h"

using namespace tickmark;
using namespace tickmark::testing;

class TestMeanings : public QObject
{
    Q_OBJECT

private slots:
    void statements_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        QTest::newRow("bookkeeping captions, by their section")
            << QByteArray("Balance sheet\n,2024\nWorkshop machinery,900\nLess depreciation,-300\nTotal fixed "
                          "assets,600\nSales ledger control,410\nBad debt provision,-12\nLloyds current "
                          "a/c,77\nOdds and ends,5\nTotal current assets,480\nTotal assets,1080\n")
            << "receivables=398 cash=77 other_current_assets=5 ppe_gross=900 ppe_net=600";
        QTest::newRow("a group beside current assets")
            << QByteArray("Balance sheet\n,2024\nBank\nMain account,512\nTotal Bank,512\nAccounts "
                          "receivable,730\nTotal current assets,730\nVans,304\nTotal fixed assets,304\nTotal "
                          "assets,1546\n")
            << "cash=512 current_assets=1242 noncurrent_assets=304";
        QTest::newRow("loans mean what their section says")
            << QByteArray("Balance sheet\n,2024\nPurchase ledger control,311\nBank loan < 1 yr,54\nTotal "
                          "current liabilities,365\nBank loan > 1 yr,720\nTotal liabilities,1085\n")
            << "payables=311 short_term_debt=54 long_term_debt=720";
        QTest::newRow("a subtotal that looks like years")
            << QByteArray(
                   "Balance sheet\n,2024,2023\nStocks,1200,1100\nCash at bank,811,887\n,2011,1987\nCreditors "
                   "due within one year,-700,-600\nNet current assets,1311,1387\n")
            << "year=2023,2024 current_assets=1987,2011 current_liabilities=600,700";
        QTest::newRow("not every cost is of sales")
            << QByteArray("Income statement\n,2024\nRevenue,9130\nCost of goods sold - parts,5210\nCost of "
                          "closing a site,740\nOperating profit,3180\n")
            << "cost_of_sales=5210 other_operating_expenses=740";
        QTest::newRow("the parent's share, whatever its caption")
            << QByteArray("Income statement\n,2024\nRevenue,9130\nNet income,871\nNet income - "
                          "noncontrolling interest,34\nNet income - Acme,837\n")
            << "net_income=837 minority_income=34";
        QTest::newRow("a tax credit, by the tree")
            << QByteArray("Income statement\n,2024\nProfit before tax,-912\nTaxation,143\nProfit for the "
                          "year,-769\n")
            << "income_tax=-143";
        QTest::newRow("a statement from the bottom up")
            << QByteArray(",2024\nNet income,7131\nTax provision,2044\nPretax income,9175\nGross "
                          "profit,15220\nCost of revenue,30411\nTotal revenue,45631\n")
            << "revenue=45631 cost_of_sales=30411 income_tax=2044";
        QTest::newRow("overlapping figures keep their signs")
            << QByteArray(
                   ",2024,2023\nNet income,-1766,-3454\nNet income continuous operations,-1766,-3454\nTax "
                   "provision,131,121\nNormalized income,-1766,-3454\nPretax income,-1635,-3333\n")
            << "net_income=-3454,-1766 income_tax=121,131";
        QTest::newRow("companies in a column with no heading")
            << QByteArray(
                   ",Fiscal year,2024\nAlder Ltd,Revenue,7\nAlder Ltd,Net income,1\nBirch Ltd,Revenue,9\n")
            << "company=Alder_Ltd,Birch_Ltd revenue=7,9";
        QTest::newRow("equity that includes a named minority")
            << QByteArray(
                   "Balance sheet\n,2024\nShare capital,310\nRetained earnings,5120\nCompany equity "
                   "total,5430\nNon-controlling interest in Birch,77\nTotal shareholders' equity,5507\n")
            << "equity=5430 total_equity=5507";
        QTest::newRow("revenue that is called operating income")
            << QByteArray(",2024\nTotal operating income,9130\nCost of sales,5210\nGross "
                          "profit,3920\nOperating profit,870\n")
            << "revenue=9130 operating_income=870";
        QTest::newRow("proceeds are no capital expenditure")
            << QByteArray("Cash flow statement\n,2024\nAdditions to property and software,-730\nProceeds "
                          "from sale of property or plant and other investments,557\nNet cash used in "
                          "investing activities,-173\n")
            << "capex=730";
        QTest::newRow("a note that differs from its statement")
            << QByteArray("Balance sheet\n,2024\nTotal current liabilities,215\nTotal liabilities,525\nTotal "
                          "assets,900\n\nPensions\n,2024\nCurrent liabilities,2\nLong term liabilities,12\n")
            << "current_liabilities=215 noncurrent_liabilities=310";
        QTest::newRow("cost centres beside their total")
            << QByteArray("Profit and loss for the year ended 31 December "
                          "2024\nAccount,Total,North,South\nSales,950,600,350\nCost of "
                          "sales,410,300,110\nGross profit,540,300,240\n")
            << "revenue=950 cost_of_sales=410";
        QTest::newRow("shares under the same years")
            << QByteArray(",2024,2023,2024,2023\nRevenue,8000,7000,1,1\nCost of sales,6000,3500,0.75,0.5\n")
            << "revenue=7000,8000";
        QTest::newRow("fiscal years beside their dates")
            << QByteArray("Income statement\n,Fiscal 2023,Fiscal 2022\nRevenue,11,10\nBalance sheet\n,3 "
                          "February 2024,28 January 2023\nTotal assets,21,20\n")
            << "year=2022,2023 revenue=10,11 total_assets=20,21";
    }

    void statements()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, expected);
        VERIFY_FIGURES(importAll({file}), expected);
    }

    void languagesAndCodes_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        QTest::newRow("English on the right")
            << QByteArray(",2024,2023\nKassza,41,38,Cash and cash "
                          "equivalents\nKeszletek,9,8,Inventories\nOsszesen,210,195,Total assets\n")
            << "cash=38,41 total_assets=195,210";
        QTest::newRow("a line in another currency")
            << QByteArray(",2024\nRevenue (USD m),9\nTotal assets (USD m),12\nMarket cap (INR m),830\n")
            << "revenue=9000000 market_value=-";
        QTest::newRow("columns of sections and units")
            << QByteArray("section,item,2024,unit\n流动资产,货币资金,6,万元\n流动资产,存货,4,万元\n")
            << "cash=60000 inventory=40000";
        QTest::newRow("German") << QByteArray(
                                       "Bilanz zum 31. Dezember 2024\nin TEUR;2024\nVorräte;310\nFlüssige "
                                       "Mittel;95\nSumme Umlaufvermögen;405\n")
                                << "inventory=310000 current_assets=405000";
        QTest::newRow("French")
            << QByteArray(
                   "Compte de résultat\nEn milliers d'euros;2024\nChiffre d'affaires;870\nRésultat net;64\n")
            << "revenue=870000 net_income=64000";
        QTest::newRow("Spanish") << QByteArray("Estado de resultados\n,31 de diciembre de 2024\nVentas "
                                               "netas,870\nCosto de ventas,500\nUtilidad neta,64\n")
                                 << "year=2024 revenue=870 cost_of_sales=500 net_income=64";
        QTest::newRow("Portuguese") << QByteArray(
                                           "Balanço patrimonial\nR$ mil,2024\nEstoques,31\nAtivo total,87\n")
                                    << "inventory=31000 total_assets=87000";
        QTest::newRow("a lesser code, row by row")
            << QByteArray("gvkey,fyear,rect,rectr,at\n1,2023,70,,9\n1,2024,80,75,9\n") << "receivables=70,75";
        QTest::newRow("a code within another") << QByteArray("gvkey,fyear,che,ivst,at\n1,2024,400,150,900\n")
                                               << "cash=250 short_term_investments=150";
        QTest::newRow("equity without its preferred stock")
            << QByteArray("gvkey,fyear,ceq,pstk,at\n1,2024,400,50,900\n") << "equity=450";
        QTest::newRow("a row repeated with the same figures")
            << QByteArray("company,year,revenue,cash\nA,2024,5,\nA,2024,5,2\n") << "revenue=5 cash=2";
        QTest::newRow("costs whose sign differs by company")
            << QByteArray("company,year,cost of sales\nA,2024,-5\nB,2024,7\n") << "cost_of_sales=5,7";
    }

    void languagesAndCodes()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, expected);
        VERIFY_FIGURES(importAll({file}), expected);
    }

    void aLikelyCaptionOutsideAnyTotalIsOnlySuggested()
    {
        const QByteArray file = "Balance sheet\n,2024\nSales ledger control,410\nTotal assets,1080\n";
        VERIFY_FIGURES(importAll({file}), "receivables=-");
        VERIFY_CONTAINS(planOf(file).log.mappings.front().suggestions.at(0).reason, "sale ledger");
        VERIFY_FIGURES(importAll({file}, {.acceptsSuggestions = true}), "receivables=410");
    }

    void negativeAssetsAreAQuestion()
    {
        const QByteArray file = ",2024\nCash,-5\nTotal assets,-9\n";
        QCOMPARE(planOf(file).problem.value_or(Error()).setting, Setting::NegativeAssets);
        VERIFY_FIGURES(importAll({file}, {.negativeAssets = importing::NegativeAssets::Reverse}),
                       "cash=5 total_assets=9");
    }

    void theMatcherLearnsFromWords()
    {
        using importing::CaptionMatcher;
        std::vector<CaptionMatcher::Example> examples;
        for (int copy = 0; copy < 10; ++copy) {
            examples.push_back({Statement::Balance, "widgets unsold", findLineItem("inventory")});
            examples.push_back({Statement::Balance, "rent unpaid"});
        }
        const CaptionMatcher matcher = CaptionMatcher::fromJson(CaptionMatcher::fit(examples).toJson());
        QCOMPARE(matcher.guesses("Unsold widgets", Statement::Balance).at(0).item->id, "inventory");
        QVERIFY(matcher.guesses("Rent unpaid", Statement::Balance).empty());
        QVERIFY(matcher.guesses("Unsold widgets", Statement::Income).empty());
    }

    void aChosenTermOfATotalIsAddedToItsItem()
    {
        const QByteArray file = "Balance sheet\n,2024\nCash,311\nTrade debtors,420\nOwed on slates,57\nTotal "
                                "current assets,788\n";
        VERIFY_FIGURES(importAll({file}, {.roles = {{"Owed on slates",
                                                     importing::Role::of(findLineItem("receivables"))}}}),
                       "receivables=477");
    }
};

QTEST_MAIN(TestMeanings)
#include "TestMeanings.moc"
