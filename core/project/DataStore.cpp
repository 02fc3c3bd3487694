#include "core/project/DataStore.h"

#include "core/project/DocumentStore.h"
#include "core/project/SourceBlobs.h"
#include "core/support/Archive.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

QString timeText(const QDateTime& time)
{
    return time.toUTC().toString(Qt::ISODate);
}

Result<void> writeSource(Database& database, int position, const Source& source)
{
    TRY(database.run("INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     {position, source.name, int(source.kind), source.sha256, timeText(source.importedAt),
                      source.scale, int(source.isScaleConfirmed), int(source.hasYearsFromEnds),
                      int(source.areOthersClean), packRows(source), packDetails(source),
                      packClientLines(source), source.edits}));
    for (int index = 0; const SourceColumn& entry : source.columns) {
        ArchiveWriter writer;
        writer << entry.column.levels << entry.places << entry.placeOf << entry.lineOf << entry.column.values;
        TRY(database.run("INSERT INTO source_columns VALUES (?, ?, ?, ?, ?, ?)",
                         {position, index++, int(entry.column.kind), entry.column.id, int(entry.statement),
                          writer.bytes()}));
    }
    return writeTexts(database, position, source);
}

Result<void> readColumns(Database& database, qint64 position, Source& source)
{
    return database.run(
        "SELECT kind, id, statement, content FROM source_columns WHERE source = ? ORDER BY position",
        {position}, [&](const SqlRow& row) -> Result<void> {
            SourceColumn entry{.column = {.kind = ColumnKind(row.integer(0)), .id = row.text(1)},
                               .statement = Statement(row.integer(2))};
            ArchiveReader reader(row.blob(3));
            reader >> entry.column.levels >> entry.places >> entry.placeOf >> entry.lineOf >>
                entry.column.values;
            if (!reader.isIntact())
                return database.damaged(source.name);
            source.columns.push_back(std::move(entry));
            return {};
        });
}

Result<std::vector<SourcePtr>> readSources(Database& database)
{
    std::vector<SourcePtr> sources;
    TRY(database.run("SELECT position, name, kind, sha256, imported_at, scale, is_scale_confirmed, "
                     "has_years_from_ends, are_others_clean, rows, details, client_lines, edits FROM sources "
                     "ORDER BY position",
                     {}, [&](const SqlRow& row) -> Result<void> {
                         Source source{.name = row.text(1),
                                       .kind = SourceKind(row.integer(2)),
                                       .scale = row.real(5),
                                       .isScaleConfirmed = row.integer(6) != 0,
                                       .hasYearsFromEnds = row.integer(7) != 0,
                                       .areOthersClean = row.integer(8) != 0,
                                       .sha256 = row.text(3),
                                       .importedAt = QDateTime::fromString(row.text(4), Qt::ISODate),
                                       .edits = int(row.integer(12))};
                         TRY(readColumns(database, row.integer(0), source));
                         TRY(readTexts(database, row.integer(0), source));
                         if (row.integer(0) != std::ssize(sources) || !unpackRows(row.blob(9), source) ||
                             !unpackDetails(row.blob(10), source) ||
                             !unpackClientLines(row.blob(11), source) || !source.isConsistent())
                             return database.damaged(source.name);
                         // Before format 4, a line that matched no item was a column.
                         makeLinesOfColumns(source, /*hasItemsToo=*/false);
                         sources.push_back(std::make_shared<const Source>(std::move(source)));
                         return {};
                     }));
    return sources;
}

Result<std::vector<Correction>> readCorrections(Database& database)
{
    std::vector<Correction> corrections;
    TRY(database.run("SELECT company, year, kind, id, value, is_withdrawal, value_before, reason, made_at "
                     "FROM corrections ORDER BY position",
                     {}, [&](const SqlRow& row) -> Result<void> {
                         corrections.push_back({row.text(0), int(row.integer(1)), ColumnKind(row.integer(2)),
                                                row.text(3), row.real(4), row.integer(5) != 0, row.real(6),
                                                row.text(7),
                                                QDateTime::fromString(row.text(8), Qt::ISODate)});
                         if (!corrections.back().isConsistent())
                             return database.damaged(tr("typed figures"));
                         return {};
                     }));
    return corrections;
}

Result<std::vector<CompanyLink>> readLinks(Database& database)
{
    std::vector<CompanyLink> links;
    TRY(database.run("SELECT kind, name, other FROM company_links ORDER BY position", {},
                     [&](const SqlRow& row) {
                         links.push_back({CompanyLink::Kind(row.integer(0)), row.text(1), row.text(2)});
                         return Result<void>();
                     }));
    return links;
}

Result<void> checkUnchanged(Database& database, const Dataset& before)
{
    QStringList stored;
    TRY(database.run("SELECT name || imported_at || edits FROM sources ORDER BY position", {},
                     [&](const SqlRow& row) {
                         stored.append(row.text(0));
                         return Result<void>();
                     }));
    TRY_ASSIGN(const qint64 corrections, database.integer("SELECT count(*) FROM corrections"));
    const auto stampOf = [](const SourcePtr& source) {
        return source->name + timeText(source->importedAt) + QString::number(source->edits);
    };
    TRY_ASSIGN(const std::vector<CompanyLink> links, readLinks(database));
    if (corrections == std::ssize(before.corrections()) && links == before.links() &&
        std::ranges::equal(stored, before.sources(), {}, {}, stampOf))
        return {};
    return Error{database.fileName(),
                 tr("Another program has changed the project's data since it was opened."),
                 tr("Open the project again, and repeat the change.")};
}

} // namespace

Result<DatasetPtr> readDataset(Database& database)
{
    TRY_ASSIGN(std::vector<SourcePtr> sources, readSources(database));
    TRY_ASSIGN(std::vector<Correction> corrections, readCorrections(database));
    TRY_ASSIGN(std::vector<CompanyLink> links, readLinks(database));
    return std::make_shared<const Dataset>(std::move(sources), std::move(corrections), std::move(links));
}

Result<void> writeDataset(Database& database, const Dataset& before, const Dataset& after)
{
    TRY(checkUnchanged(database, before));
    const int kept =
        int(std::ranges::mismatch(before.sources(), after.sources()).in1 - before.sources().begin());
    TRY(database.run("DELETE FROM sources WHERE position >= ?", {kept}));
    for (int position = kept; position < std::ssize(after.sources()); ++position)
        TRY(writeSource(database, position, *after.sources()[position]));

    TRY(database.run("DELETE FROM company_links"));
    for (const CompanyLink& link : after.links())
        TRY(database.run("INSERT INTO company_links VALUES (NULL, ?, ?, ?)",
                         {int(link.kind), link.name, link.other}));
    // The log only grows: undoing an entry adds another.
    for (size_t position = before.corrections().size(); position < after.corrections().size(); ++position) {
        const Correction& entry = after.corrections()[position];
        TRY(database.run("INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         {entry.company, entry.year, int(entry.kind), entry.id, entry.value,
                          int(entry.isWithdrawal), entry.before, entry.reason, timeText(entry.madeAt)}));
    }
    return {};
}

} // namespace tickmark
