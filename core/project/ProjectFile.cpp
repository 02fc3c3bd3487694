#include "core/project/ProjectFile.h"

#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QFileInfo>
#include <QTemporaryFile>

namespace tickmark {
namespace {

constexpr int applicationId = 0x5469636b; // "Tick"

QStringList scriptsAfter(qint64 stored)
{
    QStringList scripts;
    for (qint64 format = stored + 1; format <= projectFormat; ++format)
        scripts += resourcesIn("schema/" + QString::number(format));
    return scripts;
}

Result<void> fillNewFile(const QString& path, const std::function<Result<void>(Database&)>& fill)
{
    TRY_ASSIGN(Database database, Database::open(path));
    TRY(database.runScript("PRAGMA page_size = 16384")); // columns are stored as long blobs
    return database.transaction(Database::Access::Write, [&] {
        const Result<void> migrated = migrate(database);
        return migrated ? fill(database) : migrated;
    });
}

} // namespace

Result<void> migrate(Database& database)
{
    TRY_ASSIGN(const qint64 stored, database.integer("PRAGMA user_version"));
    if (stored >= projectFormat)
        return {};
    for (const QString& script : scriptsAfter(stored))
        TRY(database.runScript(resource(script)));
    return database.runScript("PRAGMA application_id = " + QByteArray::number(applicationId) +
                              "; PRAGMA user_version = " + QByteArray::number(projectFormat));
}

Result<Database> openProjectFile(const QString& path)
{
    if (!QFileInfo(path).isFile())
        return Error{path, tr("There is no such project."),
                     tr("Check the name, or import a file to make one.")};
    TRY_ASSIGN(Database database, Database::open(path));
    TRY_ASSIGN(const qint64 application, database.integer("PRAGMA application_id"));
    TRY_ASSIGN(const qint64 format, database.integer("PRAGMA user_version"));
    if (application != applicationId || format < 1)
        return Error{database.fileName(), tr("This is not a Tickmark project."),
                     tr("Choose a .tickmark file, or give a new name to make one.")};
    if (format > projectFormat)
        return Error{database.fileName(),
                     tr("The project has format %1, and this release reads up to format %2.")
                         .arg(format)
                         .arg(projectFormat),
                     tr("Open it with a newer Tickmark.")};
    if (!scriptsAfter(format).isEmpty())
        TRY(database.transaction(Database::Access::Write, [&] { return migrate(database); }));
    return database;
}

Result<void> createProjectFile(const QString& path, const std::function<Result<void>(Database&)>& fill)
{
    QTemporaryFile draft(QFileInfo(path).absoluteFilePath() + ".XXXXXX");
    const auto failure = [&] {
        return Error{path, tr("The project cannot be made: %1.").arg(draft.errorString()),
                     tr("Choose a new name in a folder that exists and that you may write to.")};
    };
    if (!draft.open())
        return failure();
    if (const Result<void> filled = fillNewFile(draft.fileName(), fill); !filled) {
        Error error = filled.error();
        error.place.replace(QFileInfo(draft).fileName(), QFileInfo(path).fileName());
        return error;
    }
    if (!draft.rename(path))
        return failure();
    draft.setAutoRemove(false);
    return {};
}

Result<QByteArray> readSetting(Database& database, const QString& key)
{
    QByteArray value;
    TRY(database.run("SELECT value FROM settings WHERE key = ?", {key}, [&](const SqlRow& row) {
        value = row.blob(0);
        return Result<void>();
    }));
    return value;
}

Result<void> writeSetting(Database& database, const QString& key, const QByteArray& value)
{
    return database.run("INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)", {key, value});
}

} // namespace tickmark
