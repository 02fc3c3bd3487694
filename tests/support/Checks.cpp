#include "tests/support/Checks.h"

#include "core/support/Files.h"

#include <QProcess>

namespace tickmark::testing {

QString writeScratch(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes)
{
    QString path = folder.filePath(name);
    must(writeFile(path, bytes));
    return path;
}

QByteArray contentsOf(const QString& path)
{
    return must(readFile(path, std::numeric_limits<int>::max()));
}

QString sharedFile(const QString& name)
{
    const QFileInfo file("../shared/" + name); // CTest starts each test in the checkout
    return file.exists() ? file.absoluteFilePath() : QString();
}

ProgramOutput runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit)
        return {.err = process.errorString()};
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

ProgramOutput runCli(const QStringList& arguments)
{
    return runProgram(QCoreApplication::applicationDirPath() + "/../bin/tickmark-cli", arguments);
}

} // namespace tickmark::testing
