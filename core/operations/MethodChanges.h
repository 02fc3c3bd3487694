#pragma once

#include "core/methods/Method.h"
#include "core/operations/Workspace.h"

namespace tickmark {

/// The id under which a project keeps the user's method of this name. No built-in method has one like it.
[[nodiscard]] QString ownMethodId(const QString& name);

/// Keeps a method in the project under ownMethodId(), in place of any of the same name.
[[nodiscard]] Edit keepMethod(const Project& project, Method method);
[[nodiscard]] Edit removeMethod(const Project& project, const QString& id);

/// One of the project's own methods, or else a built-in one or a file.
Result<Method> findMethod(const Project& project, const QString& idOrPath);

} // namespace tickmark
