// score and report.
#include "app/cli/RunOptions.h"
#include "core/operations/CompanyReporting.h"
#include "core/operations/ExportGuard.h"
#include "core/operations/Reporting.h"
#include "core/support/Files.h"
#include "ui/pdf/PdfExport.h"

namespace tickmark::cli {
namespace {

QCommandLineOption modelOption()
{
    return {"model", tr("A saved model, or distress for the built-in one, or anomaly for none."), "FILE"};
}

QCommandLineOption yearOption()
{
    return {"year", tr("Which company-years to rank: latest (the default), all, or a year."), "YEAR",
            "latest"};
}

Scorer scorerOf(const QString& model)
{
    if (model == "anomaly")
        return {Scorer::Kind::Anomaly};
    return {.kind = model == "distress" ? Scorer::Kind::Distress : Scorer::Kind::File, .path = model};
}

Outcome readScope(const QCommandLineParser& parser, const Panel& panel, Scope& scope)
{
    const QString word = parser.value("year");
    const QMap<QString, Scope::Kind> kinds{{"latest", Scope::Kind::LatestYear},
                                           {"all", Scope::Kind::EveryYear}};
    scope = {kinds.value(word, Scope::Kind::OneYear), word.toInt()};
    if (scope.kind == Scope::Kind::OneYear && scope.year <= 0)
        return badUsage(tr("--year takes latest, all or a year."));
    if (scope.kind == Scope::Kind::OneYear && std::ranges::count(panel.years(), scope.year) == 0)
        return Error{.problem = tr("The project has no company-year in %1.").arg(scope.year)};
    return {};
}

Outcome printScores(const QCommandLineParser& parser)
{
    const QString path = parser.positionalArguments().first();
    int explained = 0;
    if (Outcome failure = readWholeNumber(parser, "reasons", 0, std::numeric_limits<int>::max(), explained))
        return failure;
    TRY_ASSIGN(const Project project, openProject(path));
    Scope scope;
    if (Outcome failure = readScope(parser, project.panel(), scope))
        return failure;
    const bool isRanked = parser.isSet("reasons") || parser.isSet("year");
    if (!isRanked)
        scope = {Scope::Kind::EveryYear};
    return withProgress([&](Progress progress) -> Outcome {
        const Scorer scorer = parser.isSet("model") ? scorerOf(parser.value("model")) : Scorer();
        TRY_ASSIGN(const Screening screening, screenProject(project, scorer, scope, progress.part(0.5)));
        printWarnings(screening.warnings);
        if (!isRanked) {
            print(scoresCsv(screening));
            return {};
        }
        TRY_ASSIGN(const Shortlist list, shortlist(screening, explained, progress.part(0.5)));
        print(shortlistCsv(screening, list));
        return {};
    });
}

Outcome writeReport(const QCommandLineParser& parser)
{
    const QString path = parser.positionalArguments().first();
    const QString output = parser.value("output");
    const QString paper = parser.value("paper").toLower();
    int run = 0;
    if (parser.isSet("company") + parser.isSet("run") + parser.isSet("model") != 1)
        return badUsage(tr("Give one of --company, --run and --model."));
    const bool isWorkbook = parser.isSet("company") && output.endsWith(".xlsx", Qt::CaseInsensitive);
    if (!isWorkbook && !output.endsWith(".pdf", Qt::CaseInsensitive))
        return badUsage(tr("--output takes a file name that ends in .pdf or, with --company, in .xlsx."));
    if (paper != "a4" && paper != "letter")
        return badUsage(tr("--paper takes a4 or letter."));
    if (Outcome failure = readWholeNumber(parser, "run", 1, std::numeric_limits<int>::max(), run))
        return failure;
    TRY_ASSIGN(const Project project, openProject(path));
    TRY(checkExport(output, *project.data));
    Scope scope;
    if (Outcome failure = readScope(parser, project.panel(), scope))
        return failure;

    using Kind = ReportSubject::Kind;
    const Kind otherwise = parser.isSet("company") ? Kind::Company : Kind::Screening;
    const ReportSubject subject{run > 0 ? Kind::Run : otherwise, run, parser.value("company"),
                                scorerOf(parser.value("model")), scope};
    if (isWorkbook) {
        TRY_ASSIGN(const QByteArray bytes, companyWorkbook(project, subject.company, subject.year()));
        TRY(writeFile(output, bytes));
    } else {
        TRY_ASSIGN(Document document, finishedReport(project, subject));
        TRY(exportPdf(std::move(document), output,
                      QPageSize(paper == "a4" ? QPageSize::A4 : QPageSize::Letter)));
    }
    printNote(tr("Wrote %1.").arg(output));
    return {};
}

} // namespace

Command scoreCommand()
{
    return {
        .name = "score",
        .summary = tr("Score every company-year with a model, or by how unusual it is, as CSV."),
        .arguments = {"PROJECT"},
        .options = {modelOption(),
                    {"reasons", tr("Rank the rows, with cautions, and give the first N their reasons."), "N"},
                    yearOption()},
        .run = printScores};
}

Command reportCommand()
{
    return {.name = "report",
            .summary = tr("Write a company's work paper, a run's report or a screening list."),
            .arguments = {"PROJECT"},
            .options = {{"company", tr("Write this company's work paper."), "NAME"},
                        {"run", tr("Report on this run."), "ID"},
                        modelOption(),
                        yearOption(),
                        {"output", tr("The file to write."), "FILE.pdf|FILE.xlsx"},
                        {"paper", tr("a4 (the default) or letter."), "SIZE", "a4"}},
            .paints = true,
            .run = writeReport};
}

} // namespace tickmark::cli
