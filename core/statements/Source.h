#pragma once

#include "core/statements/Column.h"

#include <memory>

namespace tickmark {

/// Project files store these numbers.
enum class SourceKind { File = 0, Simulated = 1 };

struct SourceColumn
{
    Column column;
};

/// What one import brought, kept as it was read. Rows are in any order, with no company-year repeated.
struct Source
{
    QString name; ///< A file's name, never its folder.
    SourceKind kind = SourceKind::File;
    QStringList companies;
    std::vector<CompanyYear> rows;
    std::vector<SourceColumn> columns;
};

using SourcePtr = std::shared_ptr<const Source>;

} // namespace tickmark
