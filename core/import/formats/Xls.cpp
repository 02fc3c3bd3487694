#include "core/import/formats/Xls.h"

#include "core/import/Limits.h"
#include "core/support/Text.h"

#include <QHash>
#include <QtEndian>

#include <bit>

// The layouts are those of Microsoft's specifications MS-CFB and MS-XLS.
namespace tickmark::importing {
namespace {

Error damaged()
{
    return {
        {}, tr("The workbook is damaged or cut short."), tr("Open it in a spreadsheet and save it as XLSX.")};
}

/// Empty, or shorter, past the end.
QByteArrayView slice(QByteArrayView bytes, qint64 start, qint64 size = limits::fileBytes)
{
    start = std::min<qint64>(start, bytes.size());
    return bytes.sliced(start, std::min<qint64>(size, bytes.size() - start));
}

/// 0 past the end.
template <typename T>
T numberAt(QByteArrayView bytes, qint64 offset)
{
    return offset + qint64(sizeof(T)) <= bytes.size() ? qFromLittleEndian<T>(bytes.data() + offset) : T();
}

/// Joins the sectors that `table` chains from `first`. A loop ends once it has given all that there is.
QByteArray chain(QByteArrayView sectors, qint64 sectorSize, const QByteArray& table, quint32 first)
{
    QByteArray joined;
    for (qint64 sector = first;
         sector * sectorSize < sectors.size() && sector * 4 < table.size() && joined.size() < sectors.size();
         sector = numberAt<quint32>(table, sector * 4))
        joined += slice(sectors, sector * sectorSize, sectorSize);
    return joined;
}

Result<QByteArray> workbookStream(const QByteArray& file)
{
    const qint64 size = numberAt<quint16>(file, 30) == 12 ? 4096 : 512;
    const QByteArrayView sectors = slice(file, size);
    QByteArray tableSectors = slice(file, 76, 436).toByteArray();
    for (qint64 next = numberAt<quint32>(file, 68);
         (next + 1) * size <= sectors.size() && tableSectors.size() < file.size();
         next = numberAt<quint32>(sectors, (next + 1) * size - 4))
        tableSectors += slice(sectors, next * size, size - 4);
    QByteArray table;
    for (qint64 at = 0; at < tableSectors.size() && table.size() < file.size(); at += 4)
        table += slice(sectors, numberAt<quint32>(tableSectors, at) * size, size);

    const QByteArray directory = chain(sectors, size, table, numberAt<quint32>(file, 48));
    for (qint64 entry = 0; entry + 128 <= directory.size(); entry += 128) {
        QString name;
        for (qint64 at = entry; at < entry + 64 && numberAt<quint16>(directory, at) != 0; at += 2)
            name += QChar(numberAt<quint16>(directory, at));
        if (name.compare("Workbook", Qt::CaseInsensitive) != 0)
            continue;
        const auto first = numberAt<quint32>(directory, entry + 116);
        const auto length = numberAt<quint32>(directory, entry + 120);
        const QByteArray stream =
            length >= numberAt<quint32>(file, 56)
                ? chain(sectors, size, table, first)
                : chain(chain(sectors, size, table, numberAt<quint32>(directory, 116)), 64,
                        chain(sectors, size, table, numberAt<quint32>(file, 60)), first);
        if (stream.size() < length)
            return damaged();
        return stream.left(length);
    }
    return Error{
        {},
        tr("This Office file is protected by a password, older than Excel 97, damaged, or no workbook."),
        tr("Open it in a spreadsheet and save it as XLSX, without a password.")};
}

enum class Type : quint16 {
    Formula = 0x06,
    End = 0x0a,
    Date1904 = 0x22,
    Password = 0x2f,
    Continue = 0x3c,
    Columns = 0x7d,
    Sheet = 0x85,
    Numbers = 0xbd,
    RichText = 0xd6,
    Style = 0xe0,
    Strings = 0xfc,
    SharedText = 0xfd,
    Number = 0x203,
    Text = 0x204,
    Logical = 0x205,
    FormulaText = 0x207,
    PackedNumber = 0x27e,
    Format = 0x41e,
    Begin = 0x809,
};

/// Steps through a stream's records, and through one record into those that continue it.
class Cursor
{
public:
    explicit Cursor(QByteArrayView stream) : m_stream(stream) {}

    bool next()
    {
        if (m_next + 4 > m_stream.size())
            return false;
        m_start = m_next;
        m_type = Type(numberAt<quint16>(m_stream, m_start));
        m_body = slice(m_stream, m_start + 4, numberAt<quint16>(m_stream, m_start + 2));
        m_next = m_start + 4 + m_body.size();
        return true;
    }

    [[nodiscard]] Type type() const { return m_type; }
    [[nodiscard]] qint64 start() const { return m_start; }
    [[nodiscard]] qint64 left() const { return m_body.size(); }
    [[nodiscard]] bool hasMore()
    {
        return !m_body.isEmpty() || (Type(numberAt<quint16>(m_stream, m_next)) == Type::Continue && next());
    }

    template <typename T>
    T take()
    {
        const T value = hasMore() ? numberAt<T>(m_body, 0) : T();
        m_body = slice(m_body, sizeof(T));
        return value;
    }

    /// A record that continues a string says afresh how wide its characters are.
    QByteArray takeText(int length)
    {
        auto flags = take<quint8>();
        qint64 trailer = flags & 8 ? 4 * qint64(take<quint16>()) : 0;
        trailer += flags & 4 ? take<quint32>() : 0;
        QString text;
        while (text.size() < length) {
            const bool isCut = m_body.isEmpty();
            if (!hasMore())
                break;
            if (isCut)
                flags = take<quint8>();
            else
                text += QChar(flags & 1 ? take<quint16>() : quint16(take<quint8>()));
        }
        for (; trailer > 0 && hasMore(); --trailer)
            take<quint8>();
        return text.toUtf8();
    }

private:
    QByteArrayView m_stream;
    QByteArrayView m_body;
    qint64 m_start = 0;
    qint64 m_next = 0;
    Type m_type = Type::End;
};

double unpackNumber(quint32 packed)
{
    const double value =
        packed & 2 ? qint32(packed) >> 2 : std::bit_cast<double>(quint64(packed & ~3U) << 32);
    return packed & 1 ? value / 100 : value;
}

QByteArray logicalText(quint8 value, bool isError)
{
    constexpr quint8 dividedByZero = 0x07;
    constexpr quint8 notAvailable = 0x2a;
    if (isError && value == dividedByZero)
        return "#DIV/0!";
    if (isError)
        return value == notAvailable ? "#N/A" : "#VALUE!";
    return value ? "1" : "0";
}

class XlsReader
{
public:
    explicit XlsReader(QByteArrayView stream) : m_cursor(stream) {}

    Result<Workbook> read(Progress progress)
    {
        // A chart in a sheet has a beginning and an end of its own.
        int depth = 0;
        while (m_cursor.next()) {
            TRY(progress.check());
            if (m_cursor.type() == Type::Password)
                return Error{
                    {}, tr("The workbook is protected by a password."), tr("Save a copy without one.")};
            if (m_cursor.type() == Type::Begin && ++depth == 1) {
                m_sheet = m_sheets.constFind(m_cursor.start());
            } else if (m_cursor.type() == Type::End && depth > 0) {
                if (--depth == 0)
                    TRY(finishSheet());
            } else if (depth == 1 && m_hasGlobals) {
                readCell();
            } else if (depth == 1) {
                readGlobal();
            }
        }
        if (depth != 0 || m_workbook.sheets.size() != size_t(m_sheets.size()))
            return damaged();
        // A program that cannot calculate saves 0, or nothing, as every formula's result.
        if (!m_hasCalculated)
            TRY(m_workbook.dropUncalculated());
        return std::move(m_workbook);
    }

private:
    /// Some writers leave cells out of order, so a sheet's are gathered first.
    struct Value
    {
        quint16 row = 0;
        quint16 column = 0;
        quint16 style = 0;
        std::optional<double> number;
        QByteArray text;
        bool isFormula = false;
    };

    void readGlobal()
    {
        if (m_cursor.type() == Type::Date1904) {
            m_is1904 = m_cursor.take<quint16>() != 0;
        } else if (m_cursor.type() == Type::Format) {
            const int id = m_cursor.take<quint16>();
            m_formats.insert(id, QString::fromUtf8(m_cursor.takeText(m_cursor.take<quint16>())));
        } else if (m_cursor.type() == Type::Style) {
            const int id = int(m_cursor.take<quint32>() >> 16);
            m_styles.push_back(CellStyle::of(id, m_formats.value(id)));
        } else if (m_cursor.type() == Type::Strings) {
            m_cursor.take<quint64>();
            while (m_cursor.hasMore())
                m_strings.append(m_cursor.takeText(m_cursor.take<quint16>()));
        } else if (m_cursor.type() == Type::Sheet) {
            const auto start = m_cursor.take<quint32>();
            const bool isHidden = (m_cursor.take<quint8>() & 3) != 0;
            const bool isWorksheet = m_cursor.take<quint8>() == 0;
            const QString name = QString::fromUtf8(m_cursor.takeText(m_cursor.take<quint8>()));
            if (isWorksheet && isHidden)
                m_workbook.noteHidden(name);
            else if (isWorksheet)
                m_sheets.insert(start, name);
        }
    }

    void readCell()
    {
        const Type type = m_cursor.type();
        if (type == Type::FormulaText && !m_values.empty())
            m_values.back().text = m_cursor.takeText(m_cursor.take<quint16>());
        Value value{m_cursor.take<quint16>(), m_cursor.take<quint16>(), m_cursor.take<quint16>()};
        switch (type) {
        case Type::Columns: {
            // The first and last column and their width stand where a cell has its row, column and style.
            const bool isHidden = (m_cursor.take<quint32>() >> 16 & 1) != 0;
            for (int column = value.row; isHidden && column <= std::min<int>(value.column, 255); ++column)
                m_hiddenColumns << column;
            return;
        }
        case Type::Numbers:
            for (; m_cursor.left() >= 6; ++value.column, value.style = m_cursor.take<quint16>()) {
                value.number = unpackNumber(m_cursor.take<quint32>());
                m_values.push_back(value);
            }
            return;
        case Type::PackedNumber:
            value.number = unpackNumber(m_cursor.take<quint32>());
            break;
        case Type::Number:
        case Type::Formula:
            if (const auto bits = m_cursor.take<quint64>(); bits >> 48 != 0xffff)
                value.number = std::bit_cast<double>(bits);
            else if (const auto kind = quint8(bits); kind == 1 || kind == 2)
                value.text = logicalText(quint8(bits >> 16), kind == 2);
            value.isFormula = type == Type::Formula;
            m_hasCalculated |= value.isFormula && value.number.value_or(0) != 0;
            break;
        case Type::SharedText:
            value.text = m_strings.value(m_cursor.take<quint32>(), "#REF!");
            break;
        case Type::Text:
        case Type::RichText:
            value.text = m_cursor.takeText(m_cursor.take<quint16>());
            break;
        case Type::Logical: {
            const auto both = m_cursor.take<quint16>();
            value.text = logicalText(quint8(both), both > 0xff);
            break;
        }
        default:
            return;
        }
        m_values.push_back(std::move(value));
    }

    Result<void> finishSheet()
    {
        std::vector<Value> values = std::exchange(m_values, {});
        const QSet<int> hidden = std::exchange(m_hiddenColumns, {});
        if (!std::exchange(m_hasGlobals, true) || m_sheet == m_sheets.cend())
            return {};
        Grid& grid = m_workbook.sheets.emplace_back(*m_sheet);
        std::ranges::stable_sort(values, {},
                                 [](const Value& each) { return std::pair(each.row, each.column); });
        for (const Value& each : values) {
            if (hidden.contains(each.column)) {
                m_workbook.noteHiddenColumn(each.column);
                continue;
            }
            if (each.isFormula && each.text.isEmpty())
                m_workbook.noteUncalculated(each.row, each.column);
            const CellStyle style = each.style < m_styles.size() ? m_styles[each.style] : CellStyle();
            TRY(each.number
                    ? setNumber(m_workbook, each.row, each.column, *each.number, style, m_is1904)
                    : grid.set(each.row, each.column, {{each.text.constData(), size_t(each.text.size())}}));
        }
        return m_workbook.checkSize();
    }

    Cursor m_cursor;
    Workbook m_workbook;
    bool m_hasGlobals = false;
    bool m_is1904 = false;
    bool m_hasCalculated = false;
    QSet<int> m_hiddenColumns;
    QHash<int, QString> m_formats;
    std::vector<CellStyle> m_styles;
    QList<QByteArray> m_strings;
    QHash<qint64, QString> m_sheets; ///< The visible ones, by where they start.
    QHash<qint64, QString>::const_iterator m_sheet;
    std::vector<Value> m_values;
};

} // namespace

bool isCompoundFile(const QByteArray& bytes)
{
    return bytes.startsWith("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
}

Result<Workbook> readXls(const QByteArray& bytes, Progress progress)
{
    TRY_ASSIGN(const QByteArray stream, workbookStream(bytes));
    return XlsReader(stream).read(progress);
}

} // namespace tickmark::importing
