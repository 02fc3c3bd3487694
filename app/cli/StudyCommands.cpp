// studies, study and grade.
#include "app/cli/RunOptions.h"
#include "core/operations/ExportGuard.h"
#include "core/operations/MethodChanges.h"
#include "core/operations/RunChanges.h"
#include "core/operations/StudyExport.h"
#include "core/report/StudyReport.h"
#include "core/support/Files.h"
#include "ui/pdf/PdfExport.h"

namespace tickmark::cli {
namespace {

QCommandLineOption outputOption()
{
    return {"output", tr("Also write the tables and figures as a PDF."), "FILE.pdf"};
}

/// Reads the options that both commands take, and opens the project.
Outcome begin(const QCommandLineParser& parser, RunRequest& request, Project& project)
{
    const QString path = parser.positionalArguments().first();
    if (parser.isSet("output") && !parser.value("output").endsWith(".pdf", Qt::CaseInsensitive))
        return badUsage(tr("--output takes a file name that ends in .pdf."));
    if (Outcome failure = readProtocolOptions(parser, request))
        return failure;
    TRY_ASSIGN(project, openProject(path));
    TRY(checkExport(parser.value("output"), *project.data));
    return {};
}

template <typename T>
Result<T> watch(const Project& project, const std::function<Result<T>(Progress)>& work)
{
    Result<T> result = Error::cancelled();
    (void)withProgress([&](Progress progress) {
        result = work(progress);
        return Outcome();
    });
    return result ? std::move(result) : result.error().within(project.path);
}

Outcome printStudies(const QCommandLineParser& /*parser*/)
{
    for (const Study& study : builtInStudies())
        print(study.id.toUtf8() + '\n');
    return {};
}

Outcome printStudy(const QCommandLineParser& parser)
{
    RunRequest shared;
    Project project;
    if (Outcome failure = begin(parser, shared, project))
        return failure;
    TRY_ASSIGN(const Study study, findStudy(parser.positionalArguments().last()));
    TRY_ASSIGN(const std::optional<AnalysisData> other, trainingData(parser));
    if (other)
        TRY(checkExport(parser.value("output"), *other->data));
    TRY_ASSIGN(const StudyResult result, watch<StudyResult>(project, [&](Progress progress) {
                   return runStudy(study, analysisDataOf(project), shared, progress, other);
               }));
    printWarnings(result.warnings());
    printJson(studyJson(result));
    if (parser.isSet("output"))
        TRY(exportPdf(studyReport(project.name(), result), parser.value("output")));
    return {};
}

Outcome printGrades(const QCommandLineParser& parser)
{
    RunRequest request;
    Project project;
    if (Outcome failure = begin(parser, request, project))
        return failure;
    TRY_ASSIGN(request.method, findMethod(project, parser.value("method")));
    TRY_ASSIGN(const Grading grading, watch<Grading>(project, [&](Progress progress) {
                   return gradeProject(analysisDataOf(project), request, progress);
               }));
    printWarnings(grading.run.warnings);
    print(gradesCsv(grading));
    if (parser.isSet("output"))
        TRY(exportPdf(gradingReport(project.name(), grading), parser.value("output")));
    return {};
}

} // namespace

Command studiesCommand()
{
    return {
        .name = "studies", .summary = tr("List the papers' studies, one id a line."), .run = printStudies};
}

Command studyCommand()
{
    const QList<QCommandLineOption> own{outputOption(), trainOnOption()};
    return {.name = "study",
            .summary = tr("Run a paper's comparison, by id or from a file, and print its figures as JSON."),
            .arguments = {"PROJECT", "STUDY"},
            .options = own + protocolOptions(),
            .paints = true,
            .run = printStudy};
}

Command gradeCommand()
{
    QList<QCommandLineOption> options = protocolOptions();
    options.removeIf([](const QCommandLineOption& option) {
        return option.names() == QStringList{"split"} || option.names() == QStringList{"target"};
    });
    options << outputOption()
            << QCommandLineOption("method", tr("A method whose learner is k-means."), "ID|FILE", "ga-kmeans");
    return {.name = "grade",
            .summary = tr("Grade every company-year from sound to at risk, without labels, as CSV."),
            .arguments = {"PROJECT"},
            .options = options,
            .paints = true,
            .run = printGrades};
}

} // namespace tickmark::cli
