#include "core/project/Checksums.h"

#include "core/support/Text.h"

#include <QtEndian>

#include <bit>
#include <map>

#define SQLITE_ENABLE_PREUPDATE_HOOK
#include <sqlite3.h>
#include <xxhash.h>

namespace tickmark {
namespace {

using Checksums = std::map<QByteArray, quint64>; ///< By table. Sums wrap around.

/// A model carries a checksum of its own, and is checked when it is used. Opening a project then need not
/// read every model, and one damaged model does not lock the rest away.
constexpr QByteArrayView modelsTable = "run_models";
constexpr int modelKeyColumns = 2;

quint64 hashOf(sqlite3_value* value, quint64 seed)
{
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_TEXT || type == SQLITE_BLOB) {
        const void* bytes = sqlite3_value_blob(value);
        return XXH3_64bits_withSeed(bytes, sqlite3_value_bytes(value), seed + type);
    }
    if (type == SQLITE_NULL)
        return XXH3_64bits_withSeed("", 0, seed);
    // SQLite may store 3.0 as 3, and -0.0 as 0.
    const quint64 bits = qToLittleEndian(std::bit_cast<quint64>(sqlite3_value_double(value) + 0.0));
    return XXH3_64bits_withSeed(&bits, sizeof(bits), seed);
}

template <typename ValueAt>
quint64 hashOfRow(int columnCount, const ValueAt& valueAt)
{
    quint64 hash = 0;
    for (int column = 0; column < columnCount; ++column)
        hash = hashOf(valueAt(column), hash);
    return hash;
}

/// SQLite calls this before each row is inserted, updated or deleted, by a cascade too.
void noteChange(void* changes, sqlite3* connection, int operation, const char* /*schema*/, const char* table,
                sqlite3_int64 /*oldKey*/, sqlite3_int64 /*newKey*/)
{
    const int columnCount = modelsTable == table ? modelKeyColumns : sqlite3_preupdate_count(connection);
    const auto hashFrom = [&](auto read) {
        return hashOfRow(columnCount, [&](int column) {
            sqlite3_value* value = nullptr;
            read(connection, column, &value);
            return value;
        });
    };
    quint64& change = (*static_cast<Checksums*>(changes))[table];
    if (operation != SQLITE_INSERT)
        change -= hashFrom(sqlite3_preupdate_old);
    if (operation != SQLITE_DELETE)
        change += hashFrom(sqlite3_preupdate_new);
}

QByteArray quoted(QByteArray name)
{
    return '"' + name.replace('"', "\"\"") + '"';
}

Result<Checksums> computeChecksums(Database& database)
{
    Checksums checksums;
    TRY(database.run("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('checksums', "
                     "'sqlite_sequence')",
                     {}, [&](const SqlRow& row) {
                         checksums[row.blob(0)] = 0;
                         return Result<void>();
                     }));
    for (auto& [table, checksum] : checksums) {
        const QByteArray columns = table == modelsTable ? "run, fold" : "*";
        TRY(database.run(
            "SELECT " + columns + " FROM " + quoted(table), {}, [&sum = checksum](const SqlRow& row) {
                sum += hashOfRow(sqlite3_column_count(row.statement()),
                                 [&](int column) { return sqlite3_column_value(row.statement(), column); });
                return Result<void>();
            }));
    }
    return checksums;
}

Result<Checksums> storedChecksums(Database& database)
{
    Checksums checksums;
    TRY(database.run("SELECT name, checksum FROM checksums", {}, [&](const SqlRow& row) {
        checksums[row.blob(0)] = quint64(row.integer(1));
        return Result<void>();
    }));
    return checksums;
}

Result<void> storeChecksums(Database& database, const Checksums& checksums)
{
    TRY(database.run("DELETE FROM checksums"));
    for (const auto& [table, checksum] : checksums)
        TRY(database.run("INSERT INTO checksums VALUES (?, ?)",
                         {QString::fromUtf8(table), qint64(checksum)}));
    return {};
}

} // namespace

Result<void> verifyChecksums(Database& database)
{
    TRY_ASSIGN(const Checksums found, computeChecksums(database));
    TRY_ASSIGN(const Checksums stored, storedChecksums(database));
    if (stored.size() != found.size())
        return database.damaged(tr("a table is missing"));
    for (const auto& [table, checksum] : found) {
        const Error damage =
            database.damaged(tr("the table of %1 fails its check").arg(QString::fromUtf8(table)));
        if (!stored.contains(table) || stored.at(table) != checksum)
            return damage;
        if (table == modelsTable)
            continue;
        TRY(database.run("PRAGMA integrity_check(" + quoted(table) + ')', {},
                         [&](const SqlRow& row) { return row.text(0) == u"ok" ? Result<void>() : damage; }));
    }
    return {};
}

Result<void> resetChecksums(Database& database)
{
    TRY_ASSIGN(const Checksums checksums, computeChecksums(database));
    return storeChecksums(database, checksums);
}

Result<void> keepingChecksums(Database& database, const std::function<Result<void>()>& work)
{
    Checksums changes;
    sqlite3_preupdate_hook(database.connection(), noteChange, &changes);
    Result<void> worked = exceptionsAsErrors(work);
    sqlite3_preupdate_hook(database.connection(), nullptr, nullptr);
    if (!worked)
        return worked;
    TRY_ASSIGN(Checksums checksums, storedChecksums(database));
    for (const auto& [table, change] : changes)
        checksums[table] += change;
    return storeChecksums(database, checksums);
}

} // namespace tickmark
