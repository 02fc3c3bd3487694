#include "core/operations/BookChanges.h"
#include "core/operations/DataChanges.h"
#include "core/operations/ReviewChanges.h"
#include "core/review/Assessment.h"
#include "core/review/MonthlyFigures.h"
#include "core/review/Wording.h"
#include "tests/core/import/Importing.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

const QByteArray twelveMonths = "Acme Ltd\nProfit and loss for the year ended 30 September 2024\n"
                                ",Oct 2023,Nov 2023,Dec 2023,Jan 2024,Feb 2024,Mar 2024,Apr 2024,May "
                                "2024,Jun 2024,Jul 2024,Aug 2024,Sep 2024\n"
                                "Revenue,100,102,98,101,99,100,103,97,100,101,99,200\n";

Project projectOf(const QTemporaryDir& folder, const QByteArrayList& files)
{
    return must(
        createProject(folder.filePath("a.tickmark"), addSources(importAll(files, {.scale = 1}).sources())));
}

} // namespace

class TestPartYears : public QObject
{
    Q_OBJECT

private slots:
    void twelveMonthsAddUpAndOneStandsOut()
    {
        const QTemporaryDir folder;
        const Project project = must(openProject(projectOf(folder, {twelveMonths}).path));
        VERIFY_FIGURES(*project.data, "year=2024 revenue=1300");
        const MonthlyFigures months = monthlyFigures(*must(reviewCompany(project, "Acme Ltd")));
        QCOMPARE(months.standouts.size(), 1U);
        QCOMPARE(months.periods[months.standouts.front().period].end, QDate(2024, 9, 30));
        VERIFY_CONTAINS(runCli({"items", project.path, "--interim"}).out,
                        "Acme Ltd,2024-09-30,1,revenue,200,");
    }

    void elevenMonthsMakeNoYear()
    {
        QCOMPARE(importAll({QByteArray(twelveMonths).replace(",99,200", ",99,")}).panel().rowCount(), 0);
    }

    void aPartOfAYearIsAnnualisedUnlessLastYearHasTheSamePart()
    {
        const QByteArray annualised =
            "Acme Ltd\n,Year ended 30 September 2023,9 months to 30 June 2024\nRevenue,1200,945\n";
        const QTemporaryDir folder;
        const ReviewPtr review = must(reviewCompany(projectOf(folder, {annualised}), "Acme Ltd"));
        VERIFY_NEAR(review->value("revenue_growth", review->position()), 0.05, 1e-12); // 945 * 12 / 9 = 1,260
        VERIFY_CONTAINS(describeCompany(*review), "9 months to 2024-06-30, annualised");

        const QTemporaryDir other;
        const ReviewPtr alike = must(reviewCompany(
            projectOf(other, {annualised, "Acme Ltd\n,9 months to 30 June 2023\nRevenue,756\n"}),
            "Acme Ltd"));
        VERIFY_NEAR(alike->value("revenue_growth", alike->position()), 0.25, 1e-12); // 945 / 756
    }

    void aBudgetFeedsTheExpectationsAndAForecastIsNoActual()
    {
        const QTemporaryDir folder;
        const Project project = projectOf(
            folder, {"Acme Ltd\n,2023,2024 Actual,2024 Budget,2025E,2026\nRevenue,800,990,900,1100,1200\n"});
        VERIFY_FIGURES(*project.data, "year=2023,2024 revenue=800,990");
        VERIFY_FIGURES(*project.data->forecast(), "year=2025,2026 revenue=1100,1200");
        const auto context = std::make_shared<ReviewContext>(project.data, *project.catalogue);
        const ReviewPtr review =
            reviewOf(context, "Acme Ltd", 2024, {.planning = {.basis = ExpectationBasis::Budget}});
        QCOMPARE(assess(*review, context->analytics().front(), review->position()).expected, 900);
    }

    void aCashFlowIsDerivedFromTwoBalanceSheets()
    {
        const Dataset data =
            importAll({"Income statement\n,2023,2024\nRevenue,500,600\nDepreciation,10,12\nNet income,40,50\n"
                       "Balance sheet\n,2023,2024\nCash,20,45\nTrade receivables,80,100\nTotal current "
                       "assets,100,145\nTotal assets,300,356\n"
                       "Trade payables,60,66\nTotal current liabilities,60,66\nTotal "
                       "liabilities,60,66\nTotal equity,240,290\n"});
        // 50 + 12 - 20 + 6, and the plant bought is 211 - 200 + 12.
        VERIFY_FIGURES(data, "operating_cash_flow=-,48 investing_cash_flow=-,-23 financing_cash_flow=-,0");
        QCOMPARE(data.originOf(1, *data.panel().item("operating_cash_flow")), Origin::Derived);
    }

    void aLineIsMappedAgainAndThatIsUndone()
    {
        const QTemporaryDir folder;
        Project project = projectOf(folder, {"Acme Ltd\nBalance sheet\n,2024\nCash,311\nTrade "
                                             "debtors,420\nOwed on slates,57\nTotal current assets,788\n"});
        VERIFY_CONTAINS(runCli({"lines", project.path}).out,
                        "Acme Ltd,2024,balance,Owed on slates,other_current_assets,57,");
        const Edit edit = must(remapLine(project, "Acme Ltd", Statement::Balance, "Owed on slates",
                                         findLineItem("receivables")));
        project = must(changeProject(project, edit.apply));
        VERIFY_FIGURES(*must(openProject(project.path)).data, "receivables=477 current_assets=788");
        const ReviewPtr review = must(reviewCompany(project, "Acme Ltd"));
        const Working opened = review->working(review->catalogue().at("receivables"), 0);
        QCOMPARE(opened.inputs.size(), 2U);
        QCOMPARE(opened.inputs.back().name, "Owed on slates");
        VERIFY_FIGURES(*must(changeProject(project, edit.revert)).data,
                       "receivables=420 other_current_assets=57");
    }

    void likeNamesAreAskedAboutAndMerged()
    {
        const QTemporaryDir folder;
        Project project =
            projectOf(folder, {"Acme Ltd\n,2023\nRevenue,5\n", "Acme Limited\n,2024\nRevenue,6\n"});
        QCOMPARE(project.data->companyRegister().lookalikes().size(), 1U);
        project = must(changeProject(project, editEngagement("Plan", "Acme Ltd", [](Engagement& each) {
                                                  each.planning.basis = ExpectationBasis::Trend;
                                              }).apply));
        const Edit edit = must(renameCompany(project, "Acme Ltd", "Acme Limited"));
        project = must(changeProject(project, edit.apply));
        VERIFY_FIGURES(*must(openProject(project.path)).data,
                       "company=Acme_Limited,Acme_Limited revenue=5,6");
        QCOMPARE(engagementOf(project, "Acme Limited").planning.basis, ExpectationBasis::Trend);
        QCOMPARE(must(changeProject(project, edit.revert)).panel().companies().size(), 2);
    }

    void aYearThatHasNotEndedIsAForecastWhateverItIsCalled()
    {
        for (const QByteArray top : {"Draft accounts\n,2024,2098\n", ",2024 Actual,2098 Actual\n"}) {
            const Dataset data = importAll({top + "Revenue,800,990\n"});
            VERIFY_FIGURES(data, "year=2024 revenue=800");
            VERIFY_FIGURES(*data.forecast(), "year=2098 revenue=990");
        }
    }

    void aMergeKeepsTheFindingsAndCoversOfBoth()
    {
        const QTemporaryDir folder;
        Project project =
            projectOf(folder, {"Acme Ltd\n,2023\nRevenue,5\n", "Acme Limited\n,2024\nRevenue,6\n"});
        for (const auto& [company, year] : {std::pair("Acme Ltd", 2023), {"Acme Limited", 2024}}) {
            const Engagement engagement{.findings = {{.id = company, .year = 2024}},
                                        .covers = {{year, {.reference = company}}}};
            project =
                must(changeProject(project, editEngagement("Plan", company, [engagement](Engagement& each) {
                                                each = engagement;
                                            }).apply));
        }
        project =
            must(changeProject(project, must(renameCompany(project, "Acme Ltd", "Acme Limited")).apply));
        const Engagement merged = engagementOf(project, "Acme Limited");
        QCOMPARE(merged.findings.size(), 2U);
        QCOMPARE(merged.covers.size(), 2U);
    }
};

QTEST_MAIN(TestPartYears)
#include "TestPartYears.moc"
