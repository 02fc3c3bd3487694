#include "core/report/Arrangement.h"
#include "core/report/RunTables.h"
#include "core/report/TableFile.h"
#include "core/support/Missing.h"
#include "core/support/Text.h"
#include "tests/support/Checks.h"
#include "tests/support/WindowDriver.h"
#include "ui/charts/ChartFile.h"
#include "ui/pdf/PdfExport.h"

#include <QBuffer>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Chart lineChart(const QString& name)
{
    return {.title = name,
            .x = {"Across"},
            .y = {"Up"},
            .series = {{.name = name, .x = {0, 1, 2}, .y = {3, 1, 2}}}};
}

} // namespace

class TestPdf : public QObject
{
    Q_OBJECT

    QString written(Document document, QPageSize::PageSizeId paper = QPageSize::A4)
    {
        QString path = m_folder.filePath("test.pdf");
        must(exportPdf(std::move(document), path, QPageSize(paper)));
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void aLongWideTableLosesNoValue_data()
    {
        QTest::addColumn<int>("paper");
        QTest::addColumn<QString>("size");
        QTest::newRow("A4") << int(QPageSize::A4) << "595 x 842";
        QTest::newRow("Letter") << int(QPageSize::Letter) << "612 x 792";
    }

    void aLongWideTableLosesNoValue()
    {
        QFETCH(int, paper);
        QFETCH(QString, size);
        const auto valueAt = [](int row, int year) {
            return QString("-%1,%2,000.25").arg(100 + row).arg(100 + year);
        };
        Table table{.header = {"Indicator"}};
        for (int year = 0; year < 10; ++year)
            table.header << QString("FY%1").arg(2010 + year);
        for (int row = 0; row < 84; ++row) {
            auto& cells = table.rows.emplace_back(
                1, Cell{QString("Ratio %1 against the five closest peers, as a quotient of last year's")
                            .arg(row)});
            for (int year = 0; year < 10; ++year)
                cells.push_back({valueAt(row, year)});
        }
        const QString path = written({.title = "Wide", .blocks = {table}}, QPageSize::PageSizeId(paper));
        const QString text = pdfText(path);
        for (int cell = 0; cell < 840; ++cell)
            QVERIFY2(text.contains(valueAt(cell / 10, cell % 10)), qPrintable(valueAt(cell / 10, cell % 10)));
        const QStringList pages = text.split(QRegularExpression(R"(Page \d+ of \d+)"), Qt::SkipEmptyParts);
        QVERIFY(pages.size() > 2);
        for (const QString& page : pages)
            VERIFY_CONTAINS(page, "Indicator FY20");
        VERIFY_CONTAINS(runProgram("pdfinfo", {path}).out, size);
    }

    void sixtyChartsAreAllThereAsVectors()
    {
        Document document{.title = "Charts"};
        for (int number = 1; number <= 60; ++number)
            document.blocks.push_back(
                Figure{lineChart(QString("Series %1;").arg(number)), {}, 0.6, number > 20});
        const QString path = written(document);
        const QString text = pdfText(path);
        for (int number = 1; number <= 60; ++number)
            QCOMPARE(text.count(QString("Series %1;").arg(number)), 2); // the legend and the caption
        VERIFY_CONTAINS(text, "Figure 60.");
        QCOMPARE(runProgram("pdfimages", {"-list", path}).out.trimmed().count('\n'), 1); // only its header
    }

    void aFailureLeavesNoFileAndHarmsNone()
    {
        VERIFY_CONTAINS(messageOf(exportPdf({.title = "Lost"}, m_folder.filePath("absent/report.pdf"))),
                        "report.pdf");
        QVERIFY(!QFileInfo::exists(m_folder.filePath("absent")));

        const QString kept = writeScratch(m_folder, "kept.pdf", "earlier");
        VERIFY_CONTAINS(messageOf(exportPdf({.title = "Lost"}, kept + "/report.pdf")), "report.pdf");
        QCOMPARE(contentsOf(kept), "earlier");
    }

    void measuresAreRightOrADash()
    {
        const auto printed = [this](const Confusion& confusion) {
            return pdfText(
                written({.blocks = {confusionTable(confusion, "fraud"), measuresTable(confusion)}}));
        };
        const QString some = printed({.caught = 15, .missed = 10, .falseAlarms = 2, .cleared = 73});
        for (const char* part : {"Caught: 15", "Missed: 10", "False alarm: 2", "Precision 88.2%",
                                 "Recall 60.0%", "F1 0.714", "MCC 0.661", "Accuracy 88.0%"})
            VERIFY_CONTAINS(some, part);
        const QString none = printed({.missed = 25, .cleared = 75});
        for (const char* part : {"Precision –", "Recall 0.0%", "MCC –"})
            VERIFY_CONTAINS(none, part);
    }

    void theSettingsHoldEveryPartOfAMethod()
    {
        Recipe recipe = must(findMethod("rfecv-ga-lightgbm")).recipe;
        recipe.byIndustry = Configured<Component>::of(industryModels()).settings;
        recipe.learner.settings.set("rowShare", 0.123456);
        const QString text = pdfText(written({.blocks = {settingsTable(recipe)}}));
        VERIFY_CONTAINS(text, "0.123456");
        for (const Description* part : {&recipe.steps[2].part->about(), &recipe.learner.part->about(),
                                        &geneticSearch().about(), &industryModels().about()}) {
            for (const ParameterSpec& spec : part->parameters)
                VERIFY_CONTAINS(text, spec.label);
        }
    }

    void aTableLeavesWithItsFiguresAsNumbers_data()
    {
        QTest::addColumn<QLocale>("locale");
        QTest::addColumn<QString>("pasted");
        QTest::newRow("English") << QLocale("en_US") << "-1,234.50\t12.3%";
        QTest::newRow("German") << QLocale("de_DE") << "-1.234,50\t12,3%";
        QTest::newRow("Swedish") << QLocale("sv_SE") << "−1\u00a0234,50\t12,3%";
    }

    void aTableLeavesWithItsFiguresAsNumbers()
    {
        QFETCH(QLocale, locale);
        QFETCH(QString, pasted);
        const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
        QLocale::setDefault(locale);
        const Table table{{"=A1", "2024", "Share"},
                          {{{"=1+1"}, {formatNumber(-1234.5, 2)}, {formatPercent(0.123)}},
                           {{"000659"}, {"* " + formatNumber(2)}, {formatNumber(missing)}},
                           {{"\"=2+2\""}, {"<b>x</b>"}, {"平安银行"}}}};
        QCOMPARE(QString::fromUtf8(tableCsv(table).mid(3)),
                 "'=A1,2024,Share\n'=1+1,-1234.5,0.123\n000659,2,\n\"\"\"=2+2\"\"\",<b>x</b>,平安银行\n");
        QCOMPARE(tableText(table), "'=A1\t2024\tShare\n'=1+1\t" + pasted +
                                       "\n000659\t* 2\t–\n\"\"\"=2+2\"\"\"\t<b>x</b>\t平安银行\n");

        const QString book = writeScratch(m_folder, "table.xlsx", must(tableWorkbook(table)));
        runProgram("cmake", {"-E", "chdir", m_folder.path(), "cmake", "-E", "tar", "xf", book});
        const auto part = [&](const QString& name) {
            return QString::fromUtf8(contentsOf(m_folder.filePath("xl/" + name)));
        };
        const QString sheet = part("worksheets/sheet1.xml");
        QVERIFY(!sheet.contains("<f>"));
        VERIFY_CONTAINS(sheet, "<v>-1234.5</v>");
        VERIFY_CONTAINS(sheet, "<v>0.123</v>");
        for (const char* text : {"<t>=1+1</t>", "<t>000659</t>", "<t>&lt;b&gt;x&lt;/b&gt;</t>"})
            VERIFY_CONTAINS(part("sharedStrings.xml"), text);
    }

    void theContentsGiveEachSectionsPage()
    {
        Document document{.title = "Sections", .letterhead = {"Example & Co"}};
        QBuffer logo;
        chartImage(lineChart("Logo"), {90, 60}).save(&logo, "PNG");
        document.letterhead.logo = logo.data();
        for (const char* title : {"Opening", "Second", "Third", "Fourth"})
            addSection(document, {title}, {Paragraph{QString("A line of filler. ").repeated(170)}});
        const QString path = written(document);
        const QString text = pdfText(path);
        VERIFY_CONTAINS(text, "Example & Co");
        const QString page = QRegularExpression(R"(Fourth (\d+))").match(text).captured(1);
        QVERIFY(page.toInt() > 1);
        VERIFY_CONTAINS(runProgram("pdftotext", {"-f", page, "-l", page, path, "-"}).out, "Fourth");
        QCOMPARE(runProgram("pdfimages", {"-list", path}).out.trimmed().count('\n'), 2);
    }

    void usersTextStaysText()
    {
        for (const QString name : {"=1+1", "<b>x</b> & y", "平安银行"}) {
            const QString path =
                written({.title = name, .blocks = {Table{{name}, {{{name}}}}, Figure{lineChart(name)}}});
            QCOMPARE(pdfText(path).count(name), 5);
            QVERIFY(!QString(runProgram("pdffonts", {path}).out)
                         .contains(QRegularExpression(R"( no +(yes|no) +(yes|no) )")));

            QXmlStreamReader svg(chartFile(lineChart(name), {400, 300}, ChartFormat::Svg));
            QStringList texts;
            while (!svg.atEnd()) {
                if (svg.readNext() == QXmlStreamReader::StartElement &&
                    (svg.name() == u"text" || svg.name() == u"title"))
                    texts << svg.readElementText();
            }
            QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
            QCOMPARE(texts.count(name), 2);
            VERIFY_CONTAINS(pdfText(writeScratch(m_folder, "chart.pdf",
                                                 chartFile(lineChart(name), {400, 300}, ChartFormat::Pdf))),
                            name);
        }
    }

    void aNewSectionJoinsAfterItsNeighbour()
    {
        Document document;
        for (const char* title : {"A", "B", "C"})
            addSection(document, section(title, "Any wording"), {Paragraph{"text"}});
        QCOMPARE(arrangementFor(document, {{"C"}, {"Gone"}, {"A", false}}),
                 (Arrangement{{"C"}, {"A", false}, {"B"}}));
    }

    void aPinnedChartComesBackWhole()
    {
        Chart chart = lineChart("Pinned");
        chart.series[0].y[1] = missing;
        chart.series.push_back({.kind = Series::Kind::Bars, .x = {1}, .y = {2}, .barWidth = 0.2});
        chart.guides = {{Qt::Vertical, 1.5, "Cut"}};
        chart.x.range = {-1, 4};
        chart.stamp = "Simulated data";
        const QJsonObject stored = QJsonDocument::fromJson(QJsonDocument(chartJson(chart)).toJson()).object();
        QCOMPARE(chartImage(readChart(stored), {400, 300}), chartImage(chart, {400, 300}));
    }
};

QTEST_MAIN(TestPdf)
#include "TestPdf.moc"
