// tests/fixtures/format-N holds a project and a model that a release of format N wrote. They never change.
#include "core/import/Input.h"
#include "core/operations/Choices.h"
#include "core/operations/DataChanges.h"
#include "core/operations/Importing.h"
#include "core/operations/MethodChanges.h"
#include "core/operations/Reporting.h"
#include "core/operations/ReviewChanges.h"
#include "core/operations/RunChanges.h"
#include "core/operations/Samples.h"
#include "core/operations/Scoring.h"
#include "core/project/ProjectFile.h"
#include "core/support/Files.h"
#include "tests/support/Checks.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

constexpr int savedRun = 4; ///< Whose model is also kept as a file.

QDir fixtureFolder(int format)
{
    return {QString("tests/fixtures/format-%1").arg(format)};
}

Engagement signedEngagement()
{
    return {.planning = {.materiality = {.basis = MaterialityBasis::Fixed, .amount = 15, .reason = "Agreed"},
                         .budget = {{{"receivables", 2024}, 130}}},
            .findings = {{.id = "first",
                          .year = 2024,
                          .explanation = "Longer terms",
                          .status = FindingStatus::Explained,
                          .prepared = {"Preparer", QDate(2025, 3, 1)},
                          .figures = {{ColumnKind::Item, "receivables", 2024, 180}}}},
            .covers = {{2024, {.reference = "A-1"}}}};
}

/// Few trees, words and rounds keep the fixture small.
Method shrunk(Method method)
{
    const auto shrink = [](const Component& part, Settings& settings) {
        for (const ParameterSpec& spec : part.about().parameters) {
            if (const auto* range = std::get_if<IntegerRange>(&spec.domain))
                settings.set(spec.key, std::max(range->min, std::min(settings.integer(spec.key), 12)));
        }
    };
    for (Configured<Step>& step : method.recipe.steps)
        shrink(*step.part, step.settings);
    shrink(*method.recipe.learner.part, method.recipe.learner.settings);
    if (method.recipe.search)
        shrink(geneticSearch(), *method.recipe.search);
    return method;
}

Project withClient(Project project)
{
    const QTemporaryDir scratch;
    const QString table =
        writeScratch(scratch, "client.csv",
                     "company,year,Takings,receivables\nClient,2023,1000,100\nClient,2024,1200,170\n");
    const ImportOptions options{.scale = 1, .roles = {{"Takings", *importing::Role::fromId("revenue")}}};
    const auto plan = importing::planImport(must(importing::loadFile(table, {})).front(), options);
    Method own = must(findMethod("tree"));
    own.name = "Own tree";
    for (const Change& change :
         {importing::applyPlans({plan}, true),
          addCorrections({{.company = "Client", .year = 2024, .id = "receivables", .value = 180}}),
          saveFormula({.id = "own_share", .name = "Own share", .formula = "receivables / revenue"}).apply,
          editEngagement("Plan", "Client", [](Engagement& each) { each = signedEngagement(); }).apply,
          keepMethod(project, own).apply, setLetterhead({"Firm"}).apply})
        project = must(changeProject(project, change));
    const QString books = writeScratch(
        scratch, "books.csv",
        "Shop Ltd\nIncome statement\n,Year ended 31 December 2023,6 months to 30 June 2024,2024 Budget\n"
        "Counter sales,700,410,800\nWeb sales,215,130,300\nTotal revenue,915,540,1100\n");
    project = must(changeProject(project, addSources(must(importFile(books, {.scale = 1})))));
    return must(
        changeProject(project, setCompanyLinks({{CompanyLink::Kind::SameAs, "Shop Ltd", "Store Ltd"}})));
}

void writeFixture(const QDir& folder)
{
    folder.mkpath(".");
    Project project = withClient(
        must(createProject(folder.filePath("project.tickmark"),
                           addSample("market", {.companies = 30, .years = 4, .schemeRate = 0.25}))));
    for (const Method& method : builtInMethods()) {
        const RunRequest request{shrunk(method),
                                 {"current_ratio", "gross_margin", "asset_turnover", "own_share"},
                                 {.split = must(Split::parse("after:2023"))}};
        project = must(runAndStore(project, must(prepareExperiment(analysisDataOf(project), request))));
    }
    must(writeFile(folder.filePath("model.tickmodel"), must(loadModel(project, savedRun, 0)).toBytes()));
}

} // namespace

class TestStoredFormats : public QObject
{
    Q_OBJECT

private slots:
    void thePresentFormatHasAFixture()
    {
        const QDir folder = fixtureFolder(projectFormat);
        if (!folder.exists()) {
            writeFixture(folder);
            QFAIL("The fixture was missing, and has been written. Commit it.");
        }
    }

    void anOlderProjectTakesThePresentFormatOnlyWhenChanged()
    {
        const QTemporaryDir scratch;
        const QByteArray original = contentsOf(fixtureFolder(1).filePath("project.tickmark"));
        const QString path = writeScratch(scratch, "copy.tickmark", original);
        const Project project = must(openProject(path));
        QVERIFY(contentsOf(path) == original);
        must(changeProject(project, setLetterhead({"Firm"}).apply));
        QCOMPARE(must(must(openProjectFile(path)).integer("PRAGMA user_version")), projectFormat);
        QCOMPARE(must(openProject(path)).runs.size(), project.runs.size());
    }

    void commentaryStoredByHeadingFollowsItsSection()
    {
        const QTemporaryDir scratch;
        const QString path =
            writeScratch(scratch, "copy.tickmark", contentsOf(fixtureFolder(2).filePath("project.tickmark")));
        Database database = must(openProjectFile(path));
        must(writeSetting(database, "choices", R"json({
            "pinned": [{"title": "Trend"}, {"title": "Trend"}],
            "report/company/2024/client": [
                {"title": "Pinned: Trend (2)", "included": true, "commentary": "On the second chart"},
                {"title": "Ratios", "included": true, "commentary": "On ratios"},
                {"title": "Statements", "included": false}]})json"));
        const ReportSubject subject{.kind = ReportSubject::Kind::Company, .company = "Client"};
        const Arrangement expected{
            {"pinned-2", true, "On the second chart"}, {"ratios", true, "On ratios"}, {"statements", false}};
        const Project project = must(openProject(path));
        QCOMPARE(arrangementOf(project, subject), expected);

        // Unpinning the first chart used to hand the second one's heading, and so its words, to no one.
        must(changeProject(project, unpinChart("pinned-1").apply));
        QStringList paragraphs;
        for (const Block& block : must(finishedReport(must(openProject(path)), subject)).blocks) {
            if (const auto* paragraph = std::get_if<Paragraph>(&block))
                paragraphs << paragraph->text;
        }
        QCOMPARE(paragraphs.filter(QRegularExpression("^On ")),
                 (QStringList{"On the second chart", "On ratios"}));
    }

    void methodsOfEveryFormatAreRead()
    {
        const auto read = [](const QByteArray& format, const QByteArray& fill, const QByteArray& forest) {
            return Method::fromJson(
                QJsonDocument::fromJson(R"({"id": "a", "format": )" + format +
                                        R"(, "steps": [{"id": "fill", "settings": {)" + fill +
                                        R"(}}], "learner": {"id": "forest", "settings": {)" + forest + "}}}")
                    .object());
        };
        QVERIFY(must(read("1", "", "")) == must(read("2", R"("with": "median")", R"("randomCuts": false)")));
        QVERIFY(must(read("2", R"("with": "below")", R"("randomCuts": true)"))
                    .recipe.learner.settings.isOn("randomCuts"));
        VERIFY_CONTAINS(messageOf(read(QByteArray::number(Method::format + 1), "", "")), "newer");
    }

    void aRunThatAnEarlierReleaseMadeDifferentlyIsNamed()
    {
        const QTemporaryDir scratch;
        const Project project = must(openProject(writeScratch(
            scratch, "copy.tickmark", contentsOf(fixtureFolder(1).filePath("project.tickmark")))));
        const RunPtr earlier = project.runs.front();
        QCOMPARE(earlier->request.method.id, "auto");
        const Project after =
            must(runAndStore(project, must(prepareExperiment(analysisDataOf(project), earlier->request))));
        VERIFY_CONTAINS(after.runs.back()->warnings.join(' '), "run 1, which Tickmark 0.1.0 made");
    }

    void linesPartsAndLinksOfFormat4Open()
    {
        const QTemporaryDir scratch;
        const Project project = must(openProject(writeScratch(
            scratch, "copy.tickmark", contentsOf(fixtureFolder(4).filePath("project.tickmark")))));
        const ReviewPtr review = must(reviewCompany(project, "Store Ltd"));
        QCOMPARE(review->value("revenue", review->position()), 1080); // 540 in six months
        QCOMPARE(project.data->budget()->panel().item("revenue")->values.at(0), 1100);
        const ClientLine& web = project.data->sources().back()->clientLines.at(1);
        QCOMPARE(web.caption, "Web sales");
        QCOMPARE(web.parent, 2);
    }

    void aReadOnlyProjectOfAnOlderFormatOpens()
    {
        for (int format = 1; format < projectFormat; ++format) {
            const QTemporaryDir scratch;
            const QByteArray original = contentsOf(fixtureFolder(format).filePath("project.tickmark"));
            const QString path = writeScratch(scratch, "copy.tickmark", original);
            QVERIFY(QFile::setPermissions(path, QFile::ReadOwner));
            const ReviewPtr review = must(reviewCompany(must(openProject(path)), "Client"));
            QCOMPARE(review->value("revenue", review->position()), 1200);
            QVERIFY(contentsOf(path) == original);
        }
    }

    void everyFormatOpensWhole_data()
    {
        QTest::addColumn<int>("format");
        for (int format = 1; format <= projectFormat; ++format)
            QTest::addRow("format %d", format) << format;
    }

    void everyFormatOpensWhole()
    {
        QFETCH(int, format);
        const QTemporaryDir scratch;
        const QDir folder = fixtureFolder(format);
        const Project project = must(openProject(
            writeScratch(scratch, "copy.tickmark", contentsOf(folder.filePath("project.tickmark")))));

        const Panel& panel = project.panel();
        const int row = panel.findRow(int(panel.companies().indexOf("Client")), 2024);
        QCOMPARE(panel.item("revenue")->values[row], 1200);
        VERIFY_CONTAINS(project.data->describeOrigin(row, *panel.item("revenue")), "client.csv");
        QCOMPARE(project.data->corrections().at(0).before, 170);
        QCOMPARE(computeIndicators(panel, *project.catalogue, {"own_share"})[0][row], 0.15);
        QCOMPARE(must(importing::rememberedRoles(project)).begin()->second.begin()->second.id(), "revenue");
        QVERIFY(engagementOf(project, "Client") == signedEngagement());
        QCOMPARE(project.methods.at(0)->name, "Own tree");
        QCOMPARE(letterheadOf(project).firm, format >= 4 ? "Firm" : "");
        const auto treeRun = std::ranges::find(project.runs, QString("tree"),
                                               [](const RunPtr& run) { return run->request.method.id; });
        const Exhibit::TreeBox root = (*treeRun)->exhibits.at(0).boxes.at(0);
        QCOMPARE(root.rows, must(loadModel(project, (*treeRun)->id, 0)).card.rows);

        // Each stored model must give the very scores that it gave when it was fitted.
        QVERIFY(project.runs.size() >= 18);
        for (const RunPtr& run : project.runs) {
            QVERIFY(run->isFinished());
            must(loadModel(project, run->id));
            const Model model = run->id == savedRun ? must(readModelFile(folder.filePath("model.tickmodel")))
                                                    : must(loadModel(project, run->id, 0));
            const std::vector<double> risks = model.risks(inputsFor(analysisDataOf(project), model));
            for (int place = 0; place < run->predictions->size(); ++place)
                VERIFY_NEAR(risks[panelRowOf(panel, *run->predictions, place)],
                            run->predictions->scores[place], 1e-4);
        }
    }
};

QTEST_MAIN(TestStoredFormats)
#include "TestStoredFormats.moc"
