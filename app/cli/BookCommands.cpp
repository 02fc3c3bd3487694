#include "app/cli/Command.h"
#include "core/operations/BookChanges.h"
#include "core/operations/ReviewChanges.h"
#include "core/statements/Books.h"

namespace tickmark::cli {
namespace {

Outcome printLines(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    const Panel& panel = project.panel();
    CsvWriter csv({"company", "fiscal_year", "statement", "caption", "item", "value", "source"});
    for (int row = 0; row < panel.rowCount(); ++row) {
        for (const BookLine& line : booksOf(*project.data, std::span(&row, 1))) {
            const BookLine::Entry& entry = line.entries.front();
            csv << panel.companyOf(row) << yearField(panel.row(row).year)
                << statementIds()[int(line.statement)] << line.caption
                << (entry.isCounted ? line.item->id : QString()) << entry.value << entry.origin;
            endRow(csv);
        }
    }
    print(csv.take());
    return {};
}

Outcome manageCompanies(const QCommandLineParser& parser)
{
    if (parser.isSet("rename") != parser.isSet("to"))
        return badUsage(tr("Give --rename and --to together."));
    TRY_ASSIGN(Project project, openProject(parser.positionalArguments().first()));
    if (parser.isSet("rename")) {
        TRY_ASSIGN(const Edit edit, renameCompany(project, parser.value("rename"), parser.value("to")));
        TRY_ASSIGN(project, changeProject(project, edit.apply));
    }
    const CompanyRegister& companies = project.data->companyRegister();
    QHash<QString, QString> alike;
    for (const auto& [name, other] : companies.lookalikes())
        alike.insert({{name, other}, {other, name}});
    CsvWriter csv({"company", "codes", "looks_like"});
    for (const QString& name : project.data->companiesWithActuals()) {
        csv << name << companies.codesOf(companies.find(name)).join(' ') << alike.value(name);
        endRow(csv);
    }
    print(csv.take());
    return {};
}

} // namespace

Command linesCommand()
{
    return {.name = "lines",
            .summary = tr("Print the client's own lines, each with the line item that it goes into, as CSV."),
            .arguments = {"PROJECT"},
            .run = printLines};
}

Command companiesCommand()
{
    return {.name = "companies",
            .summary = tr("List the companies as CSV, or rename or merge one."),
            .arguments = {"PROJECT"},
            .options = {{"rename", tr("The company to rename."), "NAME"},
                        {"to", tr("Its new name. It joins any company of that name."), "NAME"}},
            .run = manageCompanies};
}

} // namespace tickmark::cli
