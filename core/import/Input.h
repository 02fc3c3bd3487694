#pragma once

#include "core/import/ImportLog.h"
#include "core/import/ImportOptions.h"
#include "core/import/formats/Facts.h"
#include "core/support/Progress.h"

#include <memory>

namespace tickmark::importing {

/// A file, or one of an archive's files, as cells or facts. Nothing has been interpreted yet.
struct Input
{
    QString name; ///< A file's, after its archive's where it has one. Never a path.
    QString stem; ///< The file's own name with no extension, which may say whose it is.
    QString sha256;
    TextOptions text; ///< What was used, where the file is text.
    std::vector<Grid> sheets;
    QString prose; ///< Of a file that is one document, or of an inline XBRL report beside its facts.
    std::optional<FactSet> facts; ///< In place of sheets.
    std::vector<Warning> warnings;
};

using InputPtr = std::shared_ptr<const Input>;

/// Recognises the format by the bytes, never by the name. An archive gives an Input for each of its files.
Result<std::vector<InputPtr>> loadBytes(const QString& name, const QByteArray& bytes,
                                        const TextOptions& options = {}, Progress progress = {});
Result<std::vector<InputPtr>> loadFile(const QString& path, const TextOptions& options = {},
                                       Progress progress = {});

} // namespace tickmark::importing
