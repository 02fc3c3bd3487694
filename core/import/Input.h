#pragma once

#include "core/import/ImportOptions.h"
#include "core/support/Progress.h"

#include <memory>

namespace tickmark::importing {

/// A file, or one of an archive's files, as cells. Nothing has been interpreted yet.
struct Input
{
    QString name; ///< Never a folder's.
    QString sha256;
    QString format;   ///< Such as "CSV", for people.
    TextOptions text; ///< What was used, where the file is text.
    std::vector<Grid> sheets;
    QString prose; ///< Of a file that is one document. Its sheet only shows how it opens.
};

using InputPtr = std::shared_ptr<const Input>;

/// Recognises the format by the bytes, never by the name. An archive gives an Input for each of its files.
Result<std::vector<InputPtr>> loadBytes(const QString& name, const QByteArray& bytes,
                                        const TextOptions& options = {}, Progress progress = {});
Result<std::vector<InputPtr>> loadFile(const QString& path, const TextOptions& options = {},
                                       Progress progress = {});

} // namespace tickmark::importing
