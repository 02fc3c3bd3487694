// sample and exercise.
#include "app/cli/Command.h"
#include "core/operations/ClassFiles.h"
#include "core/operations/Samples.h"
#include "core/support/Text.h"
#include "ui/pdf/PdfExport.h"

#include <QFileInfo>

namespace tickmark::cli {
namespace {

QList<QCommandLineOption> marketOptions()
{
    QStringList ids;
    for (const SchemeKind kind : MarketSettings().schemes)
        ids << schemes()[int(kind)].id;
    return {{"companies", tr("How many companies to simulate."), "N"},
            {"years", tr("How many years to simulate."), "N"},
            {"rate", tr("The yearly chance that a company starts a fraud. The default is 0.016."), "SHARE"},
            {"schemes", tr("Some of %1.").arg(ids.join(", ")), "ID,..."},
            {"seed", tr("Another seed gives another market."), "N"}};
}

Outcome readMarket(const QCommandLineParser& parser, MarketSettings& market)
{
    constexpr int most = std::numeric_limits<int>::max();
    for (const Outcome& failure :
         {readWholeNumber(parser, "companies", 0, most, market.companies),
          readWholeNumber(parser, "years", 0, most, market.years),
          readWholeNumber(parser, "seed", 0, MarketSettings::seedLimit, market.seed)}) {
        if (failure)
            return failure;
    }
    bool isNumber = true;
    if (parser.isSet("rate"))
        market.schemeRate = parser.value("rate").toDouble(&isNumber);
    if (!isNumber || !(market.schemeRate >= 0 && market.schemeRate <= 1))
        return badUsage(tr("--rate takes a share from 0 to 1."));
    if (parser.isSet("schemes")) {
        QStringList ids = parser.value("schemes").split(',');
        std::erase_if(market.schemes,
                      [&](SchemeKind kind) { return ids.removeAll(schemes()[int(kind)].id) == 0; });
        if (!ids.isEmpty())
            return badUsage(tr("There is no scheme \"%1\".").arg(ids.first()));
    }
    return {};
}

Outcome addSampleTo(const QCommandLineParser& parser)
{
    const QString id = parser.value("name");
    for (const QCommandLineOption& option : marketOptions()) {
        if (id != "market" && parser.isSet(option))
            return badUsage(tr("--%1 applies only to the simulated market.").arg(option.names().first()));
    }
    MarketSettings market;
    if (Outcome failure = readMarket(parser, market))
        return failure;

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

Outcome writeExercise(const QCommandLineParser& parser)
{

    MarketSettings market{.companies = 200, .seed = secretSeed()};
    if (Outcome failure = readMarket(parser, market))
        return failure;
    const ClassFiles files(parser.positionalArguments().first());
    TRY_ASSIGN(const ClassKit kit, writeClassProjects(files, market));
    TRY(exportPdf(kit.handout, files.handout));
    TRY(exportPdf(kit.key, files.key));
    printNote(tr("Wrote the exercise with seed %1. Hand out %2.")
                  .arg(QString::number(market.seed), QFileInfo(files.handout).path()));
    return {};
}

} // namespace

Command sampleCommand()
{
    return {.name = "sample",
            .summary = tr("Make a project from the simulated market or a real case."),
            .arguments = {"PROJECT"},
            .options = marketOptions() << QCommandLineOption(
                           "name", tr("market (the default), enron or sunbeam."), "ID", "market"),
            .run = addSampleTo};
}

Command exerciseCommand()
{
    return {.name = "exercise",
            .summary = tr("Write a simulated market for a class, with a handout and a key."),
            .arguments = {"FOLDER"},
            .options = marketOptions(),
            .paints = true,
            .run = writeExercise};
}

} // namespace tickmark::cli
