#include "core/evaluation/Grading.h"

#include "core/learning/learners/Learners.h"

#include <algorithm>

namespace tickmark {
namespace {

/// Filled-in blanks would make a row look ordinary, so the sparsest indicators and rows are left out.
Frame wellKnownPart(const Frame& whole, QStringList& warnings)
{
    std::vector<int> counts;
    for (const Values& column : whole.columns)
        counts.push_back(whole.rowCount() - int(std::ranges::count_if(*column, isMissing)));
    const int fullest = std::ranges::max(counts);
    std::vector<int> columns = firstIndexes(whole.columnCount());
    if (const size_t sparse =
            std::erase_if(columns, [&](int column) { return 2 * counts[column] < fullest; }))
        warnings << tr("Indicators that are blank for most rows were left out. There are %1.").arg(sparse);

    std::vector<int> rows = firstIndexes(whole.rowCount());
    const auto isSparse = [&](int row) {
        const auto isBlank = [&](int column) { return isMissing(whole.column(column)[row]); };
        return 2 * std::ranges::count_if(columns, isBlank) > std::ssize(columns);
    };
    if (const size_t sparse = std::erase_if(rows, isSparse))
        warnings
            << tr("Company-years that lack more than half of the indicators have no grade. There are %1.")
                   .arg(formatNumber(double(sparse)));
    return whole.withColumns(columns).withRows(rows);
}

std::vector<int> directionsOf(const AnalysisData& analysis, const QStringList& ids)
{
    std::vector<int> directions;
    for (const QString& id : ids) {
        const Indicator* indicator = analysis.catalogue->find(id);
        const Concern concern = indicator ? indicator->concern : Concern::Either;
        directions.push_back((concern == Concern::Low) - (concern == Concern::High));
    }
    return directions;
}

} // namespace

const Method& gradingMethod()
{
    return *std::ranges::find(builtInMethods(), "ga-kmeans", &Method::id);
}

Result<Grading> gradeProject(const AnalysisData& analysis, const RunRequest& request, Progress progress)
{
    Grading grading{analysis, {.request = request, .isSimulated = analysis.data->isSimulated()}};
    Run& run = grading.run;
    Recipe& recipe = run.request.method.recipe;
    if (recipe.learner.part != &kMeansLearner())
        return Error{request.method.name, tr("Only k-means can grade without labels."),
                     tr("Choose the learner \"%1\".").arg(kMeansLearner().about().name)};
    std::erase_if(recipe.steps, [](const Configured<Step>& step) { return step.part->about().readsLabels; });
    recipe.search.reset();
    recipe.byIndustry.reset();

    Remarks remarks;
    TRY_ASSIGN(const QStringList ids, resolveIndicators(analysis, request, remarks.warnings));
    if (ids.isEmpty())
        return Error{.problem = tr("Grades are made from indicators, and none is chosen."),
                     .remedy = tr("Choose at least one.")};
    const Frame whole = frameOf(analysis, ids, progress.part(0.1));
    TRY(progress.check());
    TrainingSet data{wellKnownPart(whole, remarks.warnings)};
    data.labels.resize(data.frame.rowCount());
    TRY(kMeansLearner().checkRows(data, recipe.learner.settings));
    run.request.indicators = data.frame.ids;
    for (const ModelInput& input : describeInputs(analysis, data.frame.ids))
        run.indicatorNames << input.name;

    const Random random(request.protocol.seed);
    for (int index = 1; const Configured<Step>& step : recipe.steps)
        TRY(step.part->fit(data, {step.settings, random.stream(index++), progress.part(0), remarks}));
    TRY_ASSIGN(grading.grades,
               gradeRows(data.frame, {.directions = directionsOf(analysis, data.frame.ids)},
                         {recipe.learner.settings, random.stream(0), progress.part(0.9), remarks}));
    run.warnings = remarks.warnings;
    run.exhibits = std::move(remarks.exhibits);
    for (const RowContext& row : *data.frame.facts)
        grading.rows.push_back(row.panelRow);
    grading.order = firstIndexes(data.frame.rowCount());
    std::ranges::stable_sort(grading.order, {}, [&grades = grading.grades](int place) {
        return std::pair(-grades.ofRows[place], grades.scores[place]);
    });
    return grading;
}

} // namespace tickmark
