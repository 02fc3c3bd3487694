#include "tests/support/Checks.h"
#include "tests/support/Tables.h"

#include <QJsonDocument>
#include <QRegularExpression>

using namespace tickmark;
using namespace tickmark::testing;

class TestCommandLine : public QObject
{
    Q_OBJECT

    QString importTable(const QString& name, const QByteArray& csv, const QStringList& options = {})
    {
        QString project = m_folder.filePath(name + ".tickmark");
        const ProgramOutput output =
            runCli(QStringList{"import", project, writeScratch(m_folder, name + ".csv", csv)} + options);
        if (output.status != 0)
            qFatal("%s", qUtf8Printable(output.err));
        return project;
    }

    static QJsonObject jsonOf(const QStringList& arguments)
    {
        return QJsonDocument::fromJson(runCli(arguments).out).object();
    }

    QTemporaryDir m_folder;
    const Source m_table = makeTable({.companies = 100, .years = 3});

private slots:
    void runPrintsFiguresThatItsPredictionsBearOut()
    {
        const QString project = importTable("figures", tableCsv(m_table));
        const QString file = m_folder.filePath("predictions.csv");
        const QJsonObject run = jsonOf({"run", project, "--method", "forest", "--predictions", file});
        QCOMPARE(run["run"], 1);
        QCOMPARE(run["importance"][0]["indicator"], "x0");

        QByteArrayList lines = contentsOf(file).trimmed().split('\n');
        QCOMPARE(lines.takeFirst(), "company,fiscal_year,fold,label,score");
        QCOMPARE(lines.size(), 300);
        QMap<QString, int> counts;
        for (const QByteArray& line : lines) {
            const QByteArrayList fields = line.split(',');
            const bool isFlagged =
                fields[4].toDouble() >= run["fold_thresholds"][QString(fields[2])].toDouble();
            ++counts[fields[3] == "1" ? (isFlagged ? "tp" : "fn") : (isFlagged ? "fp" : "tn")];
        }
        for (const char* cell : {"tp", "fp", "fn", "tn"})
            QCOMPARE(run[cell].toInt(), counts[cell]);

        const QByteArray first = contentsOf(file);
        QCOMPARE(jsonOf({"run", project, "--again", "1", "--threads", "1", "--predictions", file})["run"], 2);
        QCOMPARE(contentsOf(file), first);
        QCOMPARE(runCli({"runs", project}).out.count('\n'), 3);
    }

    void scoresOnlyStoresNothing()
    {
        const QString project = importTable("bare", tableCsv(m_table));
        const QByteArray before = contentsOf(project);
        const QJsonObject run = jsonOf({"run", project, "--method", "logistic", "--scores-only"});
        QCOMPARE(run.keys(), (QStringList{"auc", "average_precision"}));
        QCOMPARE(contentsOf(project), before);
        VERIFY_NEAR(jsonOf({"run", project, "--method", "logistic"})["auc"].toDouble(), run["auc"].toDouble(),
                    1e-9);
    }

    void matrixMarksRowsThatAreOnlyTrainedOn()
    {
        const QString project = importTable("matrix", tableCsv(m_table));
        QByteArrayList lines = runCli({"matrix", project, "--split", "after:2011", "--indicators", "x1,x0"})
                                   .out.trimmed()
                                   .split('\n');
        QCOMPARE(lines.takeFirst(), "label,fold,x1,x0");
        QCOMPARE(
            std::ranges::count_if(lines, [](const QByteArray& line) { return line.split(',')[1] == "-1"; }),
            200);
        VERIFY_NEAR(lines[0].split(',')[3].toDouble(), m_table.columns[0].column.values[0], 1e-6);
    }

    void matrixLeavesOutRowsInNoFold()
    {
        QByteArray csv = "company,fraud,fold,x\n";
        for (int row = 0; row < 40; ++row) {
            const QString fold = row < 10 ? QString() : QString::number(row % 3 - 1);
            csv += QString("C%1,%2,%3,%1.5\n").arg(row).arg(row % 2).arg(fold).toUtf8();
        }
        const QByteArray matrix =
            runCli({"matrix", importTable("folds", csv, {"--role", "fold=fold"}), "--split", "column"}).out;
        QCOMPARE(matrix.count('\n'), 1 + 30);
        QCOMPARE(matrix.count(",-1,"), 10);
    }

    void gradeSaysNothingButItsOwnWarnings()
    {
        qunsetenv("XDG_RUNTIME_DIR");
        const QString project = importTable("grades", tableCsv(m_table));
        const ProgramOutput output = runCli({"grade", project});
        QCOMPARE(output.out.count('\n'), 1 + 300);
        for (const QString& line : output.err.split('\n', Qt::SkipEmptyParts))
            QVERIFY2(line.startsWith("Warning: "), qPrintable(line));

        const ProgramOutput none = runCli({"grade", project, "--indicators", "none"});
        QCOMPARE(none.status, 1);
        VERIFY_CONTAINS(none.err, "none is chosen");
    }

    void theSpellingOfLabelsChangesNothing_data()
    {
        QTest::addColumn<QString>("positive");
        QTest::addColumn<QString>("negative");
        QTest::newRow("words") << "fraud"
                               << "clean";
        QTest::newRow("yes and no") << "Yes"
                                    << "No";
        QTest::newRow("Chinese") << "是"
                                 << "否";
    }

    void theSpellingOfLabelsChangesNothing()
    {
        QFETCH(QString, positive);
        QFETCH(QString, negative);
        const QString csv = tableCsv(m_table);
        static const QJsonObject plain =
            jsonOf({"run", importTable("digits", csv.toUtf8()), "--method", "logistic"});
        const QString worded =
            QString(csv).replace(",1\n", ',' + positive + '\n').replace(",0\n", ',' + negative + '\n');
        const QJsonObject run =
            jsonOf({"run", importTable(QTest::currentDataTag(), worded.toUtf8()), "--method", "logistic"});
        QVERIFY(plain["auc"].toDouble() > 0.8);
        QCOMPARE(run["auc"], plain["auc"]);
        QCOMPARE(run["positive"], positive);
    }

    void aSavedModelScoresReorderedColumnsAlike()
    {
        const QString project = importTable("Client Alpha", tableCsv(m_table));
        const QString model = m_folder.filePath("saved.tickmodel");
        QCOMPARE(runCli({"run", project, "--method", "svm", "--save-model", model}).status, 0);
        Source reordered = m_table;
        std::ranges::reverse(reordered.columns);
        const QByteArray scores = runCli({"score", project, "--model", model}).out;
        QVERIFY(scores.startsWith("company,fiscal_year,score\nC0000,2010,0."));
        QCOMPARE(runCli({"score", importTable("reordered", tableCsv(reordered)), "--model", model}).out,
                 scores);
        QVERIFY(!contentsOf(model).contains("Alpha") && !contentsOf(model).contains("C0000"));
    }

    void refusalsNameTheCauseAndChangeNothing_data()
    {
        QTest::addColumn<double>("positiveShare");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        QTest::newRow("one class") << 0.0 << QStringList() << 1 << "only one class";
        QTest::newRow("too few positives") << 0.02 << QStringList{"--split", "companies:10"} << 1 << "folds";
        QTest::newRow("no later year") << 0.3 << QStringList{"--split", "after:2030"} << 1 << "2010 to 2010";
        QTest::newRow("no fold column") << 0.3 << QStringList{"--split", "column"} << 1 << "fold";
        QTest::newRow("unknown indicator") << 0.3 << QStringList{"--indicators", "x0,zz"} << 1 << "\"zz\"";
        QTest::newRow("unknown label") << 0.3 << QStringList{"--target", "loss"} << 1 << "fraud";
        QTest::newRow("unknown method") << 0.3 << QStringList{"--method", "magic"} << 1 << "magic";
        QTest::newRow("no such folder")
            << 0.3 << QStringList{"--predictions", "absent/p.csv"} << 1 << "absent/p.csv";
        QTest::newRow("misspelt split") << 0.3 << QStringList{"--split", "before:2"} << 2 << "after:YEAR";
        QTest::newRow("seed in words") << 0.3 << QStringList{"--seed", "one"} << 2 << "--seed";
    }

    void refusalsNameTheCauseAndChangeNothing()
    {
        QFETCH(double, positiveShare);
        QFETCH(QStringList, options);
        QFETCH(int, status);
        QFETCH(QString, words);
        const QString project =
            importTable(QTest::currentDataTag(),
                        tableCsv(makeTable({.companies = 100, .years = 2, .positiveShare = positiveShare})),
                        {"--role", "fraud=label"});
        const QByteArray before = contentsOf(project);
        const ProgramOutput output = runCli(QStringList{"run", project, "--method", "logistic"} + options);
        QCOMPARE(output.status, status);
        VERIFY_CONTAINS(output.err, words);
        QCOMPARE(output.out, "");
        QCOMPARE(contentsOf(project), before);
    }

    void aDamagedProjectIsRefusedUntouched()
    {
        const QByteArray sound = contentsOf(importTable("whole", tableCsv(m_table)));
        for (const QByteArray& bytes :
             {sound.left(sound.size() / 2), QByteArray("company,year\n"), QByteArray()}) {
            const QString path = writeScratch(m_folder, "damaged.tickmark", bytes);
            const ProgramOutput output = runCli({"run", path, "--method", "tree"});
            QCOMPARE(output.status, 1);
            VERIFY_CONTAINS(output.err, "damaged.tickmark");
            QCOMPARE(contentsOf(path), bytes);
        }
    }

    void theAuditRiskTableRaisesTheLeakWarning()
    {
        const QString path = sharedFile("data/audit-risk.csv");
        if (path.isEmpty())
            QSKIP("../shared is absent");
        const QString warnings =
            runCli(
                {"run", importTable("audit", contentsOf(path), {"--role", "Risk=label"}), "--method", "tree"})
                .err;
        QVERIFY2(warnings.contains(QRegularExpression("Possible leak.*Audit_Risk")), qPrintable(warnings));
    }
};

QTEST_GUILESS_MAIN(TestCommandLine)
#include "TestCommandLine.moc"
