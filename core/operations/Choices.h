#pragma once

#include "core/operations/Workspace.h"

namespace tickmark {

/// Keeps something that the user chose on a page, in Project::choices. Null removes it.
[[nodiscard]] Change storeChoice(const QString& key, const QJsonValue& value);
/// The same, with undo.
[[nodiscard]] Edit editChoice(const Project& project, const QString& title, const QString& key,
                              const QJsonValue& value);

Result<QJsonObject> readChoices(Database& database);

} // namespace tickmark
