#include "core/evaluation/Experiment.h"

#include "core/evaluation/TextInputs.h"

#include <algorithm>

namespace tickmark {
namespace {

Result<LabelledRows> labelledRows(const AnalysisData& analysis, const Protocol& protocol)
{
    TRY_ASSIGN(const Column* target, findTarget(analysis.panel(), protocol.target));
    LabelledRows rows{.analysis = analysis, .target = target, .labels = labelsOf(*target)};
    for (const ClassLabel label : {1, 0}) {
        if (std::ranges::count(rows.labels, label) == 0)
            return Error{target->id,
                         label == 1 ? tr("The label has only one class: no row is positive.")
                                    : tr("The label has only one class: no row is negative."),
                         tr("Label rows of both classes. A blank label is unknown, not clean.")};
    }
    if (protocol.shufflesLabels) {
        std::vector<ClassLabel> known = rows.labels;
        std::erase(known, unknownLabel);
        Random(protocol.seed).stream(2).shuffle(known);
        for (size_t next = 0; ClassLabel & label : rows.labels)
            label = label == unknownLabel ? label : known[next++];
    }
    return rows;
}

/// Trains on the other project, less any company-year that this one holds too.
Result<Fold> holdOutFold(const LabelledRows& trained, const LabelledRows& tested)
{
    const Panel& here = tested.analysis.panel();
    const Panel& there = trained.analysis.panel();
    QHash<QString, int> companies;
    for (int company = 0; company < here.companies().size(); ++company)
        companies.insert(here.companies()[company], company);
    Fold fold{.test = firstIndexes(here.rowCount())};
    std::vector<int> trainedCompanies;
    for (int row = 0; row < there.rowCount(); ++row) {
        // Rows with no year are only numbered, so a shared name means nothing.
        const int year = there.row(row).year;
        const int company = year == noYear ? -1 : companies.value(there.companyOf(row), -1);
        if (trained.labels[row] != unknownLabel && (company < 0 || here.findRow(company, year) < 0)) {
            fold.train.push_back(row);
            trainedCompanies.push_back(there.row(row).company);
        }
    }
    if (companiesInRarerClass(trainedCompanies, gather(trained.labels, fold.train)) < 2)
        return Error{.problem =
                         tr("Apart from the rows that this project holds too, the other has fewer than "
                            "two companies of each class."),
                     .remedy = tr("Train on a project of other companies or other years.")};
    return fold;
}

/// A model that has seen a fraud's first years knows its later ones by name. Those are scored, not counted.
void uncountSpanningCases(const Fold& fold, const LabelledRows& trained, std::vector<ClassLabel>& counted)
{
    const Panel& panel = trained.analysis.panel();
    for (const int start : fold.train) {
        for (int row = start + 1; row < panel.rowCount() && trained.labels[row - 1] == 1; ++row) {
            const bool goesOn = trained.labels[row] == 1 &&
                                panel.row(row).company == panel.row(start).company &&
                                panel.row(row).year == panel.row(row - 1).year + 1;
            if (!goesOn)
                break;
            if (std::ranges::binary_search(fold.test, row))
                counted[row] = unknownLabel;
        }
    }
}

/// A test row whose figures all repeat a training row's is no test. Gives how many of those were counted.
int uncountCopies(const Fold& fold, const std::vector<int>& originals, std::vector<ClassLabel>& counted)
{
    std::vector<bool> isTrainedOn(originals.size());
    for (const int row : fold.train)
        isTrainedOn[originals[row]] = true;
    int copies = 0;
    for (const int row : fold.test) {
        if (isTrainedOn[originals[row]])
            copies += std::exchange(counted[row], unknownLabel) != unknownLabel;
    }
    return copies;
}

std::vector<FunnelStage> funnelOf(const Experiment& experiment, const std::vector<ClassLabel>& labels)
{
    std::vector<bool> isTested(labels.size());
    for (const Fold& fold : experiment.folds) {
        for (const int row : fold.test)
            isTested[row] = true;
    }
    std::vector<FunnelStage> stages{{tr("In the project")},
                                    {tr("With a known label")},
                                    {tr("In a test fold")},
                                    {tr("Counted: not a case or a copy that training has seen")}};
    for (size_t row = 0; row < labels.size(); ++row) {
        int passed = 4;
        if (labels[row] == unknownLabel)
            passed = 1;
        else if (!isTested[row])
            passed = 2;
        else if (experiment.tested.labels[row] == unknownLabel)
            passed = 3;
        for (FunnelStage& stage : std::span(stages).first(passed)) {
            ++stage.rows;
            stage.positives += labels[row] == 1;
        }
    }
    if (stages[3].rows == stages[2].rows)
        stages.pop_back();
    return stages;
}

Result<void> dealFolds(Experiment& experiment)
{
    const Protocol& protocol = experiment.request.protocol;
    const std::vector<ClassLabel> labels = experiment.tested.labels;
    if (experiment.isHoldOut()) {
        TRY_ASSIGN(experiment.folds.emplace_back(), holdOutFold(experiment.trained, experiment.tested));
    } else {
        TRY_ASSIGN(experiment.folds, makeFolds(experiment.tested.analysis.panel(), labels, protocol.split,
                                               Random(protocol.seed).stream(0)));
    }
    if (protocol.split.kind == Split::Kind::AfterYear || protocol.split.kind == Split::Kind::Rolling) {
        for (const Fold& fold : experiment.folds)
            uncountSpanningCases(fold, experiment.trained, experiment.tested.labels);
    }
    // A split by companies already keeps each copy with its original.
    int copies = 0;
    if (!experiment.isHoldOut() && protocol.split.kind != Split::Kind::Companies) {
        const std::vector<int> originals = originalRows(experiment.tested.analysis.panel());
        for (const Fold& fold : experiment.folds)
            copies += uncountCopies(fold, originals, experiment.tested.labels);
    }
    if (copies > 0)
        experiment.warnings << tr("Test rows whose figures all repeat a training row's are scored but not "
                                  "counted. There are %1.")
                                   .arg(formatNumber(copies));
    const std::vector<FunnelStage>& funnel = experiment.funnel = funnelOf(experiment, labels);
    if (funnel.back().positives == 0)
        return Error{.problem = tr("Every positive test row continues a case that began in the training "
                                   "years, or repeats a training row."),
                     .remedy = tr("Split at an earlier year, or by companies.")};
    if (const int spanning = funnel[2].rows - funnel.back().rows - copies; spanning > 0)
        experiment.warnings
            << tr("Positive test rows that continue a case from the training years are scored "
                  "but not counted, since the model has seen that case. There are %1.")
                   .arg(formatNumber(spanning));
    return {};
}

} // namespace

Result<QStringList> resolveIndicators(const AnalysisData& analysis, const RunRequest& request,
                                      QStringList& warnings)
{
    const bool isUsersChoice = !request.indicators.isEmpty();
    const QStringList& words = isUsersChoice ? request.indicators : request.method.indicators;
    const bool hasText = readsText(request.method.recipe, analysis.panel());
    const auto dataOwn = [&] {
        const Result<QStringList> ids = defaultInputs(analysis);
        return !ids && hasText ? QStringList() : ids;
    };
    if (words.isEmpty())
        return dataOwn();
    if (words.size() == 1 && words.front() == noIndicators) {
        if (hasText || isUsersChoice)
            return QStringList();
        warnings << tr("The project has no text for the method to read, so it ran on the data's indicators.");
        return dataOwn();
    }
    TRY_ASSIGN(const IndicatorChoice choice, chooseIndicators(analysis.panel(), *analysis.catalogue, words));
    const qsizetype wanted = choice.ids.size() + choice.unavailable.size();
    if (!isUsersChoice && 4 * choice.ids.size() < wanted) {
        warnings << tr("The data gives %1 of the method's %2 indicators, so it ran on the data's own.")
                        .arg(choice.ids.size())
                        .arg(wanted);
        return dataOwn();
    }
    if (choice.ids.isEmpty())
        return Error{.problem = tr("The data gives no indicator of %1.").arg(words.join(", ")),
                     .remedy = tr("Choose other indicators, or import the figures that these need.")};
    if (!choice.unavailable.isEmpty())
        warnings << tr("The data cannot give %1 of the %2 indicators: %3.")
                        .arg(choice.unavailable.size())
                        .arg(wanted)
                        .arg(briefList(choice.unavailable, 20));
    return choice.ids;
}

TrainingSet Experiment::trainingSet(const Fold& fold, Progress progress) const
{
    const std::span<const int> hidden = isHoldOut() ? std::span<const int>() : fold.test;
    return {hidingRows(trained.analysis, trained.frame, hidden, progress).withRows(fold.train),
            gather(trained.labels, fold.train)};
}

Fold Experiment::finalFold() const
{
    Fold fold{.id = -1};
    for (int row = 0; row < std::ssize(trained.labels); ++row) {
        if (trained.labels[row] != unknownLabel)
            fold.train.push_back(row);
    }
    return fold;
}

Result<Experiment> prepareExperiment(const AnalysisData& analysis, RunRequest request, Progress progress,
                                     const std::optional<AnalysisData>& other)
{
    if (const QString reason = request.method.recipe.unavailability(); !reason.isEmpty())
        return Error{request.method.name, reason};
    Experiment experiment{.request = std::move(request)};
    Protocol& protocol = experiment.request.protocol;
    const Recipe& recipe = experiment.request.method.recipe;
    TRY(adoptTextInputs(experiment.request, analysis.panel()));
    TRY_ASSIGN(experiment.tested, labelledRows(analysis, protocol));
    TRY_ASSIGN(experiment.warnings, applyTextSample(recipe, experiment.tested, progress.part(0)));
    experiment.trained = experiment.tested;
    if (experiment.isHoldOut()) {
        if (!other)
            return Error{.problem = tr("A hold-out needs another project to train on."),
                         .remedy = tr("Choose that project."),
                         .setting = Setting::TrainingProject};
        const Result<LabelledRows> rows = labelledRows(*other, protocol);
        if (!rows)
            return rows.error().within(tr("the training project"));
        experiment.trained = *rows;
        TRY_ASSIGN(const QStringList notes, applyTextSample(recipe, experiment.trained, progress.part(0)));
        for (const QString& note : notes)
            experiment.warnings << tr("In the training project: %1").arg(note);
    }
    protocol.target = experiment.tested.target->id;
    TRY(dealFolds(experiment));

    TRY_ASSIGN(QStringList ids, resolveIndicators(analysis, experiment.request, experiment.warnings));
    experiment.tested.frame = frameOf(analysis, ids, progress);
    experiment.trained.frame =
        experiment.isHoldOut() ? frameOf(*other, ids, progress.part(0)) : experiment.tested.frame;
    if (ids.isEmpty()) // so that the request can be run again
        experiment.request.method.indicators = {noIndicators.toString()};
    experiment.request.indicators = std::move(ids);
    TRY(progress.check());
    const TrainingSet bare{experiment.trained.frame.withColumns({}), experiment.trained.labels};
    for (const Fold& fold : experiment.folds) {
        const Method& method = experiment.request.method;
        if (const Result<void> fits = method.recipe.checkRows(bare.withRows(fold.train)); !fits)
            return fits.error().within(method.name);
    }
    return experiment;
}

QString briefList(const QStringList& names, int most)
{
    const QString first = names.mid(0, most).join(", ");
    return names.size() <= most ? first
                                : tr("%1 and %2 more").arg(first, formatNumber(double(names.size() - most)));
}

} // namespace tickmark
