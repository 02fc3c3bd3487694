#include "core/operations/Reporting.h"

#include "core/operations/Choices.h"
#include "core/operations/ReviewChanges.h"
#include "core/operations/RunChanges.h"
#include "core/report/RunCharts.h"
#include "core/report/ScreeningReport.h"
#include "core/report/WorkPaper.h"

#include <QUuid>

#include <algorithm>

namespace tickmark {
namespace {

/// A work paper's commentary is about one year, and must not pass into the next year's.
QString keyOf(const Project& project, const ReportSubject& subject)
{
    if (subject.kind == ReportSubject::Kind::Screening)
        return "report/screening";
    if (subject.kind == ReportSubject::Kind::Run)
        return "report/run/" + QString::number(subject.run);
    const Panel& panel = project.panel();
    const Result<int> company = findCompany(panel, subject.company);
    const int latest = company ? panel.row(panel.rowsOf(*company).back()).year : noYear;
    return QString("report/company/%1/").arg(subject.year().value_or(latest)) + companyKey(subject.company);
}

Result<Document> bareReport(const Project& project, const ReportSubject& subject, Progress progress)
{
    if (subject.kind == ReportSubject::Kind::Company) {
        TRY_ASSIGN(const ReviewPtr review, reviewCompany(project, subject.company, subject.year()));
        return workPaper(review);
    }
    if (subject.kind == ReportSubject::Kind::Run) {
        TRY_ASSIGN(const RunPtr run, findRun(project, subject.run));
        TRY_ASSIGN(const IndicatorInsight insight, indicatorInsight(project, *run, progress));
        return modelReport(project.name(), compareRuns(project.runs, run), insight);
    }
    constexpr int listedRows = 50;
    TRY_ASSIGN(const Screening screening,
               screenProject(project, subject.scorer, subject.scope, progress.part(0.5)));
    TRY_ASSIGN(const Shortlist list, shortlist(screening, listedRows, progress.part(0.5)));
    return screeningReport(project.name(), screening, list);
}

/// Reads what a chart prints. The labels of points show only under the mouse.
bool namesAnotherCompany(const Chart& chart, const Panel& panel, const QString& company)
{
    QStringList words =
        QStringList{chart.title, chart.x.title, chart.y.title} + chart.x.categories + chart.y.categories;
    for (const Series& series : chart.series)
        words << series.name;
    const QString printed = words.join('\n');
    return std::ranges::any_of(panel.companies(), [&](const QString& name) {
        return printed.contains(name) && !company.contains(name, Qt::CaseInsensitive);
    });
}

} // namespace

Result<Document> draftReport(const Project& project, const ReportSubject& subject, Progress progress)
{
    TRY_ASSIGN(Document document, bareReport(project, subject, progress));
    document.letterhead = letterheadOf(project);
    const bool isWorkPaper = subject.kind == ReportSubject::Kind::Company;
    for (const QJsonValue json : project.choices["pinned"].toArray()) {
        const QString owner = json["company"].toString();
        if (isWorkPaper && !owner.isEmpty() && companyKey(owner) != companyKey(subject.company))
            continue;
        const Chart chart = readChart(json.toObject());
        Heading heading = section(json["id"].toString(), tr("Pinned: %1").arg(chart.title));
        heading.isOptional = isWorkPaper && namesAnotherCompany(chart, project.panel(), subject.company);
        addSection(document, heading,
                   {Figure{chart, {}, chart.y.categories.isEmpty() ? Figure().aspect : aspectOfBars(chart)}});
    }
    return document;
}

Result<Document> finishedReport(const Project& project, const ReportSubject& subject, Progress progress)
{
    TRY_ASSIGN(Document document, draftReport(project, subject, progress));
    return arranged(std::move(document), arrangementOf(project, subject));
}

Arrangement arrangementOf(const Project& project, const ReportSubject& subject)
{
    return readArrangement(project.choices[keyOf(project, subject)].toArray());
}

Edit setArrangement(const Project& project, const ReportSubject& subject, Arrangement arrangement)
{
    for (const SectionChoice& stored : arrangementOf(project, subject)) {
        if (std::ranges::count(arrangement, stored.id, &SectionChoice::id) == 0)
            arrangement.push_back(stored);
    }
    return editChoice(project, tr("Arrange the report"), keyOf(project, subject),
                      arrangementJson(arrangement));
}

Letterhead letterheadOf(const Project& project)
{
    const QJsonValue json = project.choices["letterhead"];
    return {json["firm"].toString(), QByteArray::fromBase64(json["logo"].toString().toLatin1())};
}

Edit setLetterhead(const Project& project, const Letterhead& letterhead)
{
    return editChoice(
        project, tr("Change the letterhead"), "letterhead",
        QJsonObject{{"firm", letterhead.firm}, {"logo", QString::fromLatin1(letterhead.logo.toBase64())}});
}

QStringList pinnedSections(const Project& project)
{
    QStringList ids;
    for (const QJsonValue chart : project.choices["pinned"].toArray())
        ids << chart["id"].toString();
    return ids;
}

Edit pinChart(const Project& project, const Chart& chart, const QString& company)
{
    QJsonObject json = chartJson(chart);
    json["company"] = company;
    json["id"] = QUuid::createUuid().toString(QUuid::Id128);
    return editChoice(project, tr("Pin the chart"), "pinned", project.choices["pinned"].toArray() + json);
}

Edit unpinChart(const Project& project, const QString& sectionId)
{
    QJsonArray pinned = project.choices["pinned"].toArray();
    pinned.removeAt(pinnedSections(project).indexOf(sectionId));
    return editChoice(project, tr("Unpin the chart"), "pinned", pinned);
}

} // namespace tickmark
