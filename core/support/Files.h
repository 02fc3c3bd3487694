#pragma once

#include "core/support/Result.h"

#include <QIODevice>
#include <QJsonDocument>
#include <QStringList>

namespace tickmark {

/// A file's bytes. A file of more than `byteLimit` is refused unread.
Result<QByteArray> readFile(const QString& path, qint64 byteLimit);

/// Writes a file whole or leaves it as it was. A new file is private to its owner.
Result<void> writeFile(const QString& path, const QByteArray& bytes);

/// Makes a new file, private to its owner, from all of `content`, and returns once it is safely on the disk.
/// It appears whole or not at all, and never replaces another. An error holds only the system's own words.
Result<void> createFile(const QString& path, QIODevice& content);

/// Parses JSON; the error gives the line.
Result<QJsonDocument> parseJson(const QByteArray& text);

/// A file built in from resources/, such as "line-items.json". A fault in one is ours, and is fatal.
[[nodiscard]] QByteArray resource(const QString& name);
[[nodiscard]] QJsonDocument jsonResource(const QString& name);
/// The files built in under a folder, in order of name, ready for resource().
[[nodiscard]] QStringList resourcesIn(const QString& folder);

} // namespace tickmark
