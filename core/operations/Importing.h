#pragma once

#include "core/import/Import.h"
#include "core/operations/Project.h"

namespace tickmark::importing {

/// The roles that users chose before, by client. Tables of many companies have the client "".
using RememberedRoles = std::map<QString, Roles>;

/// Empty where no project is open.
Result<RememberedRoles> rememberedRoles(const Project& project);

/// Plans an import, with the roles remembered for the file's client behind those in `options`.
[[nodiscard]] ImportPlan planForClient(const InputPtr& input, ImportOptions options,
                                       const RememberedRoles& remembered, Progress progress = {});

/// Adds the plans' sources. With `shouldRemember`, also keeps the roles that the user chose.
[[nodiscard]] Change applyPlans(const std::vector<ImportPlan>& plans, bool shouldRemember);

/// What merging the last `newSources` of a project's sources did, and how the figures tie out; a sentence
/// each.
[[nodiscard]] QStringList describeMerge(const Dataset& data, int newSources);

} // namespace tickmark::importing
