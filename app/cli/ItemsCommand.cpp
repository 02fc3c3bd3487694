#include "app/cli/Command.h"
#include "core/operations/Project.h"
#include "core/statements/TieOut.h"
#include "core/support/Text.h"

namespace tickmark::cli {
namespace {

CsvWriter& startRow(CsvWriter& csv, const Panel& panel, int row)
{
    return csv << panel.companyOf(row) << yearField(panel.row(row).year);
}

void printFigures(const Dataset& data)
{
    const std::vector<const Column*> items = data.panel().columns(ColumnKind::Item);
    CsvWriter csv({"company", "fiscal_year", "item", "value", "source"});
    for (int row = 0; row < data.panel().rowCount(); ++row) {
        for (const Column* item : items) {
            if (isMissing(item->values[row]))
                continue;
            startRow(csv, data.panel(), row)
                << item->id << item->values[row] << data.describeOrigin(row, *item);
            endRow(csv);
        }
    }
    print(csv.take());
}

void printDifferences(const Dataset& data)
{
    CsvWriter csv({"company", "fiscal_year", "check", "stated", "computed", "tolerance"});
    for (const TieOut& each : tieOutAll(data).failures) {
        startRow(csv, data.panel(), each.row) << each.name << each.stated << each.computed << each.tolerance;
        endRow(csv);
    }
    print(csv.take());
}

void printChanges(const Dataset& data)
{
    CsvWriter csv({"company", "fiscal_year", "item", "value", "other", "reason", "source"});
    for (const Revision& each : data.revisions()) {
        startRow(csv, data.panel(), each.row)
            << each.id << data.panel().find(each.columnKind, each.id)->values[each.row] << each.other
            << revisionName(each.kind) << data.describeOther(each);
        endRow(csv);
    }
    print(csv.take());
}

Outcome printItems(const QCommandLineParser& parser)
{
    if (parser.isSet("tie-out") && parser.isSet("changes"))
        return badUsage(tr("Give --tie-out or --changes, not both."));
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    if (parser.isSet("tie-out"))
        printDifferences(*project.data);
    else if (parser.isSet("changes"))
        printChanges(*project.data);
    else
        printFigures(*project.data);
    return {};
}

} // namespace

Command itemsCommand()
{
    return {.name = "items",
            .summary = tr("Print the figures in use, each with its source, as CSV."),
            .arguments = {"PROJECT"},
            .options = {{"tie-out", tr("Print the tie-out checks that differ instead.")},
                        {"changes", tr("Print the figures on which sources differ instead.")}},
            .run = printItems};
}

} // namespace tickmark::cli
