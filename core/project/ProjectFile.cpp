#include "core/project/ProjectFile.h"

#include "core/project/Checksums.h"
#include "core/project/Migrations.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QFileInfo>
#include <QTemporaryFile>
#include <QtEndian>

namespace tickmark {
namespace {

constexpr int applicationId = 0x5469636b; // "Tick"

constexpr int firstFormatWithChecksums = 3;

Result<qint64> formatOf(Database& database)
{
    return database.integer("PRAGMA user_version");
}

Result<void> bringUpToDate(Database& database)
{
    TRY_ASSIGN(const qint64 format, formatOf(database));
    if (format >= projectFormat)
        return {};
    if (format >= firstFormatWithChecksums)
        TRY(verifyChecksums(database));
    for (int next = int(format) + 1; next <= projectFormat; ++next)
        TRY(migrateTo(next, database));
    TRY(resetChecksums(database));
    return database.runScript("PRAGMA application_id = " + QByteArray::number(applicationId) +
                              "; PRAGMA user_version = " + QByteArray::number(projectFormat));
}

Result<void> writeTo(Database& database, const DatabaseWork& write)
{
    return database.transaction(Database::Access::Write, [&]() -> Result<void> {
        TRY(bringUpToDate(database));
        return keepingChecksums(database, [&] { return write(database); });
    });
}

Result<void> fillDraft(QTemporaryFile& draft, const DatabaseWork& fill)
{
    TRY_ASSIGN(Database database, Database::open(draft.fileName()));
    // SQLite can open only a file that has a name. The name goes before any data is written, so that a
    // killed program leaves none behind.
    draft.setAutoRemove(!QFile::remove(draft.fileName()));
    // Large pages suit columns, which are long blobs. The draft is copied and then dropped, so it needs no
    // protection from a crash.
    TRY(database.runScript(
        "PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF"));
    return writeTo(database, fill);
}

} // namespace

bool isProjectFile(const QString& path)
{
    constexpr int applicationIdOffset = 68; // in SQLite's header
    constexpr int headerBytes = 100;
    QFile file(path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(headerBytes) : QByteArray();
    return header.size() == headerBytes && header.startsWith("SQLite format 3") &&
           qFromBigEndian<qint32>(header.constData() + applicationIdOffset) == applicationId;
}

Result<Database> openProjectFile(const QString& path)
{
    if (!QFileInfo(path).isFile())
        return Error{path, tr("There is no such project."),
                     tr("Check the name, or import a file to make one.")};
    TRY_ASSIGN(Database database, Database::open(path));
    TRY_ASSIGN(const qint64 application, database.integer("PRAGMA application_id"));
    TRY_ASSIGN(const qint64 format, formatOf(database));
    if (application != applicationId || format < 1)
        return Error{database.fileName(), tr("This is not a Tickmark project."),
                     tr("Choose a .tickmark file, or give a new name to make one.")};
    if (format > projectFormat)
        return Error{database.fileName(),
                     tr("The project has format %1, and this release reads up to format %2.")
                         .arg(format)
                         .arg(projectFormat),
                     tr("Open it with a newer Tickmark.")};
    return database;
}

Result<void> readProjectFile(const QString& path, const DatabaseWork& read)
{
    TRY_ASSIGN(Database database, openProjectFile(path));
    return database.transaction(Database::Access::Read, [&]() -> Result<void> {
        TRY_ASSIGN(const qint64 format, formatOf(database));
        if (format == projectFormat) {
            TRY(verifyChecksums(database));
            return read(database);
        }
        TRY_ASSIGN(Database copy, database.copyToMemory());
        TRY(bringUpToDate(copy));
        return read(copy);
    });
}

Result<void> writeProjectFile(const QString& path, const DatabaseWork& write)
{
    TRY_ASSIGN(Database database, openProjectFile(path));
    return writeTo(database, write);
}

Result<void> createProjectFile(const QString& path, const DatabaseWork& fill)
{
    const auto failure = [&](const QString& cause) {
        return Error{path, tr("The project cannot be made: %1.").arg(cause),
                     tr("Choose a new name in a folder that exists and that you may write to.")};
    };
    QTemporaryFile draft(QFileInfo(path).absoluteFilePath() + ".XXXXXX");
    if (!draft.open())
        return failure(draft.errorString());
    if (const Result<void> filled = fillDraft(draft, fill); !filled) {
        Error error = filled.error();
        error.place.replace(QFileInfo(draft).fileName(), QFileInfo(path).fileName());
        return error;
    }
    const Result<void> created = createFile(path, draft);
    return created ? created : failure(created.error().problem);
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
