// Whatever goes wrong, the file is afterwards as it was before an edit or as it should be after it.
#include "core/operations/Choices.h"
#include "core/operations/DataChanges.h"
#include "core/operations/Reporting.h"
#include "core/operations/ReviewChanges.h"
#include "core/operations/RunChanges.h"
#include "core/operations/RunQueue.h"
#include "core/project/ProjectFile.h"
#include "core/project/RunStore.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"
#include "tests/support/WindowDriver.h"

#include <QDir>
#include <QProcess>
#include <QThread>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#endif

#ifdef Q_OS_LINUX
#include <sys/stat.h>
#include <sys/syscall.h>

static std::atomic<ino_t> lastSyncedFolder = 0;

/// Stands in for the C library's, to see which folder is synced.
extern "C" int fsync(int descriptor)
{
    if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode))
        lastSyncedFolder = status.st_ino;
    return int(syscall(SYS_fsync, descriptor));
}
#endif

using namespace tickmark;
using namespace tickmark::testing;

namespace {

/// The project, after SQLite's own check of it and a reading of every model in it.
Project checked(const QString& path)
{
    Database database = must(openProjectFile(path));
    must(database.run("PRAGMA integrity_check", {}, [&](const SqlRow& row) {
        return row.text(0) == "ok" ? Result<void>() : Error{path, row.text(0)};
    }));
    Project project = must(openProject(path));
    for (const RunPtr& run : project.runs)
        must(loadModel(project, run->id, run->isFinished() ? -1 : 0));
    return project;
}

void startCli(QProcess& process, const QStringList& arguments)
{
    process.start(QCoreApplication::applicationDirPath() + "/../bin/tickmark-cli", arguments);
    process.waitForStarted();
}

} // namespace

class TestDurability : public QObject
{
    Q_OBJECT

    QString freshCopy()
    {
        QString path = m_folder.filePath("copy.tickmark");
        QFile::remove(path);
        QFile::remove(path + "-journal");
        QFile::copy(m_original, path);
        return path;
    }

    QTemporaryDir m_folder;
    QString m_original = m_folder.filePath("original.tickmark");
    QString m_larger;

private slots:
    void initTestCase()
    {
        must(
            createProject(m_original, addSources({std::make_shared<Source>(makeTable({.companies = 300}))})));
        m_larger = writeScratch(m_folder, "larger.csv", tableCsv(makeTable({.companies = 1000, .years = 6})));
    }

    void aKilledProcessLeavesOneStateOrTheOther()
    {
        const QString model = m_folder.filePath("saved.tickmodel");
        const auto commandFor = [&](int trial, const QString& path) {
            return trial % 2 == 0 ? QStringList{"import", path, m_larger}
                                  : QStringList{"run", path, "--method", "forest", "--save-model", model};
        };
        std::array<qint64, 2> microseconds{};
        for (const int kind : {0, 1}) {
            QElapsedTimer clock;
            clock.start();
            QCOMPARE(runCli(commandFor(kind, freshCopy())).status, 0);
            microseconds[kind] = clock.nsecsElapsed() / 1000;
        }
        Random random(1);
        int inMidWrite = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const QString path = freshCopy();
            QProcess process;
            startCli(process, commandFor(trial, path));
            // Half the kills wait for the write to begin, which is where harm could be done.
            const bool aimsAtWrite = trial % 4 < 2;
            while (aimsAtWrite && !QFileInfo::exists(path + "-journal") && !process.waitForFinished(0)) {
            }
            QThread::usleep(random.below(aimsAtWrite ? 3000 : int(microseconds[trial % 2])));
            process.kill();
            process.waitForFinished();
            inMidWrite += QFileInfo::exists(path + "-journal");

            const Project project = checked(path);
            QCOMPARE(project.panel().rowCount(), project.data->sources().size() == 1 ? 300 : 6000);
            QVERIFY(project.runs.empty() || project.runs[0]->isFinished());
            must(readModelFile(model));
        }
        QVERIFY(inMidWrite > 0);
    }

#ifdef Q_OS_UNIX
    void aFullDiskChangesNothing()
    {
        const QString path = freshCopy();
        const QByteArray before = contentsOf(path);
        for (const QStringList& command :
             {QStringList{"import", path, m_larger}, {"run", path, "--method", "forest"}}) {
            QProcess process;
            process.setChildProcessModifier([limit = rlim_t(before.size())] {
                std::signal(SIGXFSZ, SIG_IGN);
                const rlimit room{limit, limit};
                setrlimit(RLIMIT_FSIZE, &room);
            });
            startCli(process, command);
            process.waitForFinished(-1);
            QCOMPARE(process.exitCode(), 1);
            VERIFY_CONTAINS(process.readAllStandardError(), "copy.tickmark");
            checked(path);
            QCOMPARE(contentsOf(path), before);
        }
    }

    void aReadOnlyFolderCanBeReadAndSaysWhyNotWritten()
    {
        const QTemporaryDir folder;
        const QString path = writeScratch(folder, "locked.tickmark", contentsOf(m_original));
        const auto everyone = QFile::Permissions(0x5055); // may read and enter
        QFile::setPermissions(path, everyone);
        QFile::setPermissions(folder.path(), everyone);
        const bool isRoot = geteuid() == 0; // whom permissions do not bind
        QVERIFY(!isRoot || seteuid(65534) == 0);
        const Result<Project> project = openProject(path);
        const QString message =
            project ? messageOf(changeProject(*project, setLetterhead({"Firm"}).apply)) : messageOf(project);
        QVERIFY(!isRoot || seteuid(0) == 0);
        QFile::setPermissions(folder.path(), everyone | QFile::WriteOwner);

        QVERIFY2(bool(project), qPrintable(message));
        VERIFY_CONTAINS(message, "locked.tickmark");
        QCOMPARE(contentsOf(path), contentsOf(m_original));
    }

    void newFilesArePrivate()
    {
        const QString model = m_folder.filePath("private.tickmodel");
        const QString pdf = m_folder.filePath("private.pdf");
        const QString path = freshCopy();
        runCli({"run", path, "--method", "tree", "--save-model", model});
        runCli({"report", path, "--run", "1", "--output", pdf});
        for (const QString& file : {m_original, model, pdf})
            QCOMPARE(QFile::permissions(file),
                     QFile::ReadOwner | QFile::WriteOwner | QFile::ReadUser | QFile::WriteUser);
    }
#endif

#ifdef Q_OS_LINUX
    void aNewProjectHasNoNameUntilItIsWholeAndThenItsFolderIsSynced()
    {
        const QTemporaryDir folder;
        const auto files = [&] { return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden); };
        QStringList whileWriting{"not looked at"};
        const auto import = [&](Project& project, Database& database, Progress progress) {
            const Result<void> added =
                addSources({std::make_shared<Source>(makeTable({}))})(project, database, progress);
            whileWriting = files(); // what a kill would leave
            return added;
        };
        must(createProject(folder.filePath("new.tickmark"), import));
        QCOMPARE(whileWriting, QStringList());
        QCOMPARE(files(), QStringList{"new.tickmark"});
        struct stat status
        {
        };
        QCOMPARE(stat(qPrintable(folder.path()), &status), 0);
        QCOMPARE(lastSyncedFolder.load(), status.st_ino);
    }
#endif

    void aFlippedBitIsRefusedOrChangesNothing()
    {
        const QTemporaryDir folder;
        Source source = makeTable({.companies = 12, .columns = 3});
        Project project = must(
            createProject(folder.filePath("a.tickmark"), addSources({std::make_shared<Source>(source)})));
        for (const Change& change :
             {addCorrections({{.company = source.companies[0],
             .year = source.rows[0].year,
             .id = "revenue",
             .value = 1234.5}}),
              editEngagement("Plan", source.companies[0],
                             [](Engagement& each) { each.planning.moneyThreshold = 750; })
                  .apply,
              setLetterhead({"Firm"}).apply})
            project = must(changeProject(project, change));
        const auto digest = [&](const Project& each) {
            const Panel& panel = each.panel();
            QString text = panel.companies().join(',') + letterheadOf(each).firm +
                           storedForm(engagementOf(each, source.companies[0]));
            for (const Column& column : panel.columns()) {
                for (const double value : column.values)
                    text += column.id + exactNumber(value);
            }
            return text;
        };
        const QByteArray sound = contentsOf(project.path);
        // Most of a small file is empty space, where a flip could show nothing.
        std::vector<int> used;
        for (int place = 0; place < sound.size(); ++place) {
            if (sound[place] != 0)
                used.push_back(place);
        }
        Random random(1);
        int refused = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            QByteArray bytes = sound;
            const int place = used[random.below(int(used.size()))];
            bytes[place] = char(bytes[place] ^ (1 << random.below(8)));
            const Result<Project> opened = openProject(writeScratch(folder, "flipped.tickmark", bytes));
            refused += !opened;
            QVERIFY2(!opened || digest(*opened) == digest(project), qPrintable(QString::number(place)));
        }
        QVERIFY(refused > 0);
    }

    void aLaterEditDoesNotSealDamage()
    {
        const QString path = freshCopy();
        const Project project = must(openProject(path));
        must(must(openProjectFile(path)).run("UPDATE sources SET scale = 1000"));
        must(changeProject(project, addSources({std::make_shared<Source>(makeTable({.seed = 2}))})));
        VERIFY_CONTAINS(messageOf(openProject(path)), "damaged (the table of sources");
    }

    void aProjectOpenTwiceLosesNeithersWork()
    {
        const QString path = freshCopy();
        const Project stale = must(openProject(path));
        QCOMPARE(runCli({"run", path, "--method", "tree"}).status, 0);
        const Experiment experiment =
            must(prepareExperiment(analysisDataOf(stale), {must(findMethod("logistic"))}));
        QCOMPARE(must(runAndStore(stale, experiment)).runs.back()->id, 2);

        QCOMPARE(runCli({"import", path, m_larger}).status, 0);
        QVERIFY(!changeProject(stale, setSources({})));
        QCOMPARE(checked(path).runs.size(), 2);
        QCOMPARE(checked(path).panel().rowCount(), 6000);
    }

    void closingTheWindowInMidRunKeepsEveryEdit()
    {
        const QString path = freshCopy();
        {
            WindowDriver user;
            Workspace& workspace = user.window().workspace();
            workspace.open(path);
            user.settle();
            bool isScored = false;
            startRuns(workspace, {{{must(findMethod("tree"))}, {must(findMethod("auto"))}}},
                      [&](int) { isScored = true; });
            QVERIFY(QTest::qWaitFor([&] { return isScored; }, 60'000));
            workspace.perform(setLetterhead({"Kept"}));
        }
        const Project project = checked(path);
        QCOMPARE(letterheadOf(project).firm, "Kept");
        QCOMPARE(project.runs.size(), 1);
        QCOMPARE(QDir(m_folder.path()).entryList({"copy*"}), QStringList{"copy.tickmark"});
    }

    void deletedDataIsGoneFromTheFile()
    {
        Source source = makeTable({});
        source.companies[7] = "Secret Holdings";
        const QString path = m_folder.filePath("secret.tickmark");
        Project project = must(createProject(path, addSources({std::make_shared<Source>(source)})));
        project = must(runAndStore(
            project, must(prepareExperiment(analysisDataOf(project), {must(findMethod("tree"))}))));
        QVERIFY(contentsOf(path).contains("Secret Holdings"));
        project = must(changeProject(project, removeRun(project.runs[0]).apply));
        must(changeProject(project, setSources({})));
        QVERIFY(!contentsOf(path).contains("Secret"));
    }

    void aPartOverTheLimitIsNotBlamedOnTheDisk()
    {
        const QTemporaryDir folder;
        const auto store = [](Project&, Database& database, Progress) {
            return database.run("INSERT INTO settings VALUES ('large', zeroblob(1000000001))");
        };
        VERIFY_CONTAINS(messageOf(createProject(folder.filePath("a.tickmark"), store)), "limit of 1 GB");
    }

    void aRunWithNoLabelsIsRefusedAsDamage()
    {
        const QTemporaryDir folder;
        const RunRequest request{must(findMethod("tree"))};
        Run run = must(testMethod(must(prepareExperiment(analysisDataFrom(makeTable({})), request)))).run;
        Predictions rows = *run.predictions;
        std::ranges::fill(rows.labels, unknownLabel);
        run.predictions = std::make_shared<Predictions>(rows);
        const auto store = [&](Project&, Database& database, Progress) -> Result<void> {
            TRY(insertRun(database, run));
            return {};
        };
        const QString path = must(createProject(folder.filePath("a.tickmark"), store)).path;
        VERIFY_CONTAINS(messageOf(openProject(path)), "damaged (run 1)");
    }

    void aNewerFileIsRefusedUntouched()
    {
        const QString path = freshCopy();
        must(must(openProjectFile(path)).runScript("PRAGMA user_version = 999"));
        const QByteArray before = contentsOf(path);
        VERIFY_CONTAINS(runCli({"import", path, m_larger}).err, "newer Tickmark");
        QCOMPARE(contentsOf(path), before);

        QByteArray model = contentsOf(m_folder.filePath("saved.tickmodel"));
        model[model.indexOf('\n') + 1] = 99;
        VERIFY_CONTAINS(messageOf(Model::fromBytes(model)), "newer Tickmark");
    }
};

QTEST_MAIN(TestDurability)
#include "TestDurability.moc"
