#include "app/cli/Command.h"
#include "core/operations/Project.h"
#include "core/support/Text.h"

namespace tickmark::cli {
namespace {

Outcome printItems(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    const Panel& panel = project.panel();
    const std::vector<const Column*> items = panel.columns(ColumnKind::Item);
    CsvWriter csv({"company", "fiscal_year", "item", "value", "source"});
    for (int row = 0; row < panel.rowCount(); ++row) {
        const double year = panel.row(row).year == noYear ? missing : panel.row(row).year;
        for (const Column* item : items) {
            if (isMissing(item->values[row]))
                continue;
            csv << panel.companyOf(row) << year << item->id << item->values[row]
                << project.data->describeOrigin(row, *item);
            endRow(csv);
        }
    }
    print(csv.take());
    return {};
}

} // namespace

Command itemsCommand()
{
    return {.name = "items",
            .summary = tr("Print the figures in use, each with its source, as CSV."),
            .arguments = {"PROJECT"},
            .run = printItems};
}

} // namespace tickmark::cli
