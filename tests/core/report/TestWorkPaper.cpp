#include "core/import/formats/Zip.h"
#include "core/operations/CompanyReporting.h"
#include "core/operations/DataChanges.h"
#include "core/operations/ReviewChanges.h"
#include "core/operations/Samples.h"
#include "core/report/WorkPaper.h"
#include "core/review/Findings.h"
#include "tests/support/Checks.h"
#include "tests/support/Companies.h"
#include "ui/pdf/PdfExport.h"

#include <QStandardPaths>

#include <clocale>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

QString textOf(const QString& pdf, const QStringList& options = {})
{
    return QString::fromUtf8(runProgram("pdftotext", options + QStringList{"-raw", pdf, "-"}).out)
        .simplified();
}

/// Has LibreOffice work out every formula afresh, and gives each sheet's cells.
std::map<QString, QList<QStringList>> recalculated(std::vector<Worksheet> sheets)
{
    for (Worksheet& sheet : sheets) {
        for (SheetEntry& entry : sheet.rows | std::views::join) {
            if (!entry.formula.isEmpty())
                entry.value = 123456; // so that a stored result cannot pass for a computed one
        }
    }
    const QTemporaryDir folder;
    writeScratch(folder, "paper.xlsx", must(spreadsheetBytes(sheets)));
    QDir(folder.path()).mkdir("user");
    writeScratch(
        folder, "user/registrymodifications.xcu",
        R"(<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Office.Calc/Formula/Load">)"
        R"(<prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item></oor:items>)");
    runProgram("soffice", {"-env:UserInstallation=file://" + folder.path(), "--headless", "--convert-to",
                           "csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,false,false,false,-1",
                           "--outdir", folder.path(), folder.filePath("paper.xlsx")});
    std::map<QString, QList<QStringList>> cells;
    for (const Worksheet& sheet : sheets) {
        for (const QString& line :
             QString::fromUtf8(contentsOf(folder.filePath("paper-" + sheet.name + ".csv"))).split('\n'))
            cells[sheet.name] << line.split('\t');
    }
    return cells;
}

/// Describes each formula whose recalculated result is not the one in `expected`.
QStringList disagreements(const std::vector<Worksheet>& expected, std::map<QString, QList<QStringList>> found,
                          int& compared)
{
    QStringList faults;
    for (const Worksheet& sheet : expected) {
        for (int row = 0; row < std::ssize(sheet.rows); ++row) {
            for (int column = 0; column < std::ssize(sheet.rows[row]); ++column) {
                const SheetEntry& entry = sheet.rows[row][column];
                if (entry.formula.isEmpty())
                    continue;
                const QString text = found[sheet.name].value(row).value(column);
                bool isNumber = false;
                const double number =
                    text.chopped(text.endsWith('%')).toDouble(&isNumber) / (text.endsWith('%') ? 100 : 1);
                compared += isNumber;
                if (isMissing(entry.value)
                        ? text != entry.text
                        : !isNumber || std::abs(number - entry.value) > 1e-7 * (1 + std::abs(entry.value)))
                    faults << QString("%1!%2 = %3 gives %4, not %5")
                                  .arg(sheet.name, cellName(row, column), entry.formula, text,
                                       QString::number(entry.value));
            }
        }
    }
    return faults;
}

} // namespace

class TestWorkPaper : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates)); }

    void thePaperHoldsWhatAFileNeeds()
    {
        const QString name = "<b>x</b> 顺丰";
        std::vector<Statements> years = workedExample({{"liabilities_and_equity", 1100}}, 1e6);
        years[0].company = years[1].company = name;
        const QTemporaryDir folder;
        Project project = must(createProject(folder.filePath("a.tickmark"),
                                             addSources({std::make_shared<Source>(sourceOf(years))})));
        const auto edit = [&](const std::function<void(Engagement&)>& change) {
            project = must(changeProject(project, editEngagement({}, name, change).apply));
        };
        edit([](Engagement& each) {
            each.planning.materiality = {
                .basis = MaterialityBasis::Fixed, .amount = 15e6, .reason = "Lenders watch revenue"};
        });
        Finding finding = findingOn(*must(reviewCompany(project, name)), "expected_receivables", 2024);
        finding.explanation = "Longer terms %1";
        edit([&](Engagement& each) { each.put(finding); });
        const QString digest = paperDigest(*must(reviewCompany(project, name)));
        edit([&](Engagement& each) {
            each.covers[2024] = {.reference = "B-200",
                                 .conclusion = "Extend cut-off work",
                                 .prepared = {"Preparer", QDate(2025, 2, 1)},
                                 .signedDigest = digest};
        });

        const QString pdf = folder.filePath("paper.pdf");
        must(exportPdf(must(companyReport(project, name)), pdf));
        for (const QString& part : QStringList{name, "B-200", "Extend cut-off work", "Preparer, 2025-02-01",
                                               "Materiality is $15m", "Receivables are $60m above"})
            VERIFY_CONTAINS(textOf(pdf, {"-l", "1"}), part);
        const QString paper = textOf(pdf);
        for (const char* part :
             {"Lenders watch revenue", "Trade receivables 180,000 120,000 60,000 50.0% 4.0 Alert",
              "Longer terms %1", "Cut-off", "Does not tie", "accounts.csv", "aaaaaaaaaaaaaaaa",
              ("Tickmark " TICKMARK_VERSION), "Inventory for 2024: not reported.", "Eight variables",
              "50 manipulators"})
            VERIFY_CONTAINS(paper, part);

        project = must(changeProject(project, addCorrections({{.company = name,
                                                               .year = 2024,
                                                               .id = "receivables",
                                                               .value = 150e6,
                                                               .reason = "Credit notes"}})));
        must(exportPdf(must(companyReport(project, name)), pdf));
        for (const char* part : {"Stale", "is now 150,000,000", "Credit notes", "Sign it again"})
            VERIFY_CONTAINS(textOf(pdf), part);
        QVERIFY(!textOf(pdf).contains("Preparer, 2025-02-01"));
    }

    void enronTiesAndItsScoresReadInGrey()
    {
        const QTemporaryDir folder;
        const Project project = must(createProject(folder.filePath("a.tickmark"), addSample("enron")));
        must(exportPdf(must(companyReport(project, "Enron Corp.")), folder.filePath("a.pdf")));
        const QString paper = textOf(folder.filePath("a.pdf"));
        QVERIFY(!paper.contains("not tie"));
        for (const char* part : {"Alert: -0.56", "Going concern Altman Z", "Middle half of peers"})
            VERIFY_CONTAINS(paper, part);
    }

    void printedStatementsLeadToTheReceivables_data()
    {
        QTest::addColumn<QString>("company");
        QTest::addColumn<QStringList>("parts");
        // 10,396 less 3,030 / 40,112 of 100,789; and 1,872 less a tenth of 12,480.
        QTest::newRow("statements/enron-as-printed/enron-2000.xlsx")
            << "Enron Corp."
            << QStringList{"2.78bn above what last year's collection period",
                           "Diluted earnings per share 1.01 1.10 1.12"};
        QTest::newRow("statements/made-up-uk-client/accounts.csv")
            << "Harbour Tools Ltd" << QStringList{"Receivables are £624k above", "Borrowings to assets – –"};
    }

    void printedStatementsLeadToTheReceivables()
    {
        QFETCH(QString, company);
        QFETCH(QStringList, parts);
        const QString file = sharedFile(QTest::currentDataTag());
        if (file.isEmpty())
            QSKIP("The reference files are absent");
        const QTemporaryDir folder;
        QCOMPARE(runCli({"import", folder.filePath("a.tickmark"), file}).status, 0);
        must(exportPdf(must(companyReport(must(openProject(folder.filePath("a.tickmark"))), company)),
                       folder.filePath("a.pdf")));
        for (const QString& part : parts)
            VERIFY_CONTAINS(textOf(folder.filePath("a.pdf")), part);
    }

    void theCommandWritesBothFiles()
    {
        const QTemporaryDir folder;
        const QString project = must(createProject(folder.filePath("a.tickmark"), addSample("enron"))).path;
        for (const auto& [file, start] : {std::pair{"a.pdf", "%PDF"}, {"a.xlsx", "PK"}}) {
            QCOMPARE(runCli({"report", project, "--company", "enron corp", "--output", folder.filePath(file)})
                         .status,
                     0);
            QVERIFY(contentsOf(folder.filePath(file)).startsWith(start));
        }
        const QByteArray before = contentsOf(folder.filePath("a.xlsx"));
        const ProgramOutput unknown =
            runCli({"report", project, "--company", "Nobody", "--output", folder.filePath("a.xlsx")});
        QCOMPARE(unknown.status, 1);
        VERIFY_CONTAINS(unknown.err, "no company \"Nobody\"");
        QCOMPARE(contentsOf(folder.filePath("a.xlsx")), before);
        VERIFY_CONTAINS(
            runCli({"report", project, "--company", "Enron Corp.", "--output", folder.filePath("no/a.xlsx")})
                .err,
            "a.xlsx");
    }

    void aDecimalCommaNeverReachesTheWorkbook()
    {
        const QTemporaryDir folder;
        runProgram("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", folder.filePath("de_DE")});
        qputenv("LOCPATH", QFile::encodeName(folder.path()));
        const bool isGerman = std::setlocale(LC_NUMERIC, "de_DE") != nullptr;
        qunsetenv("LOCPATH");
        if (!isGerman)
            QSKIP("No German locale can be made here");
        const QByteArray bytes = must(spreadsheetBytes({{"Table", {12}, {{{.value = 0.25}}}}}));
        const QByteArray markAfterwards = std::localeconv()->decimal_point;
        std::setlocale(LC_NUMERIC, "C");

        QCOMPARE(markAfterwards, ",");
        qint64 allowance = 1 << 20;
        const QByteArray sheet =
            must(must(importing::Zip::open(bytes, allowance)).read("xl/worksheets/sheet1.xml", {}));
        VERIFY_CONTAINS(sheet, "<v>0.25</v>");
        VERIFY_CONTAINS(sheet, "width=\"12.7");
    }

    void libreOfficeRecalculatesToOurValues_data()
    {
        QTest::addColumn<ExpectationBasis>("basis");
        QTest::addColumn<bool>("isAwkward");
        QTest::newRow("a whole company against its peers") << ExpectationBasis::Peers << false;
        QTest::newRow("gaps, losses and a long period against the trend") << ExpectationBasis::Trend << true;
    }

    void libreOfficeRecalculatesToOurValues()
    {
        if (QStandardPaths::findExecutable("soffice").isEmpty())
            QSKIP("LibreOffice is not installed");
        QFETCH(ExpectationBasis, basis);
        QFETCH(bool, isAwkward);
        Source source = must(simulateMarket({.companies = 72, .years = 6}));
        source.companies[0] = "=1+1";
        if (isAwkward) {
            source.rows[2].months = 15;
            const std::map<QString, std::pair<int, double>> changes{{"inventory", {1, missing}},
                                                                    {"revenue", {0, 0}},
                                                                    {"net_income", {3, -5e6}},
                                                                    {"total_equity", {4, -1e6}},
                                                                    {"sga", {5, missing}}};
            for (SourceColumn& each : source.columns) {
                if (const auto change = changes.find(each.column.id); change != changes.end())
                    each.column.values[change->second.first] = change->second.second;
            }
        }
        std::vector<Indicator> formulas;
        for (int seed = 0; seed < 150; ++seed)
            formulas.push_back({.id = QString("mine_%1").arg(seed),
                                .name = "=2+2",
                                .formula = randomFormula(seed + 1000 * isAwkward)});
        const ReviewPtr review = reviewOf(source, {.planning = {.basis = basis}}, formulas);
        const std::vector<Worksheet> sheets = workPaperSheets(review);
        auto cells = recalculated(sheets);
        int compared = 0;
        QCOMPARE(disagreements(sheets, cells, compared).mid(0, 5).join('\n'), QString());
        QVERIFY(compared > 700);
        QCOMPARE(cells["Summary"].value(3).value(1), "=1+1");
        QVERIFY(std::ranges::any_of(cells["Ratios"],
                                    [](const QStringList& row) { return row.first() == "=2+2"; }));
    }

    void aChangedInputFlowsThroughTheWorkbook()
    {
        if (QStandardPaths::findExecutable("soffice").isEmpty())
            QSKIP("LibreOffice is not installed");
        std::vector<Worksheet> sheets =
            workPaperSheets(reviewOf(workedExample({{"revenue", 1500}, {"receivables", 100}})));
        for (std::vector<SheetEntry>& row : sheets[1].rows) {
            if (row[0].text == "Revenue" || row[0].text == "Trade receivables")
                row[2].value = row[0].text == "Revenue" ? 1200 : 180;
        }
        auto cells = recalculated(sheets);
        const auto rowOf = [&](const QString& sheet, const QString& name) {
            return *std::ranges::find(cells[sheet], name, [](const QStringList& row) { return row.first(); });
        };
        VERIFY_NEAR(rowOf("Scores", "Beneish M-score")[2].toDouble(), -1.584875, 1e-6);
        VERIFY_NEAR(rowOf("Expectations", "Trade receivables")[3].toDouble(), 60, 1e-6);
        QCOMPARE(rowOf("Expectations", "Trade receivables")[6], "Alert");
    }
};

QTEST_MAIN(TestWorkPaper)
#include "TestWorkPaper.moc"
