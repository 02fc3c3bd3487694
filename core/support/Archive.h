#pragma once

#include <QByteArray>
#include <QStringList>
#include <QtEndian>

#include <type_traits>
#include <vector>

namespace tickmark {

/// Writes numbers, strings and arrays as little-endian bytes; strings and arrays follow a 32-bit count.
/// Stored files depend on this layout.
class ArchiveWriter
{
public:
    template <typename T>
    requires std::is_arithmetic_v<T> ArchiveWriter& operator<<(T value) { return append(&value, 1); }

    template <typename T>
    requires std::is_arithmetic_v<T> ArchiveWriter& operator<<(const std::vector<T>& values)
    {
        return (*this << quint32(values.size())).append(values.data(), qsizetype(values.size()));
    }

    ArchiveWriter& operator<<(const QByteArray& bytes);
    ArchiveWriter& operator<<(const QString& text);
    ArchiveWriter& operator<<(const QStringList& texts);

    [[nodiscard]] const QByteArray& bytes() const { return m_bytes; }

private:
    template <typename T>
    ArchiveWriter& append(const T* values, qsizetype count)
    {
        const qsizetype start = m_bytes.size();
        m_bytes.resize(start + count * qsizetype(sizeof(T)));
        if (count > 0)
            qToLittleEndian<T>(values, count, m_bytes.data() + start);
        return *this;
    }

    QByteArray m_bytes;
};

/// Reads what ArchiveWriter wrote. The bytes are not trusted: reading past their end gives empty values
/// and turns isIntact() false.
class ArchiveReader
{
public:
    explicit ArchiveReader(QByteArray bytes) : m_bytes(std::move(bytes)) {}

    template <typename T>
    requires std::is_arithmetic_v<T> ArchiveReader& operator>>(T& value)
    {
        const QByteArrayView bytes = take(sizeof(T));
        value = bytes.isEmpty() ? T() : qFromLittleEndian<T>(bytes.data());
        return *this;
    }

    template <typename T>
    requires std::is_arithmetic_v<T> ArchiveReader& operator>>(std::vector<T>& values)
    {
        const QByteArrayView bytes = take(qint64(count()) * qint64(sizeof(T)));
        values.resize(bytes.size() / sizeof(T));
        if (!values.empty())
            qFromLittleEndian<T>(bytes.data(), qsizetype(values.size()), values.data());
        return *this;
    }

    ArchiveReader& operator>>(QByteArray& bytes);
    ArchiveReader& operator>>(QString& text);
    ArchiveReader& operator>>(QStringList& texts);

    [[nodiscard]] bool isIntact() const { return m_isIntact; }

private:
    quint32 count();
    QByteArrayView take(qint64 size);

    QByteArray m_bytes;
    qint64 m_position = 0;
    bool m_isIntact = true;
};

} // namespace tickmark
