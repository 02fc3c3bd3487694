#pragma once

#include "core/project/Database.h"

namespace tickmark {

/// The format that this release writes. resources/schema/N holds the SQL that turns format N - 1 into N,
/// where their tables differ. It rises with Method::format, since a project holds methods.
inline constexpr int projectFormat = 2;

/// Opens a project, and migrates it if its tables are out of date. A newer or foreign file is refused
/// untouched.
Result<Database> openProjectFile(const QString& path);

/// Brings a project to the present format. Call it in each transaction that writes.
Result<void> migrate(Database& database);

/// Makes a project, private to its owner, holding what `fill` writes. The file appears whole or not at all,
/// and never replaces another.
Result<void> createProjectFile(const QString& path, const std::function<Result<void>(Database&)>& fill);

/// A named setting of the project; empty where it was never written.
Result<QByteArray> readSetting(Database& database, const QString& key);
Result<void> writeSetting(Database& database, const QString& key, const QByteArray& value);

} // namespace tickmark
