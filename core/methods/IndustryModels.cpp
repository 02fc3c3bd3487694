#include "core/methods/IndustryModels.h"

#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

/// What a row's `industry` indexes. Models go by these names, since each project numbers them its own way.
QStringList industryNames(const Frame& frame)
{
    const Panel* panel = frame.panelContext ? frame.panelContext->panel.get() : nullptr;
    const Column* column = panel ? panel->first(ColumnKind::Industry) : nullptr;
    return column ? column->levels : QStringList();
}

/// The rows of each of `industries`, and then those of all others.
std::vector<std::vector<int>> rowsByIndustry(const Frame& frame, const QStringList& industries)
{
    QHash<QString, int> places;
    for (int place = 0; place < industries.size(); ++place)
        places.insert(industries[place], place);
    const QStringList names = industryNames(frame);
    std::vector<std::vector<int>> groups(industries.size() + 1);
    for (int row = 0; row < frame.rowCount(); ++row)
        groups[places.value(names.value(frame.row(row).industry), int(industries.size()))].push_back(row);
    return groups;
}

Recipe withoutIndustries(Recipe recipe)
{
    recipe.byIndustry.reset();
    return recipe;
}

struct IndustryPredictor : Predictor
{
    QStringList industries;
    /// One for each industry, and then the pool's.
    std::vector<std::pair<Pipeline, Calibration>> models;

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        std::vector<double> scores(frame.rowCount());
        for (size_t index = 0; const std::vector<int>& rows : rowsByIndustry(frame, industries)) {
            const auto& [pipeline, calibration] = models[index++];
            if (!rows.empty())
                scatter(calibration.margins(pipeline.score(frame.withRows(rows))), rows, scores);
        }
        return scores;
    }

    void save(ArchiveWriter& archive) const override
    {
        archive << industries;
        for (const auto& [pipeline, calibration] : models) {
            pipeline.save(archive);
            archive << calibration.slope << calibration.intercept;
        }
    }
};

class IndustryModels : public Component
{
public:
    IndustryModels()
        : Component(
              {.id = "by_industry",
               .name = tr("One model per industry"),
               .help = tr("Fits the steps and the learner for each industry by itself. Industries with too "
                          "few cases share one model."),
               .parameters = {{"leastCases", tr("Least cases for a model"),
                               tr("Counted in companies of the rarer class among the training rows."),
                               IntegerRange{5, 100'000, 15}}}})
    {
    }

    Result<void> checkRows(const TrainingSet& rows, const Settings& /*settings*/) const override
    {
        if (industryNames(rows.frame).isEmpty())
            return Error{.problem = tr("One model per industry needs industries, and the data has none."),
                         .remedy = tr("Import a column in the role \"industry\", or turn this option off.")};
        return checkInnerFolds(rows, about().name);
    }
};

} // namespace

Result<Fitted> fitByIndustry(const Recipe& recipe, const TrainingSet& data, const FitOptions& options)
{
    const std::vector<int> companies = data.frame.companies();
    const auto casesIn = [&](const std::vector<int>& rows) {
        return companiesInRarerClass(gather(companies, rows), gather(data.labels, rows));
    };
    const int leastCases = recipe.byIndustry->integer("leastCases");
    auto predictor = std::make_shared<IndustryPredictor>();
    const QStringList all = industryNames(data.frame);
    std::vector<std::vector<int>> groups = rowsByIndustry(data.frame, all);
    for (int index = 0; index < all.size(); ++index) {
        if (!groups[index].empty() && casesIn(groups[index]) >= leastCases)
            predictor->industries << all[index];
    }
    groups = rowsByIndustry(data.frame, predictor->industries);
    const bool isPoolEnough = !groups.back().empty() && casesIn(groups.back()) >= leastCases;
    if (!isPoolEnough)
        groups.back() = firstIndexes(data.frame.rowCount());
    const QStringList names =
        predictor->industries + QStringList{isPoolEnough ? tr("The other industries") : tr("All industries")};

    const Recipe plain = withoutIndustries(recipe);
    const auto fitGroup = [&](int index) {
        Result<Fitted> fitted = fitPipeline(
            plain, data.withRows(groups[index]),
            {options.random.stream(index), options.progress.part(1.0 / double(groups.size())), false, true});
        return fitted ? std::move(fitted) : fitted.error().within(names[index]);
    };
    TRY_ASSIGN(std::vector<Fitted> parts, parallelMap<Fitted>(int(groups.size()), fitGroup));

    Fitted whole{.pipeline = {std::vector<TransformPtr>(recipe.steps.size()), predictor},
                 .heldOut = std::vector(data.labels.size(), missing)};
    if (predictor->industries.isEmpty())
        whole.remarks.warnings
            << tr("No industry has %1 companies of each class to train on, so all share one model.")
                   .arg(leastCases);
    Exhibit summary{.kind = Exhibit::Kind::Table,
                    .title = tr("The model of each industry"),
                    .caption = tr("The last also scores every industry that is not listed."),
                    .xTitle = tr("Industry"),
                    .names = names,
                    .traces = {{tr("Training rows")}, {tr("Positive")}, {tr("Indicators kept")}}};
    for (size_t index = 0; index < parts.size(); ++index) {
        const Pipeline& pipeline = parts[index].pipeline;
        const std::vector<ClassLabel> labels = gather(data.labels, groups[index]);
        predictor->models.emplace_back(
            pipeline, Calibration::fit(pipeline.predictor->scale(), parts[index].heldOut, labels));
        summary.traces[0].y.push_back(double(labels.size()));
        summary.traces[1].y.push_back(double(std::ranges::count(labels, 1)));
        summary.traces[2].y.push_back(pipeline.typical.columnCount());
        whole.remarks.warnings << parts[index].remarks.warnings;
        for (Exhibit& exhibit : parts[index].remarks.exhibits) {
            exhibit.title = tr("%1: %2").arg(names[index], exhibit.title);
            whole.remarks.exhibits.push_back(std::move(exhibit));
        }
    }
    whole.remarks.exhibits.insert(whole.remarks.exhibits.begin(), std::move(summary));
    // The pool comes first, since it may cover rows that have a model of their own.
    for (size_t index = parts.size(); index-- > 0;)
        scatter(predictor->models[index].second.margins(parts[index].heldOut), groups[index], whole.heldOut);
    return whole;
}

PredictorPtr loadIndustryModels(ArchiveReader& archive, const Recipe& recipe, int inputCount)
{
    auto predictor = std::make_shared<IndustryPredictor>();
    archive >> predictor->industries;
    const Recipe plain = withoutIndustries(recipe);
    while (std::ssize(predictor->models) <= predictor->industries.size()) {
        const std::optional<Pipeline> pipeline = Pipeline::load(archive, plain, inputCount);
        if (!pipeline)
            return {};
        Calibration calibration{pipeline->predictor->scale()};
        archive >> calibration.slope >> calibration.intercept;
        if (!std::isfinite(calibration.slope + calibration.intercept))
            return {};
        predictor->models.emplace_back(*pipeline, calibration);
    }
    return predictor;
}

const Component& industryModels()
{
    static const IndustryModels option;
    return option;
}

} // namespace tickmark
