#include "app/cli/RunOptions.h"

#include "core/operations/RunChanges.h"
#include "core/support/Parallel.h"

#include <QJsonDocument>

#include <cstdio>
#include <future>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tickmark::cli {

QList<QCommandLineOption> protocolOptions()
{
    return {{"split",
             tr("companies[:FOLDS[:ROUNDS]] (the default), after:YEAR, rolling[:YEARS[:GAP]] or column."),
             "SPLIT"},
            {"seed", tr("The same seed gives the same folds and scores. The default is 1."), "N"},
            {"indicators", tr("Sets or indicators, separated by commas."), "SET|ID,..."},
            {"target", tr("The label to learn, where the project has several."), "LABEL"},
            {"threads", tr("How many threads to use. The default is one for each core."), "N"}};
}

Outcome readProtocolOptions(const QCommandLineParser& parser, RunRequest& request)
{
    int threads = threadCount();
    if (Outcome failure =
            readWholeNumber(parser, "seed", 0, std::numeric_limits<quint32>::max(), request.protocol.seed))
        return failure;
    if (Outcome failure = readWholeNumber(parser, "threads", 1, 1024, threads))
        return failure;
    setThreadCount(threads);
    // isSet() warns of an option that the command does not take.
    const QStringList given = parser.optionNames();
    if (given.contains("train-on") && given.contains("split"))
        return badUsage(tr("--train-on tests every row of the project, so it cannot go with --split."));
    if (given.contains("train-on"))
        request.protocol.split = {.kind = Split::Kind::HoldOut};
    if (given.contains("split")) {
        const Result<Split> split = Split::parse(parser.value("split"));
        if (!split)
            return badUsage(split.error().message());
        request.protocol.split = *split;
    }
    if (parser.isSet("indicators")) {
        request.indicators = parser.values("indicators").join(',').split(',', Qt::SkipEmptyParts);
        if (request.indicators.isEmpty())
            return badUsage(tr("--indicators takes sets or indicators, separated by commas."));
    }
    if (given.contains("target"))
        request.protocol.target = parser.value("target");
    return {};
}

QCommandLineOption trainOnOption()
{
    return {"train-on", tr("Train on this other project, and test every row of PROJECT."), "OTHER"};
}

Result<std::optional<AnalysisData>> trainingData(const QCommandLineParser& parser)
{
    if (!parser.isSet("train-on"))
        return std::nullopt;
    TRY_ASSIGN(const Project training, openProject(parser.value("train-on")));
    return analysisDataOf(training);
}

Outcome withProgress(const std::function<Outcome(Progress)>& work)
{
    if (!isatty(fileno(stderr)))
        return work({});
    ProgressState state;
    std::future<Outcome> outcome = std::async(std::launch::async, work, Progress(state));
    while (outcome.wait_for(std::chrono::milliseconds(500)) == std::future_status::timeout)
        std::fprintf(stderr, "%3d%%\r", int(100 * std::min(1.0, state.fraction.load())));
    std::fputs("    \r", stderr);
    return outcome.get();
}

void printJson(const QJsonObject& json)
{
    print(QJsonDocument(json).toJson());
}

void printWarnings(const QStringList& warnings)
{
    for (const QString& warning : warnings)
        printNote(tr("Warning: %1").arg(warning));
}

} // namespace tickmark::cli
