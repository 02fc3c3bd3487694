#pragma once

#include "core/support/Result.h"

#include <QByteArray>

#include <functional>
#include <memory>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace tickmark {

/// A value bound to a `?`. A missing double is stored as NULL.
using SqlValue = std::variant<std::nullptr_t, int, qint64, double, QString, QByteArray>;

/// One row of a query, valid during the callback that receives it.
class SqlRow
{
public:
    explicit SqlRow(sqlite3_stmt* statement) : m_statement(statement) {}

    [[nodiscard]] qint64 integer(int column) const;
    [[nodiscard]] double real(int column) const; ///< NULL is `missing`.
    [[nodiscard]] QString text(int column) const;
    [[nodiscard]] QByteArray blob(int column) const;
    [[nodiscard]] sqlite3_stmt* statement() const { return m_statement; }

private:
    sqlite3_stmt* m_statement;
};

/// A connection to a SQLite file, for one thread. Errors name the file.
class Database
{
public:
    using RowReader = std::function<Result<void>(const SqlRow&)>;

    /// Opens a file that exists, without reading it yet.
    static Result<Database> open(const QString& path);
    /// A copy of the whole database in memory, which can be changed while the file stays as it is.
    Result<Database> copyToMemory();

    /// Runs one statement, and hands `reader` each row that it gives.
    Result<void> run(const char* sql, const std::vector<SqlValue>& values = {}, const RowReader& reader = {});
    Result<qint64> integer(const char* sql, const std::vector<SqlValue>& values = {});
    /// Runs an INSERT and gives the new row's id.
    Result<qint64> insert(const char* sql, const std::vector<SqlValue>& values);
    Result<void> runScript(const QByteArray& sql);

    enum class Access { Read, Write };
    /// Commits all that `work` wrote, or nothing if it fails. Its reads see one state of the file.
    Result<void> transaction(Access access, const std::function<Result<void>()>& work);

    /// The error for stored bytes that make no sense.
    [[nodiscard]] Error damaged(const QString& part) const;
    [[nodiscard]] const QString& fileName() const { return m_fileName; }
    [[nodiscard]] sqlite3* connection() const { return m_connection.get(); }

private:
    Database(sqlite3* connection, QString fileName);
    static Result<Database> connect(const QString& address, const QString& fileName);
    [[nodiscard]] Error lastError() const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection;
    QString m_fileName;
};

} // namespace tickmark
