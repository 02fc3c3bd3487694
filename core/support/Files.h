#pragma once

#include "core/support/Result.h"

#include <QJsonDocument>
#include <QStringList>

namespace tickmark {

/// A file's bytes. A file of more than `byteLimit` is refused unread.
Result<QByteArray> readFile(const QString& path, qint64 byteLimit);

/// Writes a file whole or leaves it as it was. A new file is private to its owner.
Result<void> writeFile(const QString& path, const QByteArray& bytes);

/// Fails where `path` could not be written, or is the project itself. Empty passes.
Result<void> checkOutput(const QString& path, const QString& project);

/// Parses JSON; the error gives the line.
Result<QJsonDocument> parseJson(const QByteArray& text);

/// A file built in from resources/, such as "line-items.json". A fault in one is ours, and is fatal.
[[nodiscard]] QByteArray resource(const QString& name);
[[nodiscard]] QJsonDocument jsonResource(const QString& name);
/// The files built in under a folder, in order of name, ready for resource().
[[nodiscard]] QStringList resourcesIn(const QString& folder);

} // namespace tickmark
