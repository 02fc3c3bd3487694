#include "core/classroom/ClassKit.h"
#include "core/operations/DataChanges.h"
#include "core/operations/Reporting.h"
#include "core/operations/Samples.h"
#include "core/statements/TextDocument.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"
#include "tests/support/WindowDriver.h"
#include "ui/pdf/PdfExport.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

/// Forty companies, whose filings name the company itself, its product and some rivals.
std::vector<SourcePtr> marketWithNames(const QStringList& names)
{
    Source figures = makeTable({.companies = int(names.size()), .years = 3, .positiveShare = 0.4});
    for (int company = 0; company < names.size(); ++company)
        figures.companies[company] = names[company] + " Income Corp";
    const QStringList prose =
        QString("revenue margin customer demand risk price supply debt growth market").split(' ');
    const auto texts = std::make_shared<SourceTexts>();
    Random random(1);
    for (const CompanyPeriod& row : figures.rows) {
        const QString& own = names[row.company];
        QStringList words{own, own + "'s", own + "matic", own + "matic", "income", "income"};
        for (int count = 0; count < 4; ++count)
            words << names[random.below(int(names.size()))];
        for (int count = 0; count < 60; ++count)
            words << prose[random.below(int(prose.size()))];
        texts->documents.push_back({.kind = DocumentKind::Filing,
                                    .companies = {figures.companies[row.company]},
                                    .year = row.year,
                                    .text = words.join(' ')});
    }
    return {std::make_shared<Source>(figures),
            std::make_shared<Source>(Source{.name = "texts", .kind = SourceKind::Texts, .texts = texts})};
}

} // namespace

class TestPrivacy : public QObject
{
    Q_OBJECT

private slots:
    void aTextModelNamesNoCompany_data()
    {
        QTest::addColumn<QByteArray>("step");
        for (const char* step : {"tf-idf", "topics", "common-words"})
            QTest::newRow(step) << QByteArray(step);
    }

    void aTextModelNamesNoCompany()
    {
        QFETCH(QByteArray, step);
        QStringList names{"Apple", "Walnut", "Falcon", "Zoë"}; // some are dictionary words
        for (const QString start : {"Zor", "Quin", "Vex", "Blim", "Drax", "Kyv"}) {
            for (const char* end : {"ando", "etta", "ilon", "opix", "umar", "ynth"})
                names << start + end;
        }
        const Method method = methodFrom(R"({"format": 2, "id": "words", "steps": [{"id": ")" + step +
                                         R"("}, {"id": "fill"}], "learner": {"id": "logistic"}})");
        const Experiment experiment =
            must(prepareExperiment(analysisDataFrom(marketWithNames(names)), {method}));
        const QByteArray model = must(finishRun(experiment, must(testMethod(experiment)))).model->toBytes();
        for (const QString& name : names)
            QVERIFY2(!model.contains(name.toLower().toUtf8()), qPrintable(name));
        QVERIFY(model.contains("customer"));
        QVERIFY(model.contains("income"));
    }

    void aWorkPaperNamesNoOtherCompanyUnlessAsked()
    {
        const QTemporaryDir folder;
        Project project = must(
            createProject(folder.filePath("a.tickmark"), addSample("market", {.companies = 60, .years = 3})));
        const QStringList names = project.panel().companies();
        const ReportSubject subject{.kind = ReportSubject::Kind::Company, .company = names[0]};
        const Chart ofAnother{.title = "Why " + names[1] + " is flagged",
                              .series = {{.x = {0, 1}, .y = {0, 1}}}};
        project = must(changeProject(project, pinChart(ofAnother).apply));
        QString text;
        const auto companiesNamed = [&] {
            must(exportPdf(must(finishedReport(project, subject)), folder.filePath("a.pdf")));
            text = pdfText(folder.filePath("a.pdf"));
            return std::ranges::count_if(names, [&](const QString& name) { return text.contains(name); });
        };
        QCOMPARE(companiesNamed(), 1);
        VERIFY_CONTAINS(text, "25th Median 75th Count");
        project = must(changeProject(project, setArrangement(project, subject, {{"peer-names"}}).apply));
        QVERIFY(companiesNamed() > 5);
    }

    void noWriteOffGivesTheExerciseAway()
    {
        for (quint64 seed = 1; seed <= 5; ++seed) {
            const ClassKit kit = must(makeClassKit({.companies = 200, .seed = seed, .schemeRate = 0.05}));
            const auto figures = [&](const char* id) {
                return kit.students.find(ColumnKind::Item, id)->column.values;
            };
            const std::vector<double> impairment = figures("impairment");
            const std::vector<double> goodwill = figures("goodwill");
            // The only impairments are honest ones, of goodwill.
            for (size_t row = 1; row < impairment.size(); ++row) {
                if (impairment[row] != 0 &&
                    kit.students.rows[row].company == kit.students.rows[row - 1].company)
                    QCOMPARE(impairment[row], goodwill[row - 1] - goodwill[row]);
            }
        }
    }

    void theExercisesSeedIsNotTheClock()
    {
        const std::array seeds{secretSeed(), secretSeed(), secretSeed()};
        const auto [low, high] = std::ranges::minmax(seeds);
        QVERIFY(high - low > std::numeric_limits<quint32>::max());
    }
};

QTEST_MAIN(TestPrivacy)
#include "TestPrivacy.moc"
