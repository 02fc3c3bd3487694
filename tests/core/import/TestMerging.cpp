#include "tests/core/import/Importing.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

QByteArray incomeStatement(const char* header, const char* revenue, const char* cost, const char* profit)
{
    return QString("Acme Ltd\nIncome statement\nItem,%1\nRevenue,%2\nCost of sales,%3\nNet income,%4\n")
        .arg(header, revenue, cost, profit)
        .toUtf8();
}

} // namespace

class TestMerging : public QObject
{
    Q_OBJECT

private slots:
    void aFinalFileReplacesTheDraftAndTypedFiguresSurvive()
    {
        const Dataset data =
            importAll({incomeStatement("2024", "100", "60", "9"), incomeStatement("2024", "95", "60", "4")});
        VERIFY_FIGURES(data, "revenue=95 net_income=4");
        QCOMPARE(data.revisions().size(), 2U);
        QCOMPARE(data.revisions().front().kind, Revision::Kind::Replaced);
        QCOMPARE(data.revisions().front().other, 100);
        VERIFY_FIGURES(
            Dataset(data.sources(), {{.company = "Acme Ltd", .year = 2024, .id = "revenue", .value = 97}}),
            "revenue=97 gross_profit=37");
    }

    void aRestatedComparativeIsFlaggedInEitherOrder()
    {
        const QByteArray first = incomeStatement("2023,2022", "100,90", "60,50", "9,8");
        const QByteArray later = incomeStatement("2024,2023", "120,93", "70,60", "11,9");
        for (const QByteArrayList& files : {QByteArrayList{first, later}, QByteArrayList{later, first}}) {
            const Dataset data = importAll(files);
            VERIFY_FIGURES(data, "revenue=90,100,120");
            QCOMPARE(data.revisions().size(), 1U);
            QCOMPARE(data.revisions().front().kind, Revision::Kind::Restated);
            QCOMPARE(data.revisions().front().other, 93);
        }
    }

    void aComparativeThatIsOnlyRoundedIsNotRestated()
    {
        QCOMPARE(importAll({",2023\nRevenue,93400\n", "In thousands\n,2024,2023\nRevenue,99,93\n"})
                     .revisions()
                     .size(),
                 0U);
        QCOMPARE(importAll({",2023\nRevenue,93600\n", "In thousands\n,2024,2023\nRevenue,99,93\n"})
                     .revisions()
                     .size(),
                 1U);
    }

    void currenciesAreNeverMixed()
    {
        const Dataset data =
            importAll({"In EUR\n,2023,2024\nRevenue,4,5\nTotal assets,8,9\n", "In USD\n,2024\nRevenue,6\n"});
        VERIFY_FIGURES(data, "revenue=4,6 total_assets=8,-");
        QVERIFY(data.hasMixedCurrencies());
        QCOMPARE(data.panel().priorRow(1), -1);
    }

    void labelsComeFromTheirOwnFiles()
    {
        const QByteArray figures =
            "company,year,revenue,bankrupt\nA,2022,1,0\nA,2023,2,0\nA,2024,3,1\nB,2024,4,0\n";
        const QByteArray cases = "company,from,to\na,2022,2023\nNobody,2020,2020\n";
        QCOMPARE(planOf(cases).problem.value_or(Error()).setting, Setting::OthersClean);
        VERIFY_FIGURES(importAll({figures, cases}, {.areOthersClean = false}), "fraud=1,1,-,-");
        const Dataset data =
            importAll({figures, cases, "company,industry\nA,Steel\n"}, {.areOthersClean = true});
        VERIFY_FIGURES(data, "fraud=1,1,0,0 bankrupt=0,0,1,0 industry=0,0,0,-");
        QCOMPARE(data.lineage().unmatchedRows[1].size(), 1U);
    }

    void aLaterComparativeReplacesADraft()
    {
        const Dataset data = importAll({incomeStatement("2024 Draft", "100", "60", "9"),
                                        incomeStatement("2025,2024", "120,95", "70,60", "11,4")});
        VERIFY_FIGURES(data, "revenue=95,120");
        QCOMPARE(data.revisions().front().kind, Revision::Kind::Replaced);
    }

    void aRounderFigureLeavesAFinerOneInUse()
    {
        const QByteArray fine = incomeStatement("2024", "12480000", "8112000", "825000");
        VERIFY_FIGURES(importAll({fine, "company,year,revenue (m)\nAcme Ltd,2024,12\n"}), "revenue=12480000");
        VERIFY_FIGURES(importAll({fine, "company,year,revenue (m)\nAcme Ltd,2024,14\n"}), "revenue=14000000");
    }

    void aFileWithNoUnitWaitsBesideOneInThousands()
    {
        const Dataset data =
            importAll({"Acme Ltd\nIn thousands\n,2024\nRevenue,12\n", "Acme Ltd\n,2024\nTotal assets,20\n"});
        VERIFY_FIGURES(data, "revenue=12000 total_assets=-");
        QCOMPARE(data.revisions().at(0).kind, Revision::Kind::UnknownUnit);
        VERIFY_FIGURES(
            Dataset({data.sources()[0], std::make_shared<Source>(data.sources()[1]->rescaled(1000))}),
            "total_assets=20000");
    }

    void codesDecideWhoIsWho()
    {
        const auto file = [](const char* row) { return QByteArray("cik,company,year,revenue\n") + row; };
        VERIFY_FIGURES(importAll({file("11,Alder,2023,1"), file("0011,Birch,2024,2")}),
                       "company=Alder,Alder revenue=1,2");
        QCOMPARE(importAll({file("11,Alder,2023,1"), file("22,Alder,2024,2")}).panel().companies().size(), 2);
    }
};

QTEST_MAIN(TestMerging)
#include "TestMerging.moc"
