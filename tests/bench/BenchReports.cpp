// Times each report from an open project to a file, and a report of at least 30 pages made of their sections.
//
//     BenchReports PROJECT      The project needs a run.

#include "core/evaluation/Run.h"
#include "core/operations/Reporting.h"
#include "tests/support/Checks.h"
#include "ui/pdf/Typesetter.h"

#include <QApplication>

#include <cstdio>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

constexpr int leastPages = 30;
constexpr qint64 limit = 2000;

int pagesOf(Document document)
{
    DrawnDocument drawn{std::move(document)};
    while (drawn.drawNextFigure()) {
    }
    return int(typeset(drawn).size());
}

/// Composes the subjects as one document and writes it. Gives the milliseconds taken.
qint64 measure(const char* name, const Project& project, const std::vector<ReportSubject>& subjects)
{
    const QTemporaryDir folder;
    QElapsedTimer clock;
    clock.start();
    Document document;
    for (const ReportSubject& subject : subjects)
        std::ranges::move(must(finishedReport(project, subject)).blocks, std::back_inserter(document.blocks));
    const qint64 composed = clock.elapsed();
    must(exportPdf(document, folder.filePath("report.pdf")));
    const qint64 whole = clock.elapsed();
    std::printf("%-16s %5d %9lld %9lld %9lld\n", name, pagesOf(document), composed, whole - composed, whole);
    return whole;
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    const Project project = must(openProject(QApplication::arguments().value(1)));
    if (project.runs.empty())
        qFatal("The project has no run.");
    using Kind = ReportSubject::Kind;
    const int run = project.runs.back()->id;
    const ReportSubject model{Kind::Run, run};
    const auto paper = [&](int company) {
        return ReportSubject{.kind = Kind::Company, .company = project.panel().companies().at(company)};
    };
    std::printf("%-16s %5s %9s %9s %9s\n", "milliseconds", "pages", "compose", "write", "in all");
    measure("Work paper", project, {paper(0)});
    measure("Model report", project, {model});
    measure("Screening list", project, {{.kind = Kind::Screening, .scorer = {Scorer::Kind::Run, run}}});

    std::vector<ReportSubject> subjects;
    for (int pages = 0; pages < leastPages + std::ssize(subjects);) { // each may lose a page by running on
        subjects.push_back(subjects.empty() ? model : paper(int(subjects.size())));
        pages += pagesOf(must(finishedReport(project, subjects.back())));
    }
    return measure("Long report", project, subjects) > limit;
}
