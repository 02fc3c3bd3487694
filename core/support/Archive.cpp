#include "core/support/Archive.h"

namespace tickmark {

ArchiveWriter& ArchiveWriter::operator<<(const QByteArray& bytes)
{
    *this << quint32(bytes.size());
    m_bytes.append(bytes);
    return *this;
}

ArchiveWriter& ArchiveWriter::operator<<(const QString& text)
{
    return *this << text.toUtf8();
}

ArchiveWriter& ArchiveWriter::operator<<(const QStringList& texts)
{
    *this << quint32(texts.size());
    for (const QString& text : texts)
        *this << text;
    return *this;
}

ArchiveReader& ArchiveReader::operator>>(QByteArray& bytes)
{
    bytes = take(count()).toByteArray();
    return *this;
}

ArchiveReader& ArchiveReader::operator>>(QString& text)
{
    text = QString::fromUtf8(take(count()));
    return *this;
}

ArchiveReader& ArchiveReader::operator>>(QStringList& texts)
{
    texts.clear();
    for (quint32 left = count(); left > 0 && m_isIntact; --left)
        *this >> texts.emplace_back();
    return *this;
}

quint32 ArchiveReader::count()
{
    quint32 value = 0;
    *this >> value;
    return value;
}

QByteArrayView ArchiveReader::take(qint64 size)
{
    m_isIntact = m_isIntact && size <= m_bytes.size() - m_position;
    if (!m_isIntact)
        return {};
    m_position += size;
    return QByteArrayView(m_bytes).sliced(m_position - size, size);
}

} // namespace tickmark
