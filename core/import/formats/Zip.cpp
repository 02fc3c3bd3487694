#include "core/import/formats/Zip.h"

#include "core/import/Limits.h"
#include "core/support/Text.h"

#include <QLocale>

#include <zip.h>

namespace tickmark::importing {
namespace {

Error damaged(const QString& place)
{
    return {place, tr("The archive or workbook is damaged, cut short or protected by a password."),
            tr("Download it again, or save it again without a password.")};
}

} // namespace

Result<Zip> Zip::open(const QByteArray& bytes, qint64& allowance)
{
    Zip archive;
    archive.m_bytes = bytes;
    zip_source_t* source =
        zip_source_buffer_create(archive.m_bytes.constData(), zip_uint64_t(bytes.size()), 0, nullptr);
    zip_t* opened = source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!opened) {
        zip_source_free(source);
        return damaged({});
    }
    archive.m_archive.reset(opened, zip_discard);
    const zip_int64_t count = zip_get_num_entries(opened, 0);
    for (zip_int64_t index = 0; index < count; ++index) {
        zip_stat_t entry;
        if (zip_stat_index(opened, zip_uint64_t(index), 0, &entry) != 0)
            return damaged({});
        if (count > limits::archiveEntries || entry.size > zip_uint64_t(allowance))
            return Error{{},
                         tr("The archive is over the limit of %1 files or %2 unpacked.")
                             .arg(formatNumber(limits::archiveEntries),
                                  QLocale().formattedDataSize(limits::unpackedBytes)),
                         tr("Unpack it, and import only the files that you need.")};
        allowance -= qint64(entry.size);
        const QString path = QString::fromUtf8(entry.name).replace('\\', '/');
        if (path.endsWith('/'))
            continue;
        archive.m_paths.append(path);
        archive.m_indices.insert(path.toLower(), archive.m_indices.value(path.toLower(), index));
        archive.m_indices.insert(path, index);
    }
    return archive;
}

Result<XmlChunks> Zip::chunksOf(const QString& path, Progress progress) const
{
    zip_stat_t entry;
    const qint64 index = m_indices.value(path, m_indices.value(path.toLower(), -1));
    zip_file_t* opened = index >= 0 && zip_stat_index(m_archive.get(), zip_uint64_t(index), 0, &entry) == 0
                             ? zip_fopen_index(m_archive.get(), entry.index, 0)
                             : nullptr;
    if (!opened)
        return damaged(path);
    return XmlChunks([file = std::shared_ptr<zip_file_t>(opened, zip_fclose),
                      buffer = std::string(1 << 16, '\0'), left = qint64(entry.size),
                      size = double(entry.size), path, progress]() mutable -> Result<std::string_view> {
        TRY(progress.check());
        const zip_int64_t count = zip_fread(file.get(), buffer.data(), buffer.size());
        // An entry may not unpack to more than it declared.
        if (count < 0 || (left -= count) < 0)
            return damaged(path);
        progress.advance(double(count) / std::max(size, 1.0));
        return std::string_view(buffer.data(), size_t(count));
    });
}

Result<QByteArray> Zip::read(const QString& path, Progress progress) const
{
    TRY_ASSIGN(const XmlChunks chunks, chunksOf(path, progress));
    QByteArray bytes;
    for (;;) {
        TRY_ASSIGN(const std::string_view chunk, chunks());
        if (chunk.empty())
            return bytes;
        bytes.append(chunk.data(), qsizetype(chunk.size()));
    }
}

Result<void> Zip::parse(const QString& path, const XmlHandlers& handlers, Progress progress) const
{
    TRY_ASSIGN(const XmlChunks chunks, chunksOf(path, progress));
    return parseXml(chunks, handlers, progress);
}

} // namespace tickmark::importing
