#include "core/operations/Importing.h"

#include "core/import/RoleChoices.h"
#include "core/import/meanings/Dictionary.h"
#include "core/operations/DataChanges.h"
#include "core/operations/TextChanges.h"
#include "core/project/Database.h"
#include "core/project/ProjectFile.h"
#include "core/statements/TieOut.h"
#include "core/support/Text.h"

#include <ranges>

namespace tickmark::importing {
namespace {

QString describeUnmatched(const Source& source, const std::vector<int>& rows)
{
    QStringList examples;
    for (const int row : std::span(rows).first(std::min<size_t>(rows.size(), 3))) {
        const CompanyPeriod& key = source.rows[row];
        examples += source.companies[key.company] +
                    (key.year == noYear ? QString() : ' ' + QString::number(key.year));
    }
    return tr("%1: %2 of %3 entries match no company-year in the project, such as %4.")
        .arg(source.name, formatNumber(double(rows.size())), formatNumber(double(source.rows.size())),
             examples.join(", "));
}

} // namespace

Result<RememberedRoles> rememberedRoles(const Project& project)
{
    RememberedRoles remembered;
    if (project.path.isEmpty())
        return remembered;
    TRY_ASSIGN(Database database, openProjectFile(project.path));
    TRY(database.run("SELECT client, caption, role FROM remembered_roles", {}, [&](const SqlRow& row) {
        if (const std::optional<Role> role = Role::fromId(row.text(2)))
            remembered[row.text(0)][row.text(1)] = *role;
        return Result<void>();
    }));
    return remembered;
}

ImportPlan planForClient(const InputPtr& input, ImportOptions options, const RememberedRoles& remembered,
                         Progress progress)
{
    ImportPlan plan = planImport(input, options, progress);
    const auto client = remembered.find(companyKey(plan.log.company));
    if (client == remembered.end())
        return plan;
    const Roles chosen = options.roles;
    for (const auto& [key, role] : client->second) {
        if (!chosenRole(chosen, key) && !chosenRole(chosen, key.section(" @", 0, 0)))
            options.roles[key] = role;
    }
    return planImport(input, options, progress.part(0));
}

Change applyPlans(const std::vector<ImportPlan>& plans, bool shouldRemember)
{
    std::vector<SourcePtr> sources;
    std::vector<std::vector<SqlValue>> choices;
    for (const ImportPlan& plan : plans) {
        sources.insert(sources.end(), plan.sources.begin(), plan.sources.end());
        for (const Mapping& mapping : plan.log.mappings) {
            if (shouldRemember && mapping.certainty == Certainty::Chosen)
                choices.push_back({companyKey(plan.log.company), mapping.key, mapping.role.id()});
        }
    }
    return [add = addSources(std::move(sources)), choices](Project& project, Database& database,
                                                           Progress progress) -> Result<void> {
        for (const std::vector<SqlValue>& choice : choices)
            TRY(database.run("INSERT OR REPLACE INTO remembered_roles VALUES (?, ?, ?)", choice));
        return add(project, database, progress);
    };
}

QStringList describeMerge(const Dataset& data, int newSources)
{
    QStringList lines;
    const int firstNew = int(data.sources().size()) - newSources;
    for (int source = firstNew; source < std::ssize(data.sources()); ++source) {
        if (const std::vector<int>& rows = data.lineage().unmatchedRows[source]; !rows.empty())
            lines += describeUnmatched(*data.sources()[source], rows);
    }
    std::map<Revision::Kind, int> counts;
    for (const Revision& revision : data.revisions()) {
        const auto isNew = [&](const Contribution& from) { return from.source >= firstNew; };
        if (std::ranges::any_of(data.lineage().of(revision.row), isNew))
            ++counts[revision.kind];
    }
    for (const auto& [kind, count] : counts)
        lines += tr("Figures kept but not in use (%1): %2.")
                     .arg(revisionName(kind).toLower(), formatNumber(count));
    if (const TieOutTally tally = tieOutAll(data); tally.checked > 0)
        lines += tr("Tie-out: %1 of %2 checks agree.")
                     .arg(formatNumber(double(tally.checked - std::ssize(tally.failures))),
                          formatNumber(tally.checked));
    constexpr size_t mostPairsNamed = 3;
    const auto lookalikes = data.companyRegister().lookalikes();
    for (const auto& [name, other] : lookalikes | std::views::take(mostPairsNamed))
        lines += tr("Are \"%1\" and \"%2\" one company? They are kept apart until you merge them.")
                     .arg(name, other);
    if (const QString attachment = describeAttachment(data.panel()); !attachment.isEmpty())
        lines += attachment;
    if (data.hasMixedCurrencies())
        lines +=
            tr("The project holds several currencies: ratios are compared across them, amounts are not.");
    return lines;
}

} // namespace tickmark::importing
