#pragma once

#include "core/operations/Workspace.h"

namespace tickmark {

/// Gives one of a company's lines another item, or none, in every file that has it, and remembers that for
/// the company's next files.
Result<Edit> remapLine(const Project& project, const QString& company, Statement statement,
                       const QString& caption, const LineItem* item);

/// Calls a company by another name. If a company has that name already, the two become one.
Result<Edit> renameCompany(const Project& project, const QString& company, const QString& name);
/// Records that two companies with like names are not the same.
[[nodiscard]] Edit keepApart(const Project& project, const QString& company, const QString& other);

} // namespace tickmark
