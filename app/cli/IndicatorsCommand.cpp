#include "app/cli/Command.h"
#include "core/operations/IndicatorExport.h"
#include "core/support/Text.h"

namespace tickmark::cli {
namespace {

Outcome printIndicators(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    const bool isInterim = parser.isSet("interim");
    CsvWriter csv = isInterim ? CsvWriter({"company", "period_end", "months", "indicator", "value", "gap"})
                              : CsvWriter({"company", "fiscal_year", "indicator", "value", "gap"});
    if (const DatasetPtr data = isInterim ? project.data->partYears() : project.data)
        TRY(exportIndicators(project, data->panel(),
                             parser.values("set").join(',').split(',', Qt::SkipEmptyParts), csv, endRow));
    print(csv.take());
    return {};
}

} // namespace

Command indicatorsCommand()
{
    return {.name = "indicators",
            .summary = tr("Print ratios and scores as CSV, with the reason for each gap."),
            .arguments = {"PROJECT"},
            .options = {{"set", tr("Sets or indicators, separated by commas, such as scores or li-2020."),
                         "NAME"},
                        {"interim", tr("Print those of months, quarters and years to date instead.")}},
            .run = printIndicators};
}

} // namespace tickmark::cli
