#include "app/cli/Command.h"
#include "core/operations/Samples.h"
#include "core/support/Text.h"

#include <QFileInfo>

namespace tickmark::cli {
namespace {

Outcome addSampleTo(const QCommandLineParser& parser)
{
    const QString id = parser.value("name");
    MarketSettings market;
    int seed = int(market.seed);
    for (const auto& [option, number] :
         {std::pair{"companies", &market.companies}, {"years", &market.years}, {"seed", &seed}}) {
        if (!parser.isSet(option))
            continue;
        bool isNumber = false;
        *number = parser.value(option).toInt(&isNumber);
        if (!isNumber)
            return badUsage(tr("--%1 takes a whole number.").arg(option));
        if (id != "market")
            return badUsage(tr("--%1 applies only to the simulated market.").arg(option));
    }
    market.seed = seed;

    const QString path = parser.positionalArguments().first();
    if (QFileInfo::exists(path))
        return Error{path, tr("The file exists, and a sample is never mixed into other data."),
                     tr("Give a new name.")};
    TRY_ASSIGN(const Project project, createProject(path, addSample(id, market)));
    printNote(tr("%1: companies %2, company-years %3.")
                  .arg(project.data->sources().front()->name,
                       formatNumber(double(project.panel().companies().size())),
                       formatNumber(project.panel().rowCount())));
    return {};
}

} // namespace

Command sampleCommand()
{
    return {.name = "sample",
            .summary = tr("Make a project from the simulated market or a real case."),
            .arguments = {"PROJECT"},
            .options = {{"name", tr("market (the default), enron or sunbeam."), "ID", "market"},
                        {"companies", tr("How many companies to simulate."), "N"},
                        {"years", tr("How many years to simulate."), "N"},
                        {"seed", tr("Another seed gives another market."), "N"}},
            .run = addSampleTo};
}

} // namespace tickmark::cli
