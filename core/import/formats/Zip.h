#pragma once

#include "core/import/formats/Xml.h"

#include <QHash>
#include <QStringList>

#include <memory>

struct zip;

namespace tickmark::importing {

/// A zip archive in memory, for one thread. Nothing is ever written to disk.
class Zip
{
public:
    /// Takes the declared size of all the entries from `allowance`, and refuses an archive that it does not
    /// cover.
    static Result<Zip> open(const QByteArray& bytes, qint64& allowance);

    /// The paths of the files, without folders' own entries.
    [[nodiscard]] const QStringList& paths() const { return m_paths; }
    /// In any letter case, as the parts of a workbook may be named.
    [[nodiscard]] bool has(const QString& path) const { return m_indices.contains(path.toLower()); }

    Result<QByteArray> read(const QString& path, Progress progress) const;
    /// Parses an entry as it is unpacked. Advances `progress` by all of its share.
    Result<void> parse(const QString& path, const XmlHandlers& handlers, Progress progress) const;

private:
    Result<XmlChunks> chunksOf(const QString& path, Progress progress) const;

    QByteArray m_bytes;
    std::shared_ptr<zip> m_archive;
    QStringList m_paths;
    QHash<QString, qint64> m_indices; ///< By path, as written and in lower case.
};

} // namespace tickmark::importing
