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

/// Balances are printed once for each date, and not at a year's end that no part of a year ends on.
void printParts(const Dataset& data, CsvWriter& csv)
{
    const Panel& panel = data.panel();
    const std::vector<const Column*> items = panel.columns(ColumnKind::Item);
    for (int row = 0; row < panel.rowCount(); ++row) {
        const CompanyPeriod& period = panel.row(row);
        const auto isPart = [&](const Contribution& from) {
            return data.sources()[from.source]->rows[from.row].isPartYear;
        };
        if (std::ranges::none_of(data.lineage().of(row), isPart))
            continue;
        const bool isFirstOfDate = panel.findPart(period.company, monthNumberOf(period.end), 0) == row;
        for (const Column* item : items) {
            const bool isFlow = findLineItem(item->id)->isFlow;
            if (isMissing(item->values[row]) || (isFlow ? period.months == 0 : !isFirstOfDate))
                continue;
            csv << panel.companyOf(row) << period.end.toString(Qt::ISODate)
                << double(isFlow ? period.months : 0) << item->id << item->values[row]
                << data.describeOrigin(row, *item);
            endRow(csv);
        }
    }
}

void printInterimFigures(const Dataset& data)
{
    CsvWriter csv({"company", "period_end", "months", "item", "value", "source"});
    if (data.partYears())
        printParts(*data.partYears(), csv);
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
    if (parser.isSet("tie-out") + parser.isSet("changes") + parser.isSet("interim") > 1)
        return badUsage(tr("Give only one of --tie-out, --changes and --interim."));
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    if (parser.isSet("tie-out"))
        printDifferences(*project.data);
    else if (parser.isSet("changes"))
        printChanges(*project.data);
    else if (parser.isSet("interim"))
        printInterimFigures(*project.data);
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
                        {"changes", tr("Print the figures on which sources differ instead.")},
                        {"interim", tr("Print the figures of months, quarters and years to date instead.")}},
            .run = printItems};
}

} // namespace tickmark::cli
