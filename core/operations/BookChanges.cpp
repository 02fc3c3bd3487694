#include "core/operations/BookChanges.h"

#include "core/import/RoleChoices.h"
#include "core/operations/DataChanges.h"
#include "core/operations/Reporting.h"
#include "core/operations/ReviewChanges.h"
#include "core/project/Database.h"
#include "core/support/Text.h"

namespace tickmark {
namespace {

Change inTurn(std::vector<Change> changes)
{
    return [changes = std::move(changes)](Project& project, Database& database,
                                          Progress progress) -> Result<void> {
        for (const Change& change : changes)
            TRY(change(project, database, progress.part(0)));
        return {};
    };
}

/// Several edits as one, which are undone in the opposite order.
Edit together(const QString& title, const std::vector<Edit>& edits)
{
    std::vector<Change> forward;
    std::vector<Change> back;
    for (const auto& [name, apply, undo] : edits) {
        forward.push_back(apply);
        back.insert(back.begin(), undo);
    }
    return {title, inTurn(forward), inTurn(back)};
}

Edit rememberRole(const QString& client, const QString& key, const QString& role)
{
    const auto before = std::make_shared<QString>();
    const auto store = [client, key](Database& database, const QString& id) {
        return id.isEmpty() ? database.run("DELETE FROM remembered_roles WHERE client = ? AND caption = ?",
                                           {client, key})
                            : database.run("INSERT OR REPLACE INTO remembered_roles VALUES (?, ?, ?)",
                                           {client, key, id});
    };
    const auto apply = [=](Project&, Database& database, Progress) -> Result<void> {
        before->clear();
        TRY(database.run("SELECT role FROM remembered_roles WHERE client = ? AND caption = ?", {client, key},
                         [&](const SqlRow& row) {
                             *before = row.text(0);
                             return Result<void>();
                         }));
        return store(database, role);
    };
    return {{}, apply, [=](Project&, Database& database, Progress) { return store(database, *before); }};
}

/// Maps the lines of that name which have figures for one of the source's companies. Whether there were any.
bool mapLinesOf(Source& source, int company, Statement statement, const QString& caption,
                const LineItem* item)
{
    const auto isOwn = [&](const ClientLine::Amount& amount) {
        return source.rows[amount.row].company == company;
    };
    bool isFound = false;
    for (int index = 0; index < std::ssize(source.clientLines); ++index) {
        const ClientLine& line = source.clientLines[index];
        if (line.statement == statement && line.caption == caption &&
            std::ranges::any_of(line.amounts, isOwn)) {
            mapLine(source, index, item);
            isFound = true;
        }
    }
    return isFound;
}

Edit addLink(const Project& project, const CompanyLink& link)
{
    std::vector<CompanyLink> links = project.data->links();
    links.push_back(link);
    return {tr("Keep two companies apart"), setCompanyLinks(links), setCompanyLinks(project.data->links())};
}

} // namespace

Result<Edit> remapLine(const Project& project, const QString& company, Statement statement,
                       const QString& caption, const LineItem* item)
{
    const CompanyRegister& companies = project.data->companyRegister();
    std::vector<SourcePtr> sources = project.data->sources();
    std::vector<Edit> edits;
    for (int index = 0; index < std::ssize(sources); ++index) {
        const std::vector<int>& numbers = companies.numbersOf(index);
        const auto own = std::ranges::find(numbers, companies.find(company));
        if (own == numbers.end())
            continue;
        Source source = *sources[index];
        // A table's column is a line too, under its item's name.
        if (std::ranges::count(source.clientLines, caption, &ClientLine::caption) == 0)
            makeLinesOfColumns(source, true);
        if (!mapLinesOf(source, int(own - numbers.begin()), statement, caption, item))
            continue;
        ++source.edits;
        if (source.companies.size() == 1)
            edits.push_back(rememberRole(companyKey(source.companies.front()),
                                         importing::roleKey(caption, statement),
                                         importing::Role::of(item).id()));
        sources[index] = std::make_shared<const Source>(std::move(source));
    }
    if (sources == project.data->sources())
        return Error{company, tr("No file has the line \"%1\".").arg(caption), tr("Check its spelling.")};
    edits.push_back({{}, setSources(sources), setSources(project.data->sources())});
    return together(tr("Map \"%1\"").arg(caption), edits);
}

Result<Edit> renameCompany(const Project& project, const QString& company, const QString& name)
{
    TRY_ASSIGN(const QString from, findCompany(*project.data, company));
    const QString to = name.simplified();
    if (to.isEmpty() || to == from)
        return Error{from, tr("The new name is empty, or the same."), tr("Give another name.")};
    std::vector edits{addLink(project, {CompanyLink::Kind::SameAs, from, to})};
    if (companyKey(from) != companyKey(to)) {
        edits.push_back(editEngagement({}, to, [moved = engagementOf(project, from)](Engagement& kept) {
            if (kept == Engagement()) {
                kept = moved;
                return;
            }
            // The company that is joined keeps its own planning, and gains the findings and covers that it
            // lacks.
            for (const Finding& finding : moved.findings) {
                if (std::ranges::count(kept.findings, finding.id, &Finding::id) == 0)
                    kept.findings.push_back(finding);
            }
            kept.covers.insert(moved.covers.begin(), moved.covers.end());
        }));
        edits.push_back(editReportChoices(
            {}, [from, to](ReportChoices& choices) { moveReportChoices(choices, from, to); }));
    }
    return together(tr("Call %1 \"%2\"").arg(from, to), edits);
}

Edit keepApart(const Project& project, const QString& company, const QString& other)
{
    return addLink(project, {CompanyLink::Kind::Distinct, company, other});
}

} // namespace tickmark
