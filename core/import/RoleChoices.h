#pragma once

#include "core/import/ImportOptions.h"

namespace tickmark::importing {

/// The key that narrows a choice of role to one statement.
[[nodiscard]] QString roleKey(const QString& caption, std::optional<Statement> statement);
/// The role that the user chose for a caption, if any.
[[nodiscard]] std::optional<Role> chosenRole(const Roles& roles, const QString& caption,
                                             std::optional<Statement> statement = {});
/// Whether two keys of Roles are spellings of one caption.
[[nodiscard]] bool isSameRoleKey(const QString& first, const QString& second);

} // namespace tickmark::importing
