// Studies, grades, the method editor and the Text tab, as a user meets them.
#include "core/evaluation/Grading.h"
#include "core/evaluation/Study.h"
#include "core/import/Import.h"
#include "core/operations/DataChanges.h"
#include "core/operations/MethodChanges.h"
#include "core/operations/RunChanges.h"
#include "core/operations/Samples.h"
#include "core/text/Lexicon.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"
#include "tests/support/WindowDriver.h"
#include "ui/methods/MethodEditor.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>
#include <QTextBlock>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Result<Study> studyFrom(const QByteArray& json)
{
    return Study::fromJson(QJsonDocument::fromJson(json).object());
}

Change smallMarket()
{
    return addSample("market", {.companies = 30, .years = 10, .schemeRate = 0.1});
}

/// The stretches of the view's text whose format has the trait.
QString wordsWith(const QPlainTextEdit& view, bool (QTextCharFormat::*trait)() const)
{
    QStringList words;
    for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if ((range.format.*trait)())
                words << block.text().mid(range.start, range.length).trimmed();
        }
    }
    return words.join(' ');
}

/// Thirty companies in three plain groups, the soundest first, and one with almost no figures.
Source threeGroups()
{
    Source source = makeTable({.companies = 31, .columns = 3, .signal = 0});
    source.columns.pop_back();
    const QStringList ids{"liabilities_to_assets", "current_ratio", "mystery"};
    for (int column = 0; column < 3; ++column) {
        Column& figures = source.columns[column].column;
        figures.id = ids[column];
        for (int row = 0; row < 31; ++row) {
            const int group = row / 10;
            figures.values[row] =
                row == 30 && column > 0 ? missing : figures.values[row] + (column == 1 ? -20 : 20) * group;
        }
    }
    return source;
}

} // namespace

class TestStudies : public QObject
{
    Q_OBJECT

    void openTab(int tab, const Change& data)
    {
        m_user->window().workspace().create(m_user->path("study.tickmark"), {"Import", data});
        m_user->settle();
        m_user->window().showPage(PageId::Models);
        m_user->find<QTabWidget>("modelTabs").setCurrentIndex(tab);
        m_user->settle();
    }

    QString exported(const QString& button)
    {
        m_user->click(button);
        m_user->chooseFile(m_user->path("out.pdf"));
        return pdfText(m_user->path("out.pdf"));
    }

    std::unique_ptr<WindowDriver> m_user;

private slots:
    void init() { m_user = std::make_unique<WindowDriver>(); }
    void cleanup() { m_user.reset(); }

    void armsShareSplitsAndDifferAsTold()
    {
        const Study study = must(studyFrom(R"({"settings": {"forest": {"treeCount": 7}}, "arms": [
            {"id": "all", "method": "logistic"},
            {"id": "noise", "method": "logistic", "without": ["rank"], "indicators": ["x4", "x5"]},
            {"id": "wood", "method": "forest", "settings": {"forest": {"leafRows": 9}}},
            {"id": "years", "method": "lstm-cnn"}]})"));
        QCOMPARE(study.arms[1].method.recipe.steps.size(), 1);
        QCOMPARE(study.arms[2].method.recipe.learner.settings.integer("treeCount"), 7);
        QCOMPARE(study.arms[2].method.recipe.learner.settings.integer("leafRows"), 9);

        const AnalysisData analysis = analysisDataFrom(makeTable({.companies = 500}));
        const StudyResult result = must(runStudy(study, analysis, {}));
        QCOMPARE(result.comparison.runs.size(), 3);
        VERIFY_NEAR(result.standingOf(0)->skill.auc.value, aucOf(analysis, {must(findMethod("logistic"))}),
                    1e-12);
        VERIFY_NEAR(result.standingOf(1)->skill.auc.value, 0.5, 0.1);
        QVERIFY(!result.standingOf(3));
        VERIFY_CONTAINS(result.warnings().join(' '), "Left out: LSTM-CNN.");
    }

    void refusesAFaultyStudy_data()
    {
        QTest::addColumn<QByteArray>("arm");
        QTest::addColumn<QString>("words");
        QTest::newRow("a step that is not there")
            << QByteArray(R"({"method": "tree", "without": ["smote"]})") << "no part \"smote\"";
        QTest::newRow("settings of another part")
            << QByteArray(R"({"method": "tree", "settings": {"svm": {}}})") << "no part \"svm\"";
        QTest::newRow("like an arm that is not before it")
            << QByteArray(R"({"like": "tree"})") << "no arm \"tree\"";
        QTest::newRow("an unknown need")
            << QByteArray(R"({"method": "tree", "needs": ["luck"]})") << "one of: indicators";
        QTest::newRow("a repeated id") << QByteArray(R"({"method": "logistic"})") << "Two arms";
        QTest::newRow("a misspelt field") << QByteArray(R"({"metod": "tree"})") << "metod";
        QTest::newRow("an arm that is not there") << QByteArray(R"({"method": "tree"})") << "no arm \"bp\"";
    }

    void refusesAFaultyStudy()
    {
        QFETCH(QByteArray, arm);
        QFETCH(QString, words);
        VERIFY_CONTAINS(
            messageOf(studyFrom(R"({"comparisons": [{"arms": ["bp"]}], "arms": [{"method": "logistic"}, )" +
                                arm + "]}")),
            words);
    }

    void everyPapersStudyRunsInTheWindow_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QStringList>("words");
        QTest::newRow("Li") << "li-2020" << QStringList{"Plain BP", "Class distance", "Learning curve"};
        QTest::newRow("Yang and Jiang")
            << "yang-jiang-2020"
            << QStringList{"Type I: missed", "Marginal utility", "Similarity of positive"};
        QTest::newRow("Hou") << "hou-2016"
                             << QStringList{"Plain k-means", "Rough-set weights", "Analysis of variance"};
        QTest::newRow("GA-LightGBM") << "ga-lightgbm"
                                     << QStringList{"AUC: RFECV-GA-LightGBM", "Fitness by generation",
                                                    "LSTM-CNN"};
        QTest::newRow("Dong") << "dong-2018"
                              << QStringList{"Interactions", "SVM Network Tree Logistic", "Trained at 1:8",
                                             "A hold-out of later years", "Posts: topics"};
    }

    void everyPapersStudyRunsInTheWindow()
    {
        QFETCH(QString, id);
        QFETCH(QStringList, words);
        const auto study = std::ranges::find(builtInStudies(), id, &Study::id);
        if (const QString reason = study->arms.front().method.recipe.unavailability(); !reason.isEmpty())
            QSKIP(qPrintable(reason));
        openTab(1, smallMarket());
        m_user->find<QListWidget>("studies").setCurrentRow(int(study - builtInStudies().begin()));
        m_user->find<QSpinBox>("folds").setValue(2);
        QVERIFY(!m_user->find<QPushButton>("exportStudy").isEnabled());
        m_user->click("runStudy");
        const QString text = exported("exportStudy");
        for (const QString& word : words << "Simulated data")
            QVERIFY2(text.contains(word), qPrintable(word));
    }

    void theRestRunWhereASourceIsLacking_data()
    {
        QTest::addColumn<bool>("hasFigures");
        QTest::addColumn<bool>("hasFilings");
        QTest::addColumn<QString>("ran");
        QTest::newRow("figures and filings") << true << true << "all ratios ratios-mdna mdna tone";
        QTest::newRow("figures alone") << true << false << "all ratios";
        QTest::newRow("filings alone") << false << true << "all mdna tone";
    }

    void theRestRunWhereASourceIsLacking()
    {
        QFETCH(bool, hasFigures);
        QFETCH(bool, hasFilings);
        Source source = makeTable({.companies = 40, .columns = hasFigures ? 2 : 0});
        SourceTexts texts;
        for (int row = 0; row < 40 && hasFilings; ++row)
            texts.documents.push_back(
                {.kind = DocumentKind::Filing,
                 .companies = {source.companies[row]},
                 .periodEnd = {source.rows[row].year, 12, 31},
                 .text = row % 3 ? "Strong sales of anvils." : "Heavy losses on anvils."});
        source.texts = std::make_shared<SourceTexts>(texts);
        Study study = must(findStudy("dong-2018"));
        study.arms.resize(6);
        const StudyResult result =
            must(runStudy(study, analysisDataFrom(source), {.protocol = {.split = {.folds = 2}}}));
        QStringList ran;
        for (const RunPtr& run : result.comparison.runs)
            ran << run->request.method.id;
        QTEST(ran.join(' '), "ran");
        VERIFY_CONTAINS(result.warnings().join(' '), "Left out: Posts. The project has no posts.");
        VERIFY_CONTAINS(result.warnings().join(' '), "fewer than two years");
    }

    void anArmThatCountsOtherRowsSaysSo()
    {
        const Study study = must(studyFrom(R"({"indicators": ["dsri"], "arms": [{"method": "logistic"},
            {"id": "wordy", "like": "logistic", "steps": [{"id": "text-sample"}, {"id": "fill"}]}]})"));
        const Project project = must(createProject(m_user->path("market.tickmark"), smallMarket()));
        const StudyResult result = must(runStudy(study, analysisDataOf(project), {}));
        VERIFY_CONTAINS(result.omissions[1], "Other rows were counted");
    }

    void theTextTabShowsOneCompanysDocuments()
    {
        const QTemporaryDir folder;
        const QString path =
            writeScratch(folder, "documents.csv",
                         "company,year,date,kind,text\n"
                         "Acme,2022,2023-03-01,filing,We sell anvils. Sales rose this year.\n"
                         "Acme,2023,2024-03-01,filing,We sell anvils. Losses rose this year.\n"
                         "Acme,2023,2023-05-01,message,<b>Fraud</b> in the anvil <img src=x> plant\n");
        m_user->window().workspace().create(m_user->path("text.tickmark"),
                                            {"Import", addSources(must(importing::importFile(path)))});
        m_user->settle();
        m_user->window().showCompany(1);
        m_user->settle();
        const auto open = [&](const QString& tabs, const QString& title) {
            auto& widget = m_user->find<QTabWidget>(tabs);
            for (int tab = 0; tab < widget.count(); ++tab) {
                if (widget.tabText(tab) == title)
                    widget.setCurrentIndex(tab);
            }
            m_user->settle();
        };

        // With no figures, the page opens on the text. Of sell, anvil, loss, rise and year, one is negative;
        // last year none was.
        auto& tones = m_user->find<QTableView>("tones");
        const QAbstractItemModelTester tester(tones.model());
        QCOMPARE(tones.model()->index(negativeWords, 1).data(), "20.00%");
        QCOMPARE(tones.model()->index(negativeWords, 2).data(), "0.00%");

        emit tones.activated(tones.model()->index(firstFraudWords, 0));
        m_user->settle();
        QCOMPARE(m_user->find<QTableView>("documents").model()->rowCount(), 1);
        auto& post = m_user->find<QPlainTextEdit>("documentText");
        VERIFY_CONTAINS(post.toPlainText(), "<b>Fraud</b> in the anvil <img src=x>");
        QCOMPARE(wordsWith(post, &QTextCharFormat::fontUnderline), "Fraud");

        m_user->click("wordLists");
        m_user->window().findChild<QPlainTextEdit*>("fraud")->setPlainText("plant");
        m_user->click("save");
        QCOMPARE(wordsWith(post, &QTextCharFormat::fontUnderline), "plant");

        open("textViews", "Changes");
        auto& changes = m_user->find<QPlainTextEdit>("changes");
        QCOMPARE(wordsWith(changes, &QTextCharFormat::fontStrikeOut), "Sales");
        QCOMPARE(wordsWith(changes, &QTextCharFormat::fontUnderline), "Losses");

        m_user->window().workspace().create(m_user->path("market.tickmark"), {"Import", smallMarket()});
        m_user->settle();
        m_user->window().showCompany(4);
        m_user->settle();
        open("companyTabs", "Text");
        open("textViews", "Topics");
        auto& channel = m_user->find<QComboBox>("channel");
        QTest::keyClick(&channel, Qt::Key_End);
        m_user->settle();
        auto& topics = m_user->find<QTableView>("topics");
        const QStringList terms = topics.model()->index(0, 0).data().toString().split(", ");
        QCOMPARE(terms.size(), 7);
        emit topics.activated(topics.model()->index(0, 0));
        m_user->settle();
        VERIFY_CONTAINS(m_user->find<QComboBox>("signal").currentText(), terms.first());
        QVERIFY(!wordsWith(m_user->find<QPlainTextEdit>("documentText"), &QTextCharFormat::fontUnderline)
                     .isEmpty());
    }

    void aCancelledStudyLeavesNoReport()
    {
        openTab(1, addSample(samples().front().id, {.companies = 200}));
        auto& run = m_user->find<QPushButton>("runStudy");
        run.click();
        QVERIFY(!run.isEnabled());
        m_user->window().workspace().jobs().back()->cancel();
        m_user->settle();
        QVERIFY(run.isEnabled());
        QVERIFY(!m_user->find<QPushButton>("exportStudy").isEnabled());
    }

    void gradesRunFromSoundToAtRiskWithoutLabels()
    {
        const Grading grading = must(gradeProject(analysisDataFrom(threeGroups()), {gradingMethod()}));
        QCOMPARE(grading.grades.names, (QStringList{"Sound", "Watch", "At risk"}));
        QCOMPARE(grading.rows, firstIndexes(30));
        for (int row = 0; row < 30; ++row)
            QCOMPARE(grading.grades.ofRows[row], row / 10);
        VERIFY_CONTAINS(grading.run.warnings.join(' '), "have no grade");
        VERIFY_CONTAINS(
            messageOf(gradeProject(analysisDataFrom(makeTable({.companies = 3})), {gradingMethod()})),
            "Import more companies");
        VERIFY_CONTAINS(messageOf(gradeProject(grading.analysis, {must(findMethod("tree"))})),
                        "Only k-means");

        openTab(2, addSources({std::make_shared<Source>(threeGroups())}));
        QAbstractItemModel* list = m_user->find<QTableView>("grades").model();
        const QAbstractItemModelTester tester(list);
        QCOMPARE(list->rowCount(), 30);
        QCOMPARE(list->index(0, 2).data(), "At risk");
        VERIFY_CONTAINS(exported("exportGrades"), "agreement is circular");
    }

    void theCommandsPrintWhatTheCoreFinds()
    {
        const QString path = m_user->path("table.tickmark");
        const Project project =
            must(createProject(path, addSources({std::make_shared<Source>(makeTable({}))})));
        VERIFY_CONTAINS(runCli({"studies"}).out, "hou-2016\n");
        const ProgramOutput study = runCli({"study", path, "hou-2016", "--output", m_user->path("hou.pdf")});
        VERIFY_NEAR(QJsonDocument::fromJson(study.out)["arms"][2]["auc"].toDouble(),
                    aucOf(analysisDataOf(project), {must(findMethod("logistic"))}), 1e-12);
        VERIFY_CONTAINS(pdfText(m_user->path("hou.pdf")), "Against plain k-means");
        QCOMPARE(runCli({"study", path, "nobody-1999"}).status, 1);
        QCOMPARE(runCli({"study", path, "hou-2016", "--output", "x.doc"}).status, 2);

        const ProgramOutput grades = runCli({"grade", path});
        QCOMPARE(grades.out.count('\n'), 201);
        VERIFY_CONTAINS(grades.out, ",At risk,");
        VERIFY_CONTAINS(grades.err, "which way these indicators point");
    }

    void theEditorChangesChecksAndSavesAMethod()
    {
        std::optional<Method> edited;
        const auto edit = [&](const QString& id) {
            editMethod(&m_user->window(), must(findMethod(id)),
                       [&](const Method& method) { edited = method; });
        };
        const auto select = [&](int stage) {
            m_user->find<QListWidget>("stages").setCurrentRow(stage);
            m_user->settle();
        };
        edit("logistic");
        select(1);
        m_user->window().findChild<QAction*>("smote")->trigger();
        m_user->settle();
        m_user->find<QSpinBox>("neighbours").setValue(9);
        m_user->click("up");
        m_user->click("up");
        VERIFY_CONTAINS(m_user->find<QLabel>("problem").text(), "cannot take blanks");
        QVERIFY(!m_user->find<QPushButton>("accept").isEnabled());
        m_user->click("down");
        select(2);
        m_user->click("remove");
        auto& learner = m_user->find<QComboBox>("learner");
        learner.setCurrentIndex(learner.findData("tree"));
        select(3);
        m_user->find<QCheckBox>("search").setChecked(true);
        QTest::keyClicks(&m_user->find<QLineEdit>("name"), " <b>2");
        m_user->click("save");
        m_user->chooseFile(m_user->path("mine.json"));
        m_user->click("accept");
        const Method expected =
            methodFrom(R"({"steps": [{"id": "fill"}, {"id": "smote", "settings": {"neighbours": 9}}],
                                               "learner": {"id": "tree"}, "search": {}})");
        QVERIFY(edited && edited->recipe == expected.recipe);
        VERIFY_CONTAINS(edited->name, "<b>2");

        const Method saved = *std::exchange(edited, std::nullopt);
        edit("forest");
        m_user->click("load");
        m_user->chooseFile(m_user->path("mine.json"));
        m_user->click("accept");
        QVERIFY(edited == saved);
    }

    void aProjectKeepsItsOwnMethods()
    {
        const QString path = m_user->path("own.tickmark");
        Project project = must(createProject(path, addSources({std::make_shared<Source>(makeTable({}))})));
        Method method = must(findMethod("tree"));
        method.name = "Small tree";
        const Edit keep = keepMethod(project, method);
        project = must(changeProject(project, keep.apply));
        QVERIFY(must(findMethod(must(openProject(path)), "my-small-tree")).recipe == method.recipe);
        QCOMPARE(runCli({"run", path, "--method", "my-small-tree", "--scores-only"}).status, 0);

        const Edit remove = removeMethod(project, "my-small-tree");
        QVERIFY(must(changeProject(project, remove.apply)).methods.empty());
        QCOMPARE(must(changeProject(project, remove.revert)).methods.size(), 1);
        QVERIFY(must(changeProject(project, keep.revert)).methods.empty());
    }
};

QTEST_MAIN(TestStudies)
#include "TestStudies.moc"
