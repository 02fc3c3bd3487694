#include "core/methods/Search.h"

#include "core/learning/search/Genetic.h"
#include "core/methods/Pipeline.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

/// An inner fold after the steps, which every candidate shares.
struct Trial
{
    TrainingSet train;
    TrainingSet test;
};

Result<Trial> prepareTrial(const Recipe& recipe, const TrainingSet& data, const Fold& fold,
                           FitContext context)
{
    Trial trial{withinMostRows(data.withRows(fold.train), context, geneticSearch().about().name),
                data.withRows(fold.test)};
    for (int index = 0; const Configured<Step>& step : recipe.steps) {
        TRY_ASSIGN(const TransformPtr transform,
                   step.part->fit(trial.train, {step.settings, context.random.stream(index++),
                                                context.progress, context.remarks}));
        if (transform)
            trial.test.frame = transform->apply(trial.test.frame);
    }
    if (trial.train.frame.columnCount() == 0 || trial.train.rowsOf(trial.train.minority()).empty())
        return Error{.problem = tr("The steps leave an inner fold of the search with nothing to learn from."),
                     .remedy = tr("Turn the search off, or label more companies.")};
    return trial;
}

struct TriedSettings
{
    Settings settings;
    std::vector<double> losses; ///< By trial; only the first where the candidate was dropped after it.
    std::vector<std::vector<double>> scores;
    double loss = missing;
};

/// Each gene runs from 0 to 1 across the search range of one setting.
class Tuning : public Species
{
public:
    Tuning(const Configured<Learner>& learner, std::vector<Trial> trials, const FitContext& context)
        : m_learner(learner), m_trials(std::move(trials)), m_random(context.random.stream(0)),
          m_progress(context.progress.part(0)), m_dropsEarly(context.settings.isOn("dropEarly"))
    {
        std::ranges::copy_if(learner.part->about().parameters, std::back_inserter(m_tuned),
                             [](const ParameterSpec& spec) { return spec.search.has_value(); });
    }

    [[nodiscard]] Genes create(Random& random) const override
    {
        Genes genes(m_tuned.size());
        mutate(genes, 1, random);
        return genes;
    }

    void mutate(Genes& genes, double rate, Random& random) const override
    {
        for (double& gene : genes)
            gene = random.chance(rate) ? random.uniform() : gene;
    }

    Result<void> assess(std::vector<Individual>& population) override
    {
        std::vector<TriedSettings*> members;
        std::vector<TriedSettings*> fresh;
        for (const Individual& individual : population) {
            const auto [entry, isNew] = m_candidates.try_emplace(valuesOf(individual.genes));
            members.push_back(&entry->second);
            if (isNew) {
                entry->second.settings = settingsOf(entry->first);
                fresh.push_back(&entry->second);
            }
        }
        TRY(race(fresh));
        for (size_t index = 0; index < members.size(); ++index)
            population[index].fitness = 1 / members[index]->loss;
        return {};
    }

    [[nodiscard]] const TriedSettings& winner() const { return *m_winner; }

    [[nodiscard]] Exhibit winningSettings() const
    {
        Exhibit table{.kind = Exhibit::Kind::Table,
                      .title = tr("Settings chosen by the search"),
                      .xTitle = tr("Setting"),
                      .traces = {{tr("Chosen")}, {tr("Lowest allowed")}, {tr("Highest allowed")}}};
        const QJsonObject chosen = m_winner->settings.toJson();
        for (const ParameterSpec& spec : m_tuned) {
            table.names << spec.label;
            table.traces[0].y.push_back(chosen[spec.key].toDouble());
            table.traces[1].y.push_back(spec.search->low);
            table.traces[2].y.push_back(spec.search->high);
        }
        return table;
    }

private:
    /// Two significant digits, so that near twins count as one candidate.
    [[nodiscard]] std::vector<double> valuesOf(const Genes& genes) const
    {
        std::vector<double> values;
        for (size_t gene = 0; gene < genes.size(); ++gene) {
            const auto [low, high, isLogarithmic] = *m_tuned[gene].search;
            const double value =
                isLogarithmic ? low * std::pow(high / low, genes[gene]) : std::lerp(low, high, genes[gene]);
            const double brief = std::clamp(QByteArray::number(value, 'g', 2).toDouble(), low, high);
            values.push_back(std::holds_alternative<IntegerRange>(m_tuned[gene].domain) ? std::round(brief)
                                                                                        : brief);
        }
        return values;
    }

    [[nodiscard]] Settings settingsOf(const std::vector<double>& values) const
    {
        QJsonObject json = m_learner.settings.toJson();
        for (size_t gene = 0; gene < values.size(); ++gene)
            json[m_tuned[gene].key] = values[gene];
        return Configured<Learner>::of(*m_learner.part, json).settings;
    }

    Result<bool> test(TriedSettings& candidate, int index) const
    {
        TRY(m_progress.check());
        const Trial& trial = m_trials[index];
        Remarks unheard;
        TRY_ASSIGN(const PredictorPtr predictor,
                   m_learner.part->fit(trial.train,
                                       {candidate.settings, m_random.stream(index), m_progress, unheard}));
        const std::vector<double>& scores = candidate.scores[index] = predictor->score(trial.test.frame);
        // Calibrated as a run's scores are, or SMOTE's shift and a learner's scale would decide the loss.
        const Calibration calibration = Calibration::fit(predictor->scale(), scores, trial.test.labels);
        double total = 0;
        for (size_t row = 0; row < scores.size(); ++row)
            total += logLoss(calibration.margin(scores[row]), trial.test.labels[row]);
        if (!std::isfinite(total))
            return needsScaling();
        candidate.losses[index] = std::max(total / double(scores.size()), 1e-9);
        return true;
    }

    Result<void> runTrials(std::span<TriedSettings*> candidates, int first, int last) const
    {
        const int each = last - first;
        for (TriedSettings* candidate : candidates) {
            candidate->losses.resize(last);
            candidate->scores.resize(last);
        }
        TRY(parallelMap<bool>(int(candidates.size()) * each,
                              [&](int task) { return test(*candidates[task / each], first + task % each); }));
        return {};
    }

    /// Every candidate takes the first trial, and the most promising take the rest.
    Result<void> race(std::vector<TriedSettings*>& fresh)
    {
        TRY(runTrials(fresh, 0, 1));
        std::ranges::stable_sort(fresh, {}, [](const TriedSettings* each) { return each->losses.front(); });
        const std::span finalists =
            std::span(fresh).first(m_dropsEarly ? (fresh.size() + 3) / 4 : fresh.size());
        TRY(runTrials(finalists, 1, int(m_trials.size())));
        double worstLoss = 0;
        for (TriedSettings* finalist : finalists) {
            finalist->loss =
                std::reduce(finalist->losses.begin(), finalist->losses.end()) / double(m_trials.size());
            worstLoss = std::max(worstLoss, finalist->loss);
            if (!m_winner || finalist->loss < m_winner->loss)
                m_winner = finalist;
        }
        for (TriedSettings* candidate : fresh) {
            // The dropped rank behind the finalists, by as much as they trailed them in the first trial.
            if (isMissing(candidate->loss))
                candidate->loss = worstLoss * candidate->losses.front() / finalists.back()->losses.front();
            if (candidate != m_winner)
                candidate->scores = {};
        }
        return {};
    }

    const Configured<Learner>& m_learner;
    std::vector<Trial> m_trials;
    Random m_random;
    Progress m_progress;
    bool m_dropsEarly;
    std::vector<ParameterSpec> m_tuned;
    std::map<std::vector<double>, TriedSettings> m_candidates;
    const TriedSettings* m_winner = nullptr;
};

Exhibit fitnessChart(const Evolution& evolution)
{
    return {.title = tr("Fitness by generation"),
            .caption = tr("The loss is measured on inner folds of the training rows."),
            .xTitle = tr("Generation"),
            .yTitle = tr("Fitness: 1 / log-loss"),
            .traces = {countedTrace(tr("Best so far"), evolution.bestFitness),
                       countedTrace(tr("Mean"), evolution.meanFitness)}};
}

class GeneticSearch : public Component
{
public:
    GeneticSearch()
        : Component({.id = "search",
                     .name = tr("Genetic search"),
                     .help = tr("Breeds the learner's settings for the least log-loss on inner folds of the "
                                "training rows."),
                     .parameters = parameters()})
    {
    }

    Result<void> checkRows(const TrainingSet& rows, const Settings& /*settings*/) const override
    {
        return checkInnerFolds(rows, about().name);
    }

private:
    static std::vector<ParameterSpec> parameters()
    {
        std::vector<ParameterSpec> specs = Breeding().parameters();
        specs.push_back({"dropEarly", tr("Drop weak candidates early"),
                         tr("Only the best quarter on the first inner fold go on to the others."),
                         Toggle{true}});
        specs.push_back(mostRowsParameter(8000));
        return specs;
    }
};

} // namespace

Result<Settings> searchSettings(const Recipe& recipe, const TrainingSet& data, FitContext context)
{
    TRY(geneticSearch().checkRows(data, context.settings));
    const std::vector<Fold> folds = innerFolds(data, context.random.stream(1));
    std::vector<Remarks> remarks(folds.size());
    const auto prepare = [&](int index) {
        return prepareTrial(recipe, data, folds[index],
                            {context.settings, context.random.stream(2).stream(index),
                             context.progress.part(0), remarks[index]});
    };
    TRY_ASSIGN(std::vector<Trial> trials, parallelMap<Trial>(int(folds.size()), prepare));
    context.remarks.warnings << remarks.front().warnings;

    Tuning tuning(recipe.learner, std::move(trials), context);
    const auto show = [&](const Evolution& soFar) {
        if (context.remarks.watcher)
            context.remarks.watcher(fitnessChart(soFar));
    };
    TRY_ASSIGN(const Evolution evolution, evolve(tuning, Breeding::read(context.settings),
                                                 context.random.stream(3), context.progress, show));
    context.remarks.exhibits.push_back(fitnessChart(evolution));
    context.remarks.exhibits.push_back(tuning.winningSettings());
    if (context.outOfBag) {
        context.outOfBag->assign(data.labels.size(), missing);
        for (size_t index = 0; index < folds.size(); ++index)
            scatter(tuning.winner().scores[index], folds[index].test, *context.outOfBag);
    }
    return tuning.winner().settings;
}

double searchEffort(const Recipe& recipe)
{
    if (!recipe.search)
        return 0;
    const Breeding breeding = Breeding::read(*recipe.search);
    return recipe.learner.part->about().effort * breeding.population * breeding.generations / 2;
}

const Component& geneticSearch()
{
    static const GeneticSearch search;
    return search;
}

} // namespace tickmark
