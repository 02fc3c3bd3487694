// Bringing in filings, posts and word lists, and attaching the documents to company-years.
#include "core/import/Import.h"
#include "core/operations/TextChanges.h"
#include "core/text/Interactions.h"
#include "core/text/WordListFiles.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

#include <QDir>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

const QByteArray acmeFigures =
    "company,period end,revenue\nAcme Corp,2022-06-30,100\nAcme Corp,2023-06-30,120\n";

const QByteArray wholeReport =
    "FORM 10-K\nFor the fiscal year ended June 30, 2023\nACME CORP\n(Exact name of registrant)\n"
    "Item 1. Business 3\nItem 7. Management's Discussion and Analysis 20\nItem 8. Financial Statements 31\n"
    "Item 1. Business\nWe make anvils, and our results are discussed under\n"
    "Item 7, \"Management's Discussion and Analysis\", in this report.\nItem 6. Selected Financial "
    "Data\nNone.\n"
    "ITEM 7. MANAGEMENT'S DISCUSSION AND ANALYSIS\nSales of anvils rose sharply this year, as is shown in\n"
    "Item 8. Financial Statements, which follow.\nItem 7A. Quantitative and Qualitative Disclosures\nRates "
    "vary.\n";

} // namespace

class TestDocuments : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    Result<std::vector<SourcePtr>> tryImport(const QString& name, const QByteArray& bytes)
    {
        return importing::importFile(writeScratch(m_folder, name, bytes));
    }
    SourcePtr import(const QString& name, const QByteArray& bytes)
    {
        return must(tryImport(name, bytes)).back();
    }

private slots:
    void countsInteractionsInTheWindow()
    {
        const Dataset data(
            {import("figures.csv", acmeFigures),
             import("posts.csv",
                    "id,company,date,author,kind,reply to,followers,text\n"
                    "1,ACME,2022-07-01,ann,analysis,,10,first day\n2,ACME,2023-06-30 "
                    "23:59,ann,analysis,,\"1,200\",last day\n"
                    "3,,2023-01-02,bob,comment,1,,on the analysis\n4,,2023-01-03,cy,,3,,on the comment\n"
                    "5,ACME,2023-02-01,desk,news,,,news\n6,ACME,2023-02-02,bob,message,,,one\n7,ACME,2023-02-"
                    "03,cy,,,,two\n"
                    "8,ACME,2023-02-04,cy,,,,three\n9,ACME,2023-07-01,dee,message,,9999,a day "
                    "late\n10,Other,2023-02-04,cy,,,,stray\n")});
        QCOMPARE(interactionsOf(data.panel().documents(), 1),
                 (std::array<double, 11>{2, 1, 3, 2, 0, 0, 1, 2, 2, 1.5, 1200}));
        QVERIFY(isMissing(interactionsOf(data.panel().documents(), 0)[0]));
        QCOMPARE(data.panel().rowCount(), 2);
        QCOMPARE(describeAttachment(data.panel()),
                 "Documents attached to company-years: 8 of 10. Company not in the project: 1. "
                 "Outside the company's years: 1.");
    }

    void importsDocuments_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<bool>("isPost");
        QTest::addColumn<QString>("text");
        const QString sentence = "Sales of anvils rose sharply this year.";
        QTest::newRow("a cashtag in the text")
            << "a.csv" << QByteArray("author;date;text\nann;13.02.2023;<b>$acme</b> is up $5\n") << true
            << "<b>$acme</b> is up $5";
        QTest::newRow("JSON Lines")
            << "a.jsonl"
            << QByteArray("{\"company\":\"Acme\",\"period_end\":\"2023-07-01\",\"text\":\"One\"}\r\n\r\n"
                          "{\"text\":\"Two\",\"company\":\"Else\",\"period_end\":null}\r\n")
            << false << "One";
        QTest::newRow("nested JSON with a Unix time")
            << "a.json" << QByteArray(R"({"messages": [{"body": "Up", "created_at": 1676246400,
            "user": {"username": "ann"}, "symbols": [{"symbol": "ACME"}]}]})")
            << true << "Up";
        QTest::newRow("Twitter's time")
            << "a.csv" << QByteArray("ticker,created_at,text\nACME,Mon Feb 13 09:31:00 +0000 2023,Up\n")
            << true << "Up";
        QTest::newRow("a filing by its filing date")
            << "a.csv" << QByteArray("company,filed,text\nAcme Corp,2023-09-15,One\n") << false << "One";
        QTest::newRow("a text file by its name")
            << "Acme_MD&A_2023.txt" << sentence.toUtf8() << false << sentence;
        QTest::newRow("HTML")
            << "acme-2023.html"
            << QByteArray(
                   "<html><head><title>T</title></head><style>p{}</style><p>Sales of an<b>vils</b>\n rose "
                   "sharply this year.<table><tr><td>R&amp;D<td>5</table><script>x()</script>")
            << false << sentence + "\nR&D 5";
        QTest::newRow("a whole 10-K by its cover")
            << "0001.txt" << wholeReport << false
            << "ITEM 7. MANAGEMENT'S DISCUSSION AND ANALYSIS\nSales of anvils rose sharply this year, as is "
               "shown in\nItem 8. Financial Statements, which follow.";
    }
    void importsDocuments()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(bool, isPost);
        const Dataset data({import(name, bytes), import("figures.csv", acmeFigures), import(name, bytes)});
        const std::span<const int> attached =
            data.panel().documents().of(1, isPost ? Channel::Posts : Channel::Filings);
        QCOMPARE(attached.size(), 1U); // the second import is a repeat
        QTEST(data.panel().documents().at(attached.front()).text, "text");
    }

    void refusesBadDocuments_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("no date") << "a.csv" << QByteArray("company,date,text\nA,soon,Up\n")
                                 << "a.csv, cell B2: \"soon\" is not a date";
        QTest::newRow("either way") << "a.csv" << QByteArray("company,date,text\nA,01/02/2023,Up\n")
                                    << "ambiguous";
        QTest::newRow("a broken line")
            << "a.jsonl" << QByteArray("{\"text\":\"Up\"}\n{\"text\":\"Do") << "a.jsonl, line 2";
        QTest::newRow("no year") << "Acme.txt" << QByteArray("Sales of anvils rose sharply this year.")
                                 << "Give the fiscal year";
        QTest::newRow("a header alone") << "a.csv" << QByteArray("company,date,text\n") << "no document";
    }
    void refusesBadDocuments()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(messageOf(tryImport(name, bytes)), message);
    }

    void stubsAreKeptButNotRead()
    {
        const Dataset data({import(
            "a.csv",
            "company,year,text\nA,2020,Pages 3 to 9 are incorporated by reference.\nA,2021,Sales rose.\n")});
        QCOMPARE(data.panel().years(), (std::vector{2020, 2021}));
        QCOMPARE(data.panel().documents().all().front().placement, Placement::Stub);
        QVERIFY(data.panel().documents().of(0, Channel::Filings).empty());
    }

    void labelListBringsDisclosuresButNoText()
    {
        std::vector<SourcePtr> sources = must(
            tryImport("labels.csv",
                      "company,year,fraud,disclosed,notes\nAcme Corp,2022,0\nAcme Corp,2023,1,2023-03-01," +
                          QByteArray("a fraud ").repeated(20)));
        sources.push_back(import("figures.csv", acmeFigures));
        const Dataset data(sources);
        QCOMPARE(data.panel().first(ColumnKind::Label)->values[1], 1.0);
        QCOMPARE(data.panel().documents().all().size(), 1U);
        QCOMPARE(data.panel().documents().at(0).date, QDate(2023, 3, 1));
        QVERIFY(!data.panel().documents().has(Channel::Filings));
    }

    void importsAFolder()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("Acme"));
        for (const char* name : {"Acme/2022.txt", "Acme/2023.txt"})
            writeScratch(folder, name, "Sales of anvils rose sharply this year.");
        const Dataset data(must(importing::importFile(folder.path())));
        QCOMPARE(data.panel().companies(), QStringList{"Acme"});
        QCOMPARE(data.panel().years(), (std::vector{2022, 2023}));
    }

    void loadsWordLists()
    {
        const auto listsOf = [&](const QString& name, const QByteArray& bytes, const QString& id = {}) {
            QStringList lists;
            for (const LoadedWordLists loaded =
                     must(readWordListFile(writeScratch(m_folder, name, bytes), id));
                 const WordList& list : loaded.source.texts->wordLists)
                lists << list.id + ':' + list.words.join(' ');
            return lists.join('|');
        };
        QCOMPARE(listsOf("lm.csv", "Word,Seq_num,Negative,Positive,Uncertainty\nABLE,1,0,2009,0\nGONE,2,-"
                                   "2020,0,0\nLOSS,3,2009,0,2009\n"),
                 "positive:able|negative:loss");
        QCOMPARE(
            listsOf("l.dic",
                    "%\r\n01\tfunct\r\n33\tanx (Anxiety)\r\n%\r\nthe\t1\r\nworr*\t01\t33\r\nkind of\t33\r\n"),
            "anxiety:worr*");
        QCOMPARE(listsOf("mine.txt", "Sham\nbogus, sham\n", "fraud"), "fraud:bogus sham");
        VERIFY_CONTAINS(messageOf(readWordListFile(writeScratch(m_folder, "x.csv", "a,b\n1,2\n"))),
                        "no word list");
    }

    void sampleRulesDropAndCount()
    {
        QByteArray table = "company,year,sic,fraud,revenue\n";
        QByteArray posts = "company,date,text\n";
        for (int company = 0; company < 14; ++company) {
            for (const int year : {2020, 2021, 2022})
                table += QString("C%1,%2,%3,%4,%1%2\n")
                             .arg(company)
                             .arg(year)
                             .arg(company == 13 ? 6020 : 3570)
                             .arg(int(company < 6))
                             .toUtf8();
            posts += "C" + QByteArray::number(company) + ",2020-05-05," +
                     QByteArray("cash ").repeated(company == 12 ? 499 : 500) + '\n';
        }
        const AnalysisData evidence =
            analysisDataFrom({import("t.csv", table), import("p.csv", posts),
                              import("d.csv", "company,disclosed\nC0,2021-12-31\nC1,2023-01-01\n")});
        const Experiment experiment = must(prepareExperiment(evidence, {must(findMethod("dong-2018"))}));
        QCOMPARE(gather(experiment.tested.labels, firstIndexes(6)),
                 (std::vector<ClassLabel>{1, unknownLabel, unknownLabel, 1, 1, 1}));
        for (const char* note :
             {"disclosed before the period ended: 2.", "financial one: 3.", "fewer than 500 words: 3."})
            VERIFY_CONTAINS(experiment.warnings.join(' '), note);
    }
};

QTEST_GUILESS_MAIN(TestDocuments)
#include "TestDocuments.moc"
