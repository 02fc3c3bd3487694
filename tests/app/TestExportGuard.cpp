#include "core/operations/DataChanges.h"
#include "core/operations/Project.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"
#include "tests/support/WindowDriver.h"
#include "ui/Page.h"

#include <QFileInfo>

using namespace tickmark;
using namespace tickmark::testing;

class TestExportGuard : public QObject
{
    Q_OBJECT

    QString path(const QString& name) const { return m_folder.filePath(name); }

    QTemporaryDir m_folder;
    QByteArray m_table = tableCsv(makeTable({.companies = 60}));

private slots:
    void initTestCase()
    {
        for (const QString name : {"own", "other"})
            QCOMPARE(runCli({"import", path(name + ".tickmark"),
                             writeScratch(m_folder, name + ".csv", m_table + (name == u"own" ? "" : "\n"))})
                         .status,
                     0);
        QFile::copy(path("other.tickmark"), path("project.pdf"));
        QFile::copy(path("own.csv"), path("renamed.csv"));
        QFile::link(path("own.csv"), path("link.csv"));
        const QString workbook =
            writeScratch(m_folder, "client.xlsx", contentsOf("tests/core/import/fixtures/accounts.xlsx"));
        QCOMPARE(runCli({"import", path("client.tickmark"), workbook, "--company", "Client"}).status, 0);
        writeScratch(m_folder, "client.xlsx", contentsOf(workbook) + "edited since");
    }

    void anExportReplacesNoProjectAndNoSource_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("reason");
        const QStringList run{"run", path("own.tickmark"), "--method", "tree"};
        const QStringList predictions = run + QStringList{"--predictions"};
        QTest::newRow("predictions over another project") << predictions << "other.tickmark"
                                                          << "is a project";
        QTest::newRow("predictions over its own project") << predictions << "own.tickmark"
                                                          << "is a project";
        QTest::newRow("a model over another project") << run + QStringList{"--save-model"} << "other.tickmark"
                                                      << "is a project";
        QTest::newRow("predictions over the source") << predictions << "own.csv"
                                                     << "imported this file";
        QTest::newRow("the source under another name") << predictions << "renamed.csv"
                                                       << "imported this file";
        QTest::newRow("a link to the source") << predictions << "link.csv"
                                              << "imported this file";
        QTest::newRow("the training project's source")
            << run + QStringList{"--train-on", path("other.tickmark"), "--predictions"} << "other.csv"
            << "imported this file";
        QTest::newRow("two exports to one file")
            << run + QStringList{"--save-model", path("both"), "--predictions"} << "both"
            << "Two options";
        QTest::newRow("a workbook over the one imported, which was edited since")
            << QStringList{"report", path("client.tickmark"), "--company", "Client", "--output"}
            << "client.xlsx"
            << "imported this file";
        QTest::newRow("grades over a project of another name")
            << QStringList{"grade", path("own.tickmark"), "--output"} << "project.pdf"
            << "is a project";
        QTest::newRow("a mistyped project")
            << QStringList{"report", path("typo.tickmark"), "--run", "1", "--output"} << "new.pdf"
            << "no such project";
    }

    void anExportReplacesNoProjectAndNoSource()
    {
        QFETCH(QStringList, command);
        QFETCH(QString, target);
        QFETCH(QString, reason);
        const auto state = [&] {
            return QFileInfo::exists(path(target)) ? contentsOf(path(target)) : "absent";
        };
        const QByteArray before = state();
        const ProgramOutput output = runCli(command << path(target));
        QCOMPARE(output.status, 1);
        VERIFY_CONTAINS(output.err, reason);
        QCOMPARE(state(), before);
    }

    void anEarlierExportIsReplaced()
    {
        const QString earlier = writeScratch(m_folder, "scores.csv", "old");
        QCOMPARE(runCli({"run", path("own.tickmark"), "--method", "tree", "--predictions", earlier}).status,
                 0);
        QVERIFY(contentsOf(earlier).startsWith("company,"));
    }

    void theWindowRefusesTheSame()
    {
        WindowDriver user;
        user.window().workspace().open(path("own.tickmark"));
        user.settle();
        user.window().hideNames(true); // the stand-in project has no sources
        for (const char* target : {"other.tickmark", "own.csv"}) {
            const QByteArray before = contentsOf(path(target));
            saveInBackground(user.window(), path(target), [](Progress) { return QByteArray("export"); });
            user.settle();
            VERIFY_CONTAINS(user.takeMessage(), "never replaces");
            QCOMPARE(contentsOf(path(target)), before);
        }
    }
};

QTEST_MAIN(TestExportGuard)
#include "TestExportGuard.moc"
