#include "core/project/SourceBlobs.h"

#include "core/project/DocumentStore.h"
#include "core/support/Archive.h"

namespace tickmark {
namespace {

QString idOf(const LineItem* item)
{
    return item ? item->id : QString();
}

void pack(ArchiveWriter& writer, const ClientLine& line)
{
    std::vector<qint32> places;
    std::vector<double> values;
    for (const ClientLine::Amount& amount : line.amounts) {
        places.insert(places.end(), {amount.row, amount.place, amount.fileRow});
        values.push_back(amount.value);
    }
    writer << line.caption << line.code << quint8(line.statement) << quint8(line.isMoney) << line.parent
           << line.sign << quint8(line.isTotal) << line.within << idOf(line.item) << line.itemSign
           << line.precedence << quint8(line.isChosen) << idOf(line.suggestion) << places << values;
}

bool unpack(ArchiveReader& reader, ClientLine& line)
{
    quint8 statement = 0, isMoney = 0, isTotal = 0, isChosen = 0;
    QString item, suggestion;
    std::vector<qint32> places;
    std::vector<double> values;
    reader >> line.caption >> line.code >> statement >> isMoney >> line.parent >> line.sign >> isTotal >>
        line.within >> item >> line.itemSign >> line.precedence >> isChosen >> suggestion >> places >> values;
    line.statement = Statement(statement);
    line.isMoney = isMoney != 0;
    line.isTotal = isTotal != 0;
    line.isChosen = isChosen != 0;
    line.item = findLineItem(item);
    line.suggestion = findLineItem(suggestion);
    if (places.size() != 3 * values.size())
        return false;
    for (size_t at = 0; at < values.size(); ++at)
        line.amounts.push_back({places[3 * at], values[at], places[3 * at + 1], places[3 * at + 2]});
    return reader.isIntact();
}

} // namespace

QByteArray packRows(const Source& source)
{
    std::vector<qint32> rows;
    for (const CompanyPeriod& row : source.rows)
        rows.insert(rows.end(), {row.company, row.year, dayNumber(row.end), row.months});
    std::vector<qint32> filings;
    for (const Filing& filing : source.filings)
        filings.insert(filings.end(), {filing.yearsLater, dayNumber(filing.date)});
    ArchiveWriter writer;
    writer << source.companies << rows << source.fileRows << filings << quint32(source.footings.size());
    for (const Footing& footing : source.footings)
        writer << footing.row << footing.caption << footing.stated << footing.sum << footing.tolerance;
    return writer.bytes();
}

bool unpackRows(const QByteArray& bytes, Source& source)
{
    std::vector<qint32> rows;
    std::vector<qint32> filings;
    quint32 footingCount = 0;
    ArchiveReader reader(bytes);
    reader >> source.companies >> rows >> source.fileRows >> filings >> footingCount;
    for (size_t at = 0; at + 4 <= rows.size(); at += 4)
        source.rows.push_back({rows[at], rows[at + 1], dateOf(rows[at + 2]), rows[at + 3]});
    for (size_t at = 0; at + 2 <= filings.size(); at += 2)
        source.filings.push_back({filings[at], dateOf(filings[at + 1])});
    for (; footingCount > 0 && reader.isIntact(); --footingCount) {
        Footing& footing = source.footings.emplace_back();
        reader >> footing.row >> footing.caption >> footing.stated >> footing.sum >> footing.tolerance;
    }
    return reader.isIntact();
}

QByteArray packDetails(const Source& source)
{
    std::vector<quint8> rows;
    for (const CompanyPeriod& row : source.rows)
        rows.insert(rows.end(), {quint8(row.basis), quint8(row.isPartYear), row.yearEndMonth});
    return (ArchiveWriter() << source.codes << rows).bytes();
}

bool unpackDetails(const QByteArray& bytes, Source& source)
{
    if (bytes.isEmpty())
        return true;
    std::vector<quint8> rows;
    ArchiveReader reader(bytes);
    reader >> source.codes >> rows;
    if (rows.size() != 3 * source.rows.size())
        return false;
    for (size_t at = 0; CompanyPeriod & row : source.rows) {
        row.basis = Basis(rows[at++]);
        row.isPartYear = rows[at++] != 0;
        row.yearEndMonth = rows[at++];
    }
    return reader.isIntact();
}

QByteArray packClientLines(const Source& source)
{
    ArchiveWriter writer;
    writer << source.places << quint32(source.clientLines.size());
    for (const ClientLine& line : source.clientLines)
        pack(writer, line);
    return writer.bytes();
}

bool unpackClientLines(const QByteArray& bytes, Source& source)
{
    if (bytes.isEmpty())
        return true;
    quint32 count = 0;
    ArchiveReader reader(bytes);
    for (reader >> source.places >> count; count > 0; --count) {
        if (!unpack(reader, source.clientLines.emplace_back()))
            return false;
    }
    return reader.isIntact();
}

} // namespace tickmark
