#include "core/project/DocumentStore.h"

#include "core/statements/TextDocument.h"
#include "core/support/Archive.h"

namespace tickmark {
namespace {

/// Far below SQLite's limit on a blob, however much a source holds.
constexpr qsizetype partBytes = 1 << 22;

enum class Entry : quint8 { Document = 1, Alias = 2, WordList = 3 };

void pack(ArchiveWriter& writer, const TextDocument& document)
{
    writer << quint8(Entry::Document) << quint8(document.kind) << quint8(document.isReply)
           << quint8(document.isStub) << document.companies << dayNumber(document.date)
           << dayNumber(document.periodEnd) << document.year << document.author << document.followers
           << document.line << document.text;
}

bool unpack(ArchiveReader& reader, TextDocument& document)
{
    quint8 kind = 0, isReply = 0, isStub = 0;
    qint32 date = 0, periodEnd = 0;
    reader >> kind >> isReply >> isStub >> document.companies >> date >> periodEnd >> document.year >>
        document.author >> document.followers >> document.line >> document.text;
    document.kind = DocumentKind(kind);
    document.isReply = isReply != 0;
    document.isStub = isStub != 0;
    document.date = dateOf(date);
    document.periodEnd = dateOf(periodEnd);
    return document.kind <= DocumentKind::Disclosure && document.year >= 0 && document.year <= 9999 &&
           !std::isinf(document.followers);
}

bool unpackPart(ArchiveReader reader, qint64 count, SourceTexts& texts)
{
    for (; count > 0 && reader.isIntact(); --count) {
        quint8 entry = 0;
        reader >> entry;
        if (Entry(entry) == Entry::Alias) {
            auto& [name, other] = texts.aliases.emplace_back();
            reader >> name >> other;
        } else if (Entry(entry) == Entry::WordList) {
            WordList& list = texts.wordLists.emplace_back();
            reader >> list.id >> list.words;
        } else if (Entry(entry) != Entry::Document || !unpack(reader, texts.documents.emplace_back())) {
            return false;
        }
    }
    return reader.isIntact();
}

} // namespace

qint32 dayNumber(QDate date)
{
    return date.isValid() ? qint32(date.toJulianDay()) : 0;
}

QDate dateOf(qint32 day)
{
    return day > 0 ? QDate::fromJulianDay(day) : QDate();
}

Result<void> writeTexts(Database& database, int position, const Source& source)
{
    if (!source.texts)
        return {};
    ArchiveWriter writer;
    for (const auto& [name, other] : source.texts->aliases)
        writer << quint8(Entry::Alias) << name << other;
    for (const WordList& list : source.texts->wordLists)
        writer << quint8(Entry::WordList) << list.id << list.words;
    int count = int(source.texts->aliases.size() + source.texts->wordLists.size());
    int part = 0;
    const auto flush = [&] {
        return database.run("INSERT INTO source_texts VALUES (?, ?, ?, ?)",
                            {position, part++, std::exchange(count, 0), std::exchange(writer, {}).bytes()});
    };
    for (const TextDocument& document : source.texts->documents) {
        if (writer.bytes().size() > partBytes)
            TRY(flush());
        pack(writer, document);
        ++count;
    }
    return count > 0 ? flush() : Result<void>();
}

Result<void> readTexts(Database& database, qint64 position, Source& source)
{
    const auto texts = std::make_shared<SourceTexts>();
    return database.run("SELECT entries, content FROM source_texts WHERE source = ? ORDER BY part",
                        {position}, [&](const SqlRow& row) -> Result<void> {
                            if (!unpackPart(ArchiveReader(row.blob(1)), row.integer(0), *texts))
                                return database.damaged(source.name);
                            source.texts = texts;
                            return {};
                        });
}

} // namespace tickmark
