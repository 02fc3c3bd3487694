#include "core/evaluation/Study.h"

#include "core/statements/Documents.h"

namespace tickmark {
namespace {

QString reasonOf(const Error& error)
{
    return Error{{}, error.problem, error.remedy}.message();
}

Result<void> checkText(const Study::Arm& arm, const AnalysisData& analysis, const QString& project)
{
    const bool hasFilings = analysis.panel().documents().has(Channel::Filings);
    const bool hasPosts = analysis.panel().documents().has(Channel::Posts);
    for (const auto& [need, isMet, problem] :
         {std::tuple(Study::Need::Text, hasFilings || hasPosts, tr("%1 has no filings and no posts.")),
          std::tuple(Study::Need::Filings, hasFilings, tr("%1 has no filings.")),
          std::tuple(Study::Need::Posts, hasPosts, tr("%1 has no posts."))}) {
        if (!isMet && std::ranges::count(arm.needs, need) > 0)
            return Error{.problem = problem.arg(project),
                         .remedy = tr("Import documents of its companies and years.")};
    }
    return {};
}

Result<RunPtr> runArm(const Study& study, int index, const AnalysisData& analysis, RunRequest request,
                      Progress progress, const std::optional<AnalysisData>& other)
{
    const Study::Arm& arm = study.arms[index];
    TRY(checkText(arm, analysis, tr("The project")));
    if (other)
        TRY(checkText(arm, *other, tr("The training project")));
    if (std::ranges::count(arm.needs, Study::Need::Indicators) > 0 && !defaultInputs(analysis))
        return Error{.problem = tr("The project has no figures."),
                     .remedy = tr("Import statement figures, or columns of ready-made indicators.")};
    request.method = arm.method;
    if (!arm.indicators.isEmpty())
        request.indicators = arm.indicators;
    TRY_ASSIGN(const Experiment experiment,
               prepareExperiment(analysis, std::move(request), progress.part(0.02), other));
    TRY_ASSIGN(TestedRun tested, testMethod(experiment, progress.part(0.98)));
    tested.run.id = index + 1;
    return std::make_shared<const Run>(std::move(tested.run));
}

double effortOf(const Study& study)
{
    double effort = 0;
    for (const Study::Arm& arm : study.arms)
        effort += arm.method.recipe.effort();
    return effort;
}

Result<StudyResult> runArms(const Study& study, const AnalysisData& analysis, const RunRequest& shared,
                            Progress progress, const std::optional<AnalysisData>& other)
{
    StudyResult result{study};
    std::vector<RunPtr> runs;
    for (int index = 0; index < std::ssize(study.arms); ++index) {
        const Progress part = progress.part(study.arms[index].method.recipe.effort() / effortOf(study));
        Result<RunPtr> run = runArm(study, index, analysis, shared, part, other);
        TRY(progress.check());
        if (!run && index == 0)
            return run.error();
        if (!run)
            part.advance();
        else if (index > 0 && (*run)->signature != runs.front()->signature)
            run = Error{
                .problem =
                    tr("Other rows were counted than for the first arm, since reading text leaves some out."),
                .remedy = tr("Give every arm the same \"text-sample\" step.")};
        else
            runs.push_back(*run);
        result.omissions << (run ? QString() : reasonOf(run.error()));
    }
    result.comparison = compareRuns(runs, runs.front());
    return result;
}

Result<StudyResult> runOnLaterYears(const Study& study, const AnalysisData& analysis, RunRequest shared,
                                    Progress progress)
{
    const std::vector<int>& years = analysis.panel().years();
    if (years.size() < 2)
        return Error{.problem = tr("The data has fewer than two years.")};
    shared.protocol.split = {.kind = Split::Kind::AfterYear, .year = years[years.size() * 4 / 5 - 1]};
    return runArms(study, analysis, shared, progress, {});
}

/// Each text once, with the names of those that have it.
std::vector<std::pair<QString, QStringList>>
byText(const std::vector<std::pair<QString, QString>>& namesAndTexts)
{
    std::vector<std::pair<QString, QStringList>> groups;
    for (const auto& [name, text] : namesAndTexts) {
        const auto group = std::ranges::find(groups, text, &std::pair<QString, QStringList>::first);
        (group == groups.end() ? groups.emplace_back(text, QStringList()) : *group).second << name;
    }
    return groups;
}

} // namespace

const Standing* StudyResult::standingOf(int arm) const
{
    const auto found = std::ranges::find(*comparison.board, arm + 1, &Standing::runId);
    return found == comparison.board->end() ? nullptr : &*found;
}

Confusion StudyResult::confusionOf(const Standing& standing) const
{
    const Run& run = *comparison.runOf(standing);
    return run.predictions->confusionAt(run.threshold);
}

QStringList StudyResult::warnings() const
{
    std::vector<std::pair<QString, QString>> omitted;
    for (int arm = 0; arm < omissions.size(); ++arm) {
        if (!omissions[arm].isEmpty())
            omitted.emplace_back(study.arms[arm].method.name, omissions[arm]);
    }
    std::vector<std::pair<QString, QString>> warned;
    for (const RunPtr& run : comparison.runs) {
        for (const QString& warning : run->warnings)
            warned.emplace_back(run->name, warning);
    }
    QStringList all;
    for (const auto& [reason, names] : byText(omitted))
        all << tr("Left out: %1. %2").arg(briefList(names), reason);
    if (!laterYearsOmission.isEmpty())
        all << tr("Left out: the hold-out of later years. %1").arg(laterYearsOmission);
    for (const auto& [warning, names] : byText(warned))
        all << (names.size() == std::ssize(comparison.runs)
                    ? warning
                    : tr("%1 This concerns: %2.").arg(warning, briefList(names)));
    return all;
}

Result<StudyResult> runStudy(const Study& study, const AnalysisData& analysis, const RunRequest& shared,
                             Progress progress, const std::optional<AnalysisData>& other)
{
    Study later;
    if (shared.protocol.split.kind == Split::Kind::Companies)
        later = {study.id, study.name, study.description, gather(study.arms, study.laterYears)};
    const double laterShare =
        effortOf(later) / (effortOf(later) + shared.protocol.split.folds * effortOf(study));
    TRY_ASSIGN(StudyResult result, runArms(study, analysis, shared, progress.part(1 - laterShare), other));
    if (later.arms.empty())
        return result;
    Result<StudyResult> heldOut = runOnLaterYears(later, analysis, shared, progress.part(laterShare));
    TRY(progress.check());
    if (heldOut)
        result.laterYears = std::make_shared<StudyResult>(std::move(*heldOut));
    else
        result.laterYearsOmission = reasonOf(heldOut.error());
    return result;
}

} // namespace tickmark
