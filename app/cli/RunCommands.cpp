// methods, run, runs and matrix.
#include "app/cli/RunOptions.h"
#include "core/operations/ExportGuard.h"
#include "core/operations/MethodChanges.h"
#include "core/operations/RunChanges.h"
#include "core/operations/RunExport.h"
#include "core/support/Files.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>

namespace tickmark::cli {
namespace {

Outcome printMethods(const QCommandLineParser& parser)
{
    if (parser.isSet("show")) {
        TRY_ASSIGN(const Method method, findMethod(parser.value("show")));
        printJson(method.toJson());
        return {};
    }
    for (const Method& method : builtInMethods()) {
        if (const QString reason = method.recipe.unavailability(); reason.isEmpty())
            print(method.id.toUtf8() + '\n');
        else
            printNote(method.id + ": " + reason);
    }
    return {};
}

Outcome printScoresOnly(const Experiment& experiment, const QCommandLineParser& parser, Progress progress)
{
    TRY_ASSIGN(const Predictions predictions, rawPredictions(experiment, progress));
    if (parser.isSet("predictions"))
        TRY(writeFile(parser.value("predictions"), predictionsCsv(predictions)));
    printWarnings(experiment.warnings);
    printJson(skillJson(predictions));
    return {};
}

Outcome storeAndPrint(const Project& before, Experiment experiment, const QCommandLineParser& parser,
                      Progress progress)
{
    TRY_ASSIGN(const Project project, runAndStore(before, std::move(experiment), progress));
    const Run& run = *project.runs.back();
    if (parser.isSet("predictions"))
        TRY(writeFile(parser.value("predictions"), predictionsCsv(*run.predictions)));
    if (parser.isSet("save-model")) {
        TRY_ASSIGN(const Model model, loadModel(project, run.id));
        TRY(writeFile(parser.value("save-model"), model.toBytes()));
    }
    printWarnings(run.warnings);
    printJson(runJson(run));
    return {};
}

Result<void> checkExports(const QCommandLineParser& parser, const Dataset& data)
{
    QStringList taken;
    for (const QString option : {"method", "predictions", "save-model"}) {
        if (!parser.isSet(option) || (option == u"method" && !QFileInfo::exists(parser.value(option))))
            continue;
        const QString path = QDir::cleanPath(QFileInfo(parser.value(option)).absoluteFilePath());
        if (taken.contains(path))
            return Error{parser.value(option),
                         tr("Two options name this file, so one would replace the other."),
                         tr("Give another name.")};
        taken << path;
    }
    TRY(checkExport(parser.value("predictions"), data));
    return checkExport(parser.value("save-model"), data);
}

Outcome runMethod(const QCommandLineParser& parser)
{
    const QString path = parser.positionalArguments().first();
    if (parser.isSet("scores-only") && parser.isSet("save-model"))
        return badUsage(tr("--scores-only fits no final model, so it cannot go with --save-model."));
    int earlier = 0;
    RunRequest request;
    if (Outcome failure = readWholeNumber(parser, "again", 1, std::numeric_limits<int>::max(), earlier))
        return failure;
    if (Outcome failure = readProtocolOptions(parser, request))
        return failure;

    TRY_ASSIGN(const Project project, openProject(path));
    if (earlier > 0) {
        TRY_ASSIGN(const RunPtr run, findRun(project, earlier));
        request = run->request;
        (void)readProtocolOptions(parser, request); // the options that were given override the run's
    }
    if (earlier == 0 || parser.isSet("method")) {
        TRY_ASSIGN(request.method, findMethod(project, parser.value("method")));
    }
    request.protocol.shufflesLabels |= parser.isSet("shuffle-labels");
    TRY_ASSIGN(const std::optional<AnalysisData> other, trainingData(parser));
    TRY(checkExports(parser, *project.data));
    if (other)
        TRY(checkExports(parser, *other->data));

    return withProgress([&](Progress progress) -> Outcome {
        Result<Experiment> experiment =
            prepareExperiment(analysisDataOf(project), request, progress.part(0.05), other);
        if (!experiment)
            return experiment.error().within(path);
        if (parser.isSet("scores-only"))
            return printScoresOnly(*experiment, parser, progress.part(0.95));
        return storeAndPrint(project, std::move(*experiment), parser, progress.part(0.95));
    });
}

Outcome printRuns(const QCommandLineParser& parser)
{
    TRY_ASSIGN(const Project project, openProject(parser.positionalArguments().first()));
    CsvWriter csv({"run", "name", "method", "target", "split", "seed", "auc", "average_precision", "made"});
    for (const RunPtr& run : project.runs) {
        const Protocol& protocol = run->request.protocol;
        const QJsonObject skill = skillJson(*run->predictions);
        csv << run->id << run->name << run->request.method.id << protocol.target << protocol.split.code()
            << protocol.seed << skill["auc"].toDouble(missing) << skill["average_precision"].toDouble(missing)
            << run->madeAt.toString(Qt::ISODate);
        endRow(csv);
    }
    print(csv.take());
    return {};
}

Outcome printMatrix(const QCommandLineParser& parser)
{
    const QString path = parser.positionalArguments().first();
    RunRequest request;
    if (Outcome failure = readProtocolOptions(parser, request))
        return failure;
    TRY_ASSIGN(request.method, findMethod("logistic")); // any method on the data's own indicators
    TRY_ASSIGN(const Project project, openProject(path));
    const Result<Experiment> experiment = prepareExperiment(analysisDataOf(project), request);
    if (!experiment)
        return experiment.error().within(path);
    CsvWriter csv(QStringList{"label", "fold"} + experiment->request.indicators);
    TRY(exportMatrix(*experiment, csv, endRow));
    print(csv.take());
    return {};
}

} // namespace

Command methodsCommand()
{
    return {.name = "methods",
            .summary = tr("List the methods, one id a line."),
            .options = {{"show", tr("Print this method as a file that can be edited and run."), "ID"}},
            .run = printMethods};
}

Command runCommand()
{
    const QList<QCommandLineOption> own{
        {"method", tr("A method's id, or a method file. The default is auto."), "ID|FILE", "auto"},
        {"predictions", tr("Write the out-of-fold scores as CSV."), "FILE"},
        {"save-model", tr("Write the model that is fitted on every labelled row."), "FILE"},
        {"scores-only", tr("Stop at the uncalibrated scores and their two means, and store nothing.")},
        trainOnOption(),
        {"shuffle-labels", tr("Deal the labels at random first. An honest method then scores 0.5.")},
        {"again", tr("Take the method and every setting from this stored run."), "RUN"}};
    return {.name = "run",
            .summary = tr("Test a method, store the run, and print its figures as JSON."),
            .arguments = {"PROJECT"},
            .options = own + protocolOptions(),
            .run = runMethod};
}

Command runsCommand()
{
    return {.name = "runs",
            .summary = tr("List the stored runs as CSV."),
            .arguments = {"PROJECT"},
            .run = printRuns};
}

Command matrixCommand()
{
    return {.name = "matrix",
            .summary = tr("Print the labels, folds and indicators that a run would use, as CSV."),
            .arguments = {"PROJECT"},
            .options = protocolOptions(),
            .run = printMatrix};
}

} // namespace tickmark::cli
