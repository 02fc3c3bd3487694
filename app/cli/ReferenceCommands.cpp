#include "app/cli/Command.h"
#include "core/indicators/Reference.h"
#include "core/operations/Project.h"
#include "core/review/IndustryPercentiles.h"
#include "core/support/Text.h"

// The commands that rebuild files which ship with the program.

namespace tickmark::cli {
namespace {

Outcome printPercentiles(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    TRY_ASSIGN(const QByteArray csv,
               computeIndustryPercentiles(ReviewContext(project.data, *project.catalogue)));
    print(csv);
    return {};
}

Outcome printReference(const QCommandLineParser&)
{
    print(indicatorReference(*Catalogue::builtIn()).toUtf8());
    return {};
}

} // namespace

Command percentilesCommand()
{
    return {.name = "percentiles",
            .summary = tr("Print each ratio's quartiles by SIC industry, as CSV."),
            .arguments = {"PROJECT"},
            .run = printPercentiles};
}

Command referenceCommand()
{
    return {.name = "reference",
            .summary = tr("Print every function, indicator and score, as Markdown."),
            .run = printReference};
}

} // namespace tickmark::cli
