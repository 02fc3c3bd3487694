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
        return "screening";
    if (subject.kind == ReportSubject::Kind::Run)
        return "run/" + QString::number(subject.run);
    const Result<QString> company = findCompany(*project.data, subject.company);
    const std::vector<int> years = reviewableYears(*project.data, company ? *company : QString());
    const int latest = years.empty() ? noYear : years.back();
    return QString("company/%1/").arg(subject.year().value_or(latest)) + companyKey(subject.company);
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
    for (const auto& [id, owner, chart] : choicesOf(project).reports.pinned) {
        if (isWorkPaper && !owner.isEmpty() && companyKey(owner) != companyKey(subject.company))
            continue;
        Heading heading = section(id, tr("Pinned: %1").arg(chart.title));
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
    return choicesOf(project).reports.arrangements.value(keyOf(project, subject));
}

Edit setArrangement(const Project& project, const ReportSubject& subject, Arrangement arrangement)
{
    for (const SectionChoice& stored : arrangementOf(project, subject)) {
        if (std::ranges::count(arrangement, stored.id, &SectionChoice::id) == 0)
            arrangement.push_back(stored);
    }
    return editReportChoices(tr("Arrange the report"),
                             [key = keyOf(project, subject), arrangement](ReportChoices& choices) {
                                 choices.arrangements[key] = arrangement;
                             });
}

Letterhead letterheadOf(const Project& project)
{
    return choicesOf(project).reports.letterhead;
}

Edit setLetterhead(const Letterhead& letterhead)
{
    return editReportChoices(tr("Change the letterhead"),
                             [letterhead](ReportChoices& choices) { choices.letterhead = letterhead; });
}

QStringList pinnedSections(const Project& project)
{
    QStringList ids;
    for (const PinnedChart& pinned : choicesOf(project).reports.pinned)
        ids << pinned.sectionId;
    return ids;
}

Edit pinChart(const Chart& chart, const QString& company)
{
    const PinnedChart pinned{QUuid::createUuid().toString(QUuid::Id128), company, chart};
    return editReportChoices(tr("Pin the chart"),
                             [pinned](ReportChoices& choices) { choices.pinned.push_back(pinned); });
}

Edit unpinChart(const QString& sectionId)
{
    return editReportChoices(tr("Unpin the chart"), [sectionId](ReportChoices& choices) {
        std::erase_if(choices.pinned,
                      [&](const PinnedChart& pinned) { return pinned.sectionId == sectionId; });
    });
}

void moveReportChoices(ReportChoices& choices, const QString& from, const QString& to)
{
    for (PinnedChart& pinned : choices.pinned) {
        if (companyKey(pinned.company) == companyKey(from))
            pinned.company = to;
    }
    for (const QString& key : choices.arrangements.keys()) {
        if (!key.startsWith("company/") || key.section('/', 2) != companyKey(from))
            continue;
        const Arrangement moved = choices.arrangements.take(key);
        Arrangement& target = choices.arrangements[key.section('/', 0, 1) + '/' + companyKey(to)];
        for (const SectionChoice& choice : moved) {
            const auto same = std::ranges::find(target, choice.id, &SectionChoice::id);
            if (same == target.end())
                target.push_back(choice);
            else
                same->commentary = (same->commentary + '\n' + choice.commentary).trimmed();
        }
    }
}

} // namespace tickmark
