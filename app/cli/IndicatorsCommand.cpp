#include "app/cli/Command.h"
#include "core/operations/IndicatorExport.h"
#include "core/support/Text.h"

namespace tickmark::cli {
namespace {

Outcome printIndicators(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    CsvWriter csv({"company", "fiscal_year", "indicator", "value", "gap"});
    TRY(exportIndicators(project, parser.values("set").join(',').split(',', Qt::SkipEmptyParts), csv,
                         endRow));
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
                         "NAME"}},
            .run = printIndicators};
}

} // namespace tickmark::cli
