#include "core/import/Limits.h"
#include "core/import/formats/XbrlNumbers.h"
#include "core/statements/TextDocument.h"
#include "core/support/Random.h"
#include "tests/core/import/Importing.h"

#include <QStringEncoder>
#include <QTemporaryFile>
#include <QtEndian>

#include <zip.h>

using namespace tickmark;
using namespace tickmark::importing;
using namespace tickmark::testing;

namespace {

using Entries = QMap<QString, QByteArray>;

QByteArray zipOf(const Entries& entries)
{
    const QTemporaryDir folder;
    zip_t* archive = zip_open(qPrintable(folder.filePath("a.zip")), ZIP_CREATE, nullptr);
    for (const auto& [path, bytes] : entries.asKeyValueRange())
        zip_file_add(archive, qUtf8Printable(path),
                     zip_source_buffer(archive, bytes.constData(), bytes.size(), 0), 0);
    zip_close(archive);
    return contentsOf(folder.filePath("a.zip"));
}

/// Saved by LibreOffice. Their totals are formulas, their headings dates, and one sheet is hidden.
QByteArray fixture(const QString& name)
{
    return contentsOf("tests/core/import/fixtures/" + name);
}

QByteArray textCell(const QByteArray& text)
{
    return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
}

/// The parts of a workbook of one sheet. Style 1 is `format`.
Entries workbookParts(const QByteArrayList& rows, const QByteArray& format = "0.0")
{
    return {{"_rels/.rels", "<R><R Type='x/officeDocument' Target='xl/book.xml'/></R>"},
            {"xl/book.xml", "<workbook xmlns:r='r'><workbookPr date1904='1'/><sheet name='S' "
                            "r:id='1'/><calcPr fullCalcOnLoad='1'/></workbook>"},
            {"xl/_rels/book.xml.rels", "<R><R Id='1' Type='x/worksheet' Target='/xl/S.xml'/>"
                                       "<R Id='2' Type='x/styles' Target='styles.xml'/>"
                                       "<R Id='3' Type='x/sharedStrings' Target='strings.xml'/></R>"},
            {"xl/styles.xml", "<s><numFmt numFmtId='164' formatCode='" + format +
                                  "'/><cellXfs><xf/><xf numFmtId='164'/></cellXfs></s>"},
            {"xl/strings.xml",
             "<sst><si><r><t>Total_x000D_\n</t></r><r><t>assets</t></r><rPh><t>x</t></rPh></si></sst>"},
            {"xl/s.xml", "<w><row>" + rows.join("</row><row>") + "</row></w>"}};
}

Entries revenueParts(const QByteArray& cell, const QByteArray& format = "0.0")
{
    return workbookParts(
        {"<c r='B1'><v>2024</v></c>", textCell("Revenue") + cell, "<c t='s'><v>0</v></c><c><v>9</v></c>"},
        format);
}

const QByteArray contexts = R"(
<context id="year"><entity><identifier>77</identifier></entity>
  <period><startDate>2023-01-01</startDate><endDate>2023-12-31</endDate></period></context>
<context id="quarter"><entity><identifier>77</identifier></entity>
  <period><startDate>2023-10-01</startDate><endDate>2023-12-31</endDate></period></context>
<context id="end"><entity><identifier>77</identifier></entity>
  <period><instant>2023-12-31</instant></period></context>
<context id="group"><entity><identifier>77</identifier><segment>
  <explicitMember dimension="bus:GroupCompanyDataDimension">bus:Consolidated</explicitMember></segment></entity>
  <period><instant>2023-12-31</instant></period></context>
<context id="forecast"><entity><identifier>77</identifier></entity>
  <period><instant>2023-12-31</instant></period><scenario><x:budget/></scenario></context>
<context id="other"><entity><identifier>88</identifier></entity>
  <period><instant>2024-01-08T00:00:00</instant></period></context>
<context id="segment"><entity><segment><explicitMember>x:EuropeMember</explicitMember></segment></entity>
  <period><instant>2023-12-31</instant></period></context>
<unit id="u"><measure>money:EUR</measure></unit>)";

QByteArray fact(const char* tag, const char* context, const char* value, const char* decimals = "0")
{
    return QString("<us-gaap:%1 contextRef='%2' unitRef='u' decimals='%4'>%3</us-gaap:%1>")
        .arg(tag, context, value, decimals)
        .toUtf8();
}

QByteArray instance(const QByteArray& facts)
{
    return "<?xml version='1.0'?><xbrl>" + contexts + facts + "</xbrl>";
}

QByteArray page(const QByteArray& body)
{
    return "<html xmlns:ix='http://www.xbrl.org/2013/inlineXBRL'><body>" + body + "</body></html>";
}

const QByteArray inlineHeader = "<ix:header><ix:resources>" + contexts + "</ix:resources></ix:header>";
const QByteArray inlineFacts = R"(
<p><ix:nonNumeric name="dei:EntityRegistrantName" contextRef="year" continuedAt="more">Nord <ix:exclude>page 2</ix:exclude></ix:nonNumeric>&nbsp;</p>
<ix:continuation id="more"><b>AG</b></ix:continuation>
<ix:nonFraction name="ifrs-full:Revenue" contextRef="year" unitRef="u" target="local">5</ix:nonFraction>
<ix:nonFraction name="ifrs-full:Revenue" contextRef="year" unitRef="u" scale="3" format="ixt:num-comma-decimal">1.234,5</ix:nonFraction>
(<ix:nonFraction name="ifrs-full:ProfitLoss" contextRef="year" unitRef="u" sign="-" format="ixt:numdotdecimal">2,000</ix:nonFraction>)
<ix:nonFraction name="ifrs-full:Inventories" contextRef="end" unitRef="u" format="ixt:fixed-zero">—</ix:nonFraction>
<ix:nonFraction name="ifrs-full:Goodwill" contextRef="end" unitRef="u" xsi:nil="true"/>)";

const QByteArray companyFacts = R"({"entityName": "Acme", "facts": {"us-gaap": {
"Assets": {"units": {"USD": [
  {"end": "2022-09-24", "val": 350, "accn": "b", "fy": 2023, "form": "10-K", "filed": "2023-11-03"},
  {"end": "2023-09-30", "val": 360, "accn": "b", "fy": 2023, "form": "10-K", "filed": "2023-11-03"},
  {"end": "2023-12-30", "val": 370, "accn": "c", "fy": 2024, "form": "10-Q", "filed": "2024-02-02"}]}},
"InterestPaid": {"units": {"USD": [
  {"start": "2022-12-31", "end": "2023-12-30", "val": 1, "accn": "b", "form": "10-K", "filed": "2023-11-03"}]}},
"Revenues": {"units": {"USD": [
  {"start": "2021-09-26", "end": "2022-09-24", "val": 90, "accn": "a", "form": "10-K", "filed": "2022-10-28"},
  {"start": "2023-07-02", "end": "2023-09-30", "val": 25, "accn": "b", "form": "10-K", "filed": "2023-11-03"},
  {"start": "2022-09-25", "end": "2023-09-30", "val": 99, "accn": "b", "form": "10-K", "filed": "2023-11-03"}]}},
"CashAndCashEquivalentsAtCarryingValue": {"units": {"USD": [
  {"end": "2022-09-24", "val": 316554, "accn": "b", "form": "10-K", "filed": "2023-11-03"},
  {"end": "2022-09-24", "val": 503471, "accn": "a", "form": "10-K", "filed": "2022-10-28"}]}}}}})";

const Entries dataSet{{"sub.txt", "adsh\tcik\tname\tsic\tform\tfye\tfiled\na\t1\tACME \"A\n"
                                  "b\t2\tBOLT\t3312\t10-K\t1231\t20240301\n"},
                      {"num.txt", "adsh\ttag\tversion\tddate\tqtrs\tuom\tsegments\tcoreg\tvalue\n"
                                  "b\tAssets\tus-gaap/2023\t20231231\t0\tUSD\t\tSub\t1\n"
                                  "b\tAssets\tus-gaap/2023\t20231231\t0\tUSD\tGeo=EU;\t\t2\n"
                                  "b\tAssets\tus-gaap/2023\t20231231\t0\tUSD\t\t\t70.0000\n"
                                  "b\tRevenues\tus-gaap/2023\t20231231\t1\tUSD\t\t\t10\n"
                                  "b\tRevenues\tus-gaap/2023\t20231231\t4\tUSD\t\t\t40\n"}};

const QByteArray arff =
    "% note\n@RELATION r\n@attribute 'x' numeric\n@attribute z real\n@attribute class {0,1}\n"
    "@data\n1.5,?,1\n{1 2}\n";
const QByteArray statement =
    "Acme Ltd\nBalance sheet at 31 March 2024 (£000)\n,Note,2024,2023\nCurrent assets\n"
    "Cash,1,\"1,000\",5\nStocks,,(2),-\nTotal,,998,5\nTotal assets,,998,5\n";
const QByteArray table = "company;year;revenue;x;fraud\nMüller;2023;1,5;2;yes\nSøren;2024;3;;no\n";
const QByteArray posts =
    R"({"messages": [{"body": "$ACME up", "created_at": 1676246400, "user": {"username": "a"}}]})";

QByteArray mangled(QByteArray bytes, Random& random)
{
    static const QByteArrayList scraps =
        QByteArray("\"|,|;|\n|\t|-|(|0|2024|1e308|99999999999|-1|{|<|>|\xff\xff|"
                   "31/12/2024|Total|年|Q4 |15 months |Year")
            .split('|');
    for (int changes = 1 + random.below(4); changes > 0 && !bytes.isEmpty(); --changes) {
        const int at = random.below(int(bytes.size()));
        const int kind = random.below(bytes.contains('\0') ? 2 : 5);
        if (kind == 0)
            bytes[at] = char(random.bits());
        else if (kind == 1)
            bytes[at] = char(bytes[at] ^ 1 << random.below(8));
        else if (kind == 2)
            bytes.insert(at, bytes.mid(random.below(int(bytes.size())), random.below(60)));
        else
            bytes.replace(at, random.below(kind == 3 ? 3 : 12), scraps[random.below(int(scraps.size()))]);
    }
    return random.chance(0.05) ? bytes.left(random.below(int(bytes.size()) + 1)) : bytes;
}

} // namespace

/// From bytes to cells and facts, and the limits on the way.
class TestFormats : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates)); }

    void formats_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& file, const char* expected) {
            QTest::newRow(name) << file << expected;
        };
        for (const char* name : {"accounts.xlsx", "accounts.xls"})
            row(name, fixture(name),
                "company=Tern_Marine_Ltd,Tern_Marine_Ltd year=2023,2024 revenue=1000000,1200500 "
                "cost_of_sales=600000,700250 net_income=-50000,100250 total_assets=900000,1150000");
        const char* names = "company=Müller,Søren revenue=1.5,3";
        row("Latin-1", QString(table).toLatin1(), names);
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(table)),
            names);
        row("UTF-8 with a mark", "\xef\xbb\xbf" + table, names);
        row("a line that names the separator", "sep=;\r\n" + table, names);
        row("ARFF, with a sparse row", arff, "x=1.5,0 z=-,2 class=1,0");
        row("rich text and escapes", zipOf(revenueParts("<c><f>1+1</f><v>2</v></c>")),
            "revenue=2 total_assets=9");
        row("a format that shows millions", zipOf(revenueParts("<c s='1'><v>2500000</v></c>", "0.0,,\"m\"")),
            "revenue=2500000");
        row("a format that prints a point to show 万",
            zipOf(revenueParts("<c s='1'><v>125000</v></c>", R"(0\.0,"万元")")), "revenue=125000");
        row("a format that shows 万 without saying so",
            zipOf(revenueParts("<c s='1'><v>125000</v></c>", R"(0"."0000)")), "revenue=12.5");
        row("dates counted from 1904",
            zipOf(workbookParts({"<c r='B1' s='1'><v>43830</v></c>", textCell("Revenue") + "<c><v>1</v></c>"},
                                "d/m/yy")),
            "year=2023");
        row("a code padded by its format",
            zipOf(workbookParts({textCell("Stkcd") + textCell("x"), "<c s='1'><v>659</v></c><c><v>1</v></c>"},
                                "000000")),
            "company=000659");
        row("an archive in an archive, beside notes",
            zipOf({{"in.zip", zipOf({{"a/t.csv", table}})},
                   {"README.txt", "Hello"},
                   {"__MACOSX/._t.csv", "x"}}),
            names);
        row("an instance, with a quarter and a segment",
            instance(fact("Assets", "segment", "1") + fact("Assets", "end", "70") +
                     fact("Revenues", "quarter", "10") + fact("Revenues", "year", "40")),
            "year=2023 total_assets=70 revenue=40");
        row("a group beside its parent",
            instance(fact("Assets", "end", "70") + fact("Goodwill", "end", "5") +
                     fact("Assets", "group", "90")),
            "total_assets=90 goodwill=-");
        row("a scenario that is no dimension",
            instance(fact("Assets", "forecast", "1") + fact("Assets", "end", "70")), "total_assets=70");
        row("two companies, and a year that ends at midnight",
            instance(fact("Assets", "end", "70") + fact("Assets", "other", "8")),
            "company=77,88 year=2023,2023 total_assets=70,8");
        const char* inlined = "company=Nord_AG revenue=1234500 net_income=-2000 inventory=0 goodwill=-";
        row("inline XBRL", page(inlineHeader + inlineFacts), inlined);
        row("inline XBRL in two parts", zipOf({{"a.htm", page(inlineHeader)}, {"b.htm", page(inlineFacts)}}),
            inlined);
        row("company facts take their periods from dates", companyFacts,
            "year=2022,2023 total_assets=350,360 revenue=90,99");
        row("a data set", zipOf(dataSet), "company=BOLT total_assets=70 revenue=40");
    }
    void formats()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, expected);
        QCOMPARE(problemOf(planOf(file)), "");
        VERIFY_FIGURES(importAll({file}), expected);
    }

    void inlineNumbers_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("expected");
        const auto row = [](const char* format, const char* text, double expected) {
            QTest::addRow("%s %s", format, text) << text << expected;
        };
        row("ixt:num-dot-decimal", "1 234,567.5", 1234567.5);
        row("ixt:num-dot-decimal", "1.234,5", missing);
        row("ixt:num-dot-decimal", "-", missing);
        row("ixt:num-comma-decimal-apos", "1’234,5", 1234.5);
        row("ixt:numdotdecimalin", "12,34,567", 1234567);
        row("ixt:numdotcomma", "1.234,5", 1234.5);
        row("ixt:numcommadot", "1,234.5", 1234.5);
        row("ixt:num-unit-decimal", "3.000 euro 5 cent", 3000.05);
        row("ixt:numunitdecimal", "１２円５０銭", 12.5);
        row("ixt:zerodash", "–", 0);
        row("ixt-sec:numwordsen", "None", 0);
        row("ixt-sec:numwordsen", "Two million, one hundred and twenty-one", 2000121);
        row("ixt-sec:numwordsen", "two or so", missing);
        row("ixt:date-day-month", "31.12", missing);
    }
    void inlineNumbers()
    {
        QFETCH(QString, text);
        QTEST(xbrlNumber(text, QString(QTest::currentDataTag()).section(' ', 0, 0), "0").value_or(missing),
              "expected");
    }

    void aCurrencyMayHaveAnyPrefix()
    {
        const ImportPlan plan = planOf(instance(fact("Assets", "end", "70")));
        const SourceColumn* currency = plan.sources.at(0)->find(ColumnKind::Currency, "currency");
        QVERIFY(currency);
        QCOMPARE(currency->column.levels, QStringList{"EUR"});
    }

    void bothKindsOfWorkbookGiveTheSameCells()
    {
        const auto cellsOf = [](const QString& name) {
            const InputPtr input = must(loadBytes(name, fixture(name))).front();
            QStringList cells;
            for (const Warning& warning : input->warnings)
                cells << warning.message();
            for (const Grid& sheet : input->sheets) {
                for (int row = 0; row < sheet.rowCount(); ++row) {
                    for (int column = 0; column < sheet.widthOf(row); ++column)
                        cells << sheet.cellName(row, column) + ' ' + sheet.textAt(row, column);
                }
            }
            return cells;
        };
        QCOMPARE(cellsOf("accounts.xls"), cellsOf("accounts.xlsx"));
        QVERIFY(cellsOf("accounts.xls").contains("Memo!A1 " + QString("aé年").repeated(2000)));
        VERIFY_CONTAINS(cellsOf("accounts.xls").front(), "A hidden sheet was not read. This concerns Old.");
    }

    void theFirstFiledFigureIsUsedAndTheLaterOneFlagged()
    {
        const Dataset data = importAll({companyFacts});
        VERIFY_FIGURES(data, "cash=503471,-");
        QCOMPARE(data.revisions().size(), 1U);
        QCOMPARE(data.revisions().front().kind, Revision::Kind::Restated);
        QCOMPARE(data.revisions().front().other, 316554);
    }

    void conflictingFactsAreReportedAndNeverAdded()
    {
        const QByteArray file =
            instance(fact("Assets", "end", "700000", "-5") + fact("Assets", "end", "748000", "-3") +
                     fact("Assets", "end", "749000", "-3") + fact("Revenues", "year", "1"));
        VERIFY_FIGURES(importAll({file}), "total_assets=748000");
        const QStringList warnings = warningText(planOf(file)).split('\n');
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings.value(0), "both 748,000 and 749,000");
    }

    void documentsComeInWorkbooksArchivesAndFilings()
    {
        const auto onlyDocument = [](const QByteArray& file) {
            const ImportPlan plan = planOf(file, {}, "files.zip");
            const TextDocument document = plan.sources.at(plan.sources.size() - 1)->texts->documents.at(0);
            return QString("%1 %2: %3")
                .arg(document.companies.join(' '))
                .arg(Period{document.year, document.periodEnd}.fiscalYear())
                .arg(document.text);
        };
        const QByteArray sentence = "Sales of anvils rose sharply this year.";
        QCOMPARE(onlyDocument(zipOf({{"Acme/2023.txt", sentence}})), "Acme 2023: " + sentence);
        QCOMPARE(onlyDocument(
                     zipOf(workbookParts({textCell("company") + textCell("year") + textCell("text"),
                                          textCell("Acme") + "<c><v>2023</v></c>" + textCell(sentence)}))),
                 "Acme 2023: " + sentence);
        QCOMPARE(onlyDocument(page(inlineHeader + inlineFacts +
                                   "<p>Item 1. Business</p><p>Item 7. Management's view</p><p>" + sentence +
                                   "</p><p>Item 8. Financial Statements</p>")),
                 "Nord AG 2023: Item 7. Management's view\n" + sentence);
    }

    void refusals_data()
    {
        QTest::addColumn<QByteArray>("file");
        const auto row = [](const char* message, const QByteArray& file) { QTest::newRow(message) << file; };
        row("This is a PDF", "%PDF-1.7\n");
        row("a scan or a picture", "\x89PNG\r\n");
        row("The file is empty", "");
        row("damaged, cut short", fixture("accounts.xlsx").chopped(100));
        row("damaged or cut short",
            fixture("accounts.xls").remove(2048, 4096).insert(2048, QByteArray(4096, '\xff')));
        row("S!B2: The formula was saved without its result", zipOf(revenueParts("<c><f>1+1</f></c>")));
        row("recalculate it", zipOf(revenueParts("<c><f>1+1</f><v>0</v></c>")));
        row("an office document other than",
            zipOf({{"_rels/.rels", "<R><R Type='x/officeDocument' Target='xl/book.bin'/></R>"}}));
        row("\"#REF!\" is not a number", zipOf(revenueParts("<c t='e'><v>#REF!</v></c>")));
        row("line 7: The values do not fit", QByteArray(arff).replace("1.5,", ""));
        row("contexts that the file does not define", page(inlineFacts));
        row("declares entities", "<!DOCTYPE x [<!ENTITY e SYSTEM 'other.txt'>]><x contextRef='a'>&e;</x>");
        row("XML is nested deeper",
            instance(QByteArray("<a>").repeated(limits::xmlDepth) + fact("Assets", "end", "1")));
        row("Archives are nested deeper", zipOf({{"a.zip", zipOf({{"b.zip", zipOf({{"t.csv", table}})}})}}));
        row("16,384 columns", QByteArray("a,").repeated(limits::columns + 1));
        row("100,000,000 cells", zipOf(revenueParts("</row><row r='1000000'><c r='ZZ1000000'><v>1</v></c>")));
        Entries crowd;
        for (int entry = 0; entry <= limits::archiveEntries; ++entry)
            crowd[QString::number(entry)] = {};
        row("limit of 10,000 files", zipOf(crowd));
        QByteArray bomb = zipOf({{"t.csv", table}});
        qToLittleEndian<quint32>(limits::unpackedBytes + 1, bomb.data() + bomb.indexOf("PK\1\2") + 24);
        row("unpacked", bomb);
        qToLittleEndian<quint32>(5, bomb.data() + bomb.indexOf("PK\1\2") + 24);
        row("t.csv: The archive or workbook is damaged", bomb);
    }
    void refusals()
    {
        QFETCH(QByteArray, file);
        VERIFY_CONTAINS(problemOf(planOf(file)), QTest::currentDataTag());
        QVERIFY(problemOf(planOf(file)).startsWith("Acme.csv"));
    }

    void aFileOverTheLimitIsRefused()
    {
        QTemporaryFile file;
        QVERIFY(file.open() && file.write(table) > 0 && file.resize(limits::fileBytes + 1));
        VERIFY_CONTAINS(messageOf(loadFile(file.fileName())), "limit");
    }

    void everyReaderCanBeCancelled()
    {
        ProgressState state;
        state.isCancelled = true;
        for (const QByteArray& file : {table, arff, companyFacts, posts, page(inlineHeader + inlineFacts),
                                       zipOf(dataSet), fixture("accounts.xlsx"), fixture("accounts.xls")}) {
            const auto inputs = loadBytes("a", file, {}, Progress(state));
            QVERIFY(!inputs && inputs.error().isCancellation);
        }
    }

    /// Set TICKMARK_FUZZ_ROUNDS for a long run under the sanitizers.
    void mangledFilesAreRefusedOrGiveASoundSource()
    {
        const QList<Entries> archives{revenueParts("<c s='1'><v>45000</v></c>", "#,##0,"), dataSet};
        const QByteArrayList files{table,
                                   statement,
                                   arff,
                                   companyFacts,
                                   posts,
                                   page(inlineHeader + inlineFacts),
                                   instance(fact("Assets", "end", "70") + fact("Revenues", "year", "40")),
                                   "firm,date,item,value\nA,2023-12-31,Revenue,5\nA,2024-03-31,Cash,6\n",
                                   "company,from,to,disclosed\nA,2020,2022,2023-01-31\n",
                                   "Company,Sales 2023,Sales 2024,Cash FY24\nA,1 CR,2 CR,3 DR\nB,4,,5\n",
                                   "Company,Year,Item,Value\nA,2023,Revenue,1\n,,Cash,2\n,2024,Cash,3\n",
                                   "45291,44926,Item\n7,6,Revenue\n9,8,Total assets\n",
                                   fixture("accounts.xls"),
                                   zipOf({{"t.csv", table}})};
        int refused = 0;
        int read = 0;
        const int rounds = std::max(2000, qEnvironmentVariableIntValue("TICKMARK_FUZZ_ROUNDS"));
        for (int round = 0; round < rounds; ++round) {
            Random random(round);
            const int choice = random.below(int(files.size() + archives.size()));
            Entries entries = archives.value(choice - files.size());
            if (!entries.isEmpty()) {
                QByteArray& part = *std::next(entries.begin(), random.below(int(entries.size())));
                part = mangled(part, random);
            }
            const ImportPlan plan =
                planOf(entries.isEmpty() ? mangled(files[choice], random) : zipOf(entries),
                       {.areOthersClean = true});
            ++(plan.problem ? refused : read);
            QVERIFY2(plan.problem
                         ? !plan.problem->problem.isEmpty()
                         : !plan.sources.empty() && std::ranges::all_of(plan.sources, &Source::isConsistent),
                     QByteArray::number(round));
            QVERIFY(std::ranges::none_of(Dataset(plan.sources).panel().companies(), &QString::isEmpty));
        }
        QVERIFY(refused > rounds / 10 && read > rounds / 10);
    }
};

QTEST_GUILESS_MAIN(TestFormats)
#include "TestFormats.moc"
