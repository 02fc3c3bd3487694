#include "core/operations/Reporting.h"

#include "core/operations/Choices.h"
#include "core/operations/CompanyReporting.h"
#include "core/operations/ReviewChanges.h"
#include "core/operations/RunChanges.h"
#include "core/report/RunCharts.h"
#include "core/report/ScreeningReport.h"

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
    if (subject.kind == ReportSubject::Kind::Company)
        return companyReport(project, subject.company, subject.year());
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

} // namespace

Result<Document> draftReport(const Project& project, const ReportSubject& subject, Progress progress)
{
    TRY_ASSIGN(Document document, bareReport(project, subject, progress));
    document.letterhead = letterheadOf(project);
    const QJsonArray pinned = project.choices["pinned"].toArray();
    for (int index = 0; const QString& title : pinnedTitles(project)) {
        const QJsonObject json = pinned[index++].toObject();
        const QString owner = json["company"].toString();
        if (subject.kind == ReportSubject::Kind::Company && !owner.isEmpty() &&
            companyKey(owner) != companyKey(subject.company))
            continue;
        const Chart chart = readChart(json);
        addSection(document, title,
                   {Figure{chart, {}, chart.y.categories.isEmpty() ? 0.55 : aspectOfBars(chart)}});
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
        if (std::ranges::count(arrangement, stored.title, &SectionChoice::title) == 0)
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

QStringList pinnedTitles(const Project& project)
{
    QStringList titles;
    for (const QJsonValue chart : project.choices["pinned"].toArray()) {
        const QString plain = tr("Pinned: %1").arg(chart["title"].toString());
        QString title = plain;
        for (int number = 2; titles.contains(title); ++number)
            title = tr("%1 (%2)").arg(plain, QString::number(number));
        titles << title;
    }
    return titles;
}

Edit pinChart(const Project& project, const Chart& chart, const QString& company)
{
    QJsonObject json = chartJson(chart);
    json["company"] = company;
    return editChoice(project, tr("Pin the chart"), "pinned", project.choices["pinned"].toArray() + json);
}

Edit unpinChart(const Project& project, int index)
{
    QJsonArray pinned = project.choices["pinned"].toArray();
    pinned.removeAt(index);
    return editChoice(project, tr("Unpin the chart"), "pinned", pinned);
}

} // namespace tickmark
