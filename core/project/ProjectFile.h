#pragma once

#include "core/project/Database.h"

namespace tickmark {

/// The format that this release writes. It is never below Method::format, since a project holds methods.
inline constexpr int projectFormat = 4;

using DatabaseWork = std::function<Result<void>(Database&)>;

/// Whether the file begins as a project does, of any format.
[[nodiscard]] bool isProjectFile(const QString& path);
/// Opens a project as it stands, unchecked and in its own format, for a table that every format has. A newer
/// or foreign file is refused untouched.
Result<Database> openProjectFile(const QString& path);
/// Checks a project and hands `read` its tables in the present format. An older project is migrated in
/// memory, so the file is never written to.
Result<void> readProjectFile(const QString& path, const DatabaseWork& read);
/// Migrates a project if need be and lets `write` change it, all in one transaction.
Result<void> writeProjectFile(const QString& path, const DatabaseWork& write);
/// Makes a project, private to its owner, holding what `fill` writes. The file appears whole or not at all,
/// and never replaces another.
Result<void> createProjectFile(const QString& path, const DatabaseWork& fill);

/// A named setting of the project; empty where it was never written.
Result<QByteArray> readSetting(Database& database, const QString& key);
Result<void> writeSetting(Database& database, const QString& key, const QByteArray& value);

} // namespace tickmark
