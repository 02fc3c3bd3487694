#include "core/project/Database.h"

#include "core/support/Missing.h"
#include "core/support/Text.h"

#include <QFileInfo>

#include <sqlite3.h>

namespace tickmark {
namespace {

constexpr int busyMilliseconds = 10'000;

struct Binder
{
    sqlite3_stmt* statement;
    int index;

    int operator()(std::nullptr_t) const { return sqlite3_bind_null(statement, index); }
    int operator()(int value) const { return sqlite3_bind_int(statement, index, value); }
    int operator()(qint64 value) const { return sqlite3_bind_int64(statement, index, value); }
    int operator()(double value) const { return sqlite3_bind_double(statement, index, value); }

    int operator()(const QString& value) const
    {
        const QByteArray text = value.toUtf8();
        return sqlite3_bind_text64(statement, index, text.constData(), text.size(), SQLITE_TRANSIENT,
                                   SQLITE_UTF8);
    }

    int operator()(const QByteArray& value) const
    {
        return sqlite3_bind_blob64(statement, index, value.constData(), value.size(), SQLITE_STATIC);
    }
};

} // namespace

qint64 SqlRow::integer(int column) const
{
    return sqlite3_column_int64(m_statement, column);
}

double SqlRow::real(int column) const
{
    return sqlite3_column_type(m_statement, column) == SQLITE_NULL
               ? missing
               : sqlite3_column_double(m_statement, column);
}

QString SqlRow::text(int column) const
{
    return QString::fromUtf8(blob(column));
}

QByteArray SqlRow::blob(int column) const
{
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {bytes, sqlite3_column_bytes(m_statement, column)};
}

Database::Database(sqlite3* connection, QString fileName)
    : m_connection(connection, sqlite3_close), m_fileName(std::move(fileName))
{
}

Result<Database> Database::open(const QString& path)
{
    // An absolute path cannot be mistaken for ":memory:" or a "file:" address.
    const QFileInfo file(path);
    return connect(file.absoluteFilePath(), file.fileName());
}

Result<Database> Database::copyToMemory()
{
    TRY_ASSIGN(Database copy, connect(":memory:", m_fileName));
    // A database in memory takes pages only of its own size.
    TRY_ASSIGN(const qint64 pageSize, integer("PRAGMA page_size"));
    TRY(copy.runScript("PRAGMA page_size = " + QByteArray::number(pageSize)));
    sqlite3_backup* backup = sqlite3_backup_init(copy.connection(), "main", connection(), "main");
    constexpr int allPages = -1;
    const bool isCopied = backup && sqlite3_backup_step(backup, allPages) == SQLITE_DONE;
    if (sqlite3_backup_finish(backup) != SQLITE_OK || !isCopied)
        return copy.lastError();
    return copy;
}

Result<Database> Database::connect(const QString& address, const QString& fileName)
{
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(qUtf8Printable(address), &connection, SQLITE_OPEN_READWRITE, nullptr);
    Database database(connection, fileName);
    if (status != SQLITE_OK)
        return database.lastError();
    sqlite3_busy_timeout(connection, busyMilliseconds);
    // A project may come from a stranger: nothing in its schema gets to run.
    for (const auto& [option, value] : {std::pair(SQLITE_DBCONFIG_DEFENSIVE, 1),
                                        {SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0},
                                        {SQLITE_DBCONFIG_ENABLE_TRIGGER, 0},
                                        {SQLITE_DBCONFIG_ENABLE_VIEW, 0}}) {
        if (sqlite3_db_config(connection, option, value, nullptr) != SQLITE_OK)
            return Error{database.fileName(),
                         tr("SQLite %1 cannot open a project safely.").arg(sqlite3_libversion()),
                         tr("Install a newer SQLite.")};
    }
    TRY(database.runScript(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON;"));
    return database;
}

Result<void> Database::run(const char* sql, const std::vector<SqlValue>& values, const RowReader& reader)
{
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(m_connection.get(), sql, -1, &statement, nullptr) != SQLITE_OK)
        return lastError();
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    for (int index = 0; const SqlValue& value : values) {
        if (std::visit(Binder{statement, ++index}, value) != SQLITE_OK)
            return lastError();
    }
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        if (reader)
            TRY(reader(SqlRow(statement)));
    }
    return status == SQLITE_DONE ? Result<void>() : lastError();
}

Result<qint64> Database::integer(const char* sql, const std::vector<SqlValue>& values)
{
    qint64 value = 0;
    TRY(run(sql, values, [&](const SqlRow& row) {
        value = row.integer(0);
        return Result<void>();
    }));
    return value;
}

Result<qint64> Database::insert(const char* sql, const std::vector<SqlValue>& values)
{
    TRY(run(sql, values));
    return sqlite3_last_insert_rowid(m_connection.get());
}

Result<void> Database::runScript(const QByteArray& sql)
{
    if (sqlite3_exec(m_connection.get(), sql.constData(), nullptr, nullptr, nullptr) != SQLITE_OK)
        return lastError();
    return {};
}

Result<void> Database::transaction(Access access, const std::function<Result<void>()>& work)
{
    TRY(run(access == Access::Write ? "BEGIN IMMEDIATE" : "BEGIN"));
    Result<void> result = exceptionsAsErrors(work);
    if (result)
        result = run("COMMIT");
    if (!result)
        std::ignore = run("ROLLBACK"); // SQLite has already rolled back after some errors.
    return result;
}

Error Database::damaged(const QString& part) const
{
    return {m_fileName, tr("The project is damaged (%1).").arg(part),
            tr("Restore it from a copy, or import the statements into a new project.")};
}

Error Database::lastError() const
{
    const QString detail = QString::fromUtf8(sqlite3_errmsg(m_connection.get()));
    switch (sqlite3_errcode(m_connection.get())) {
    case SQLITE_NOTADB:
        return {m_fileName, tr("This is not a Tickmark project, or it is damaged."),
                tr("Choose a .tickmark file, or restore this one from a copy.")};
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:
        return damaged(detail);
    case SQLITE_TOOBIG:
        return {m_fileName, tr("A column, a model or a run's predictions would be over the limit of 1 GB."),
                tr("Use fewer rows, trees or rounds of folds.")};
    case SQLITE_BUSY:
        return {m_fileName, tr("Another program is using the project."),
                tr("Try again when it has finished.")};
    default:
        return {m_fileName, tr("The project cannot be read or written: %1.").arg(detail),
                tr("Check that the disk has room and that you may write to the file and its folder.")};
    }
}

} // namespace tickmark
