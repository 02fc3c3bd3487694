#include "core/learning/search/Genetic.h"

#include <algorithm>
#include <numeric>

namespace tickmark {
namespace {

std::vector<Individual> breed(const Species& species, const Breeding& breeding,
                              const std::vector<Individual>& parents, const Evolution& evolution,
                              Random& random)
{
    std::vector<double> wheel;
    wheel.reserve(parents.size());
    for (const Individual& parent : parents)
        wheel.push_back((wheel.empty() ? 0 : wheel.back()) + parent.fitness);
    const auto spin = [&] {
        return parents[std::ranges::lower_bound(wheel, random.uniform() * wheel.back()) - wheel.begin()];
    };
    const auto shareOf = [&](double fitness) {
        return breeding.isAdaptive
                   ? adaptiveShare(fitness, evolution.meanFitness.back(), evolution.best.fitness)
                   : 1;
    };

    constexpr double leastMutationRate = 0.005;
    std::vector<Individual> children{evolution.best};
    while (children.size() < parents.size()) {
        Individual first = spin();
        Individual second = spin();
        if (random.chance(breeding.crossoverRate * shareOf(std::max(first.fitness, second.fitness)))) {
            species.align(first.genes, second.genes);
            const double blend = random.uniform();
            for (size_t gene = 0; gene < first.genes.size(); ++gene) {
                const double shift = blend * (second.genes[gene] - first.genes[gene]);
                first.genes[gene] += shift;
                second.genes[gene] -= shift;
            }
        }
        for (Individual* child : {&first, &second}) {
            const double rate = breeding.mutationRate * shareOf(child->fitness);
            species.mutate(child->genes, std::max(rate, std::min(leastMutationRate, breeding.mutationRate)),
                           random);
            children.push_back(std::move(*child));
        }
    }
    children.resize(parents.size());
    return children;
}

} // namespace

std::vector<ParameterSpec> Breeding::parameters() const
{
    return {{"population", tr("Candidates"), tr("How many compete in each generation."),
             IntegerRange{2, 500, population}},
            {"generations", tr("Generations"), tr("More generations search further, and take longer."),
             IntegerRange{1, 2000, generations}},
            {"crossoverRate", tr("Crossover rate"), tr("The chance that two parents are blended."),
             RealRange{0, 1, crossoverRate}},
            {"mutationRate", tr("Mutation rate"), tr("The chance of a random change."),
             RealRange{0, 1, mutationRate}},
            {"adaptive", tr("Adaptive rates"),
             tr("Both rates fall for candidates that are fitter than the average."), Toggle{isAdaptive}}};
}

Breeding Breeding::read(const Settings& settings)
{
    return {settings.integer("population"), settings.integer("generations"), settings.real("crossoverRate"),
            settings.real("mutationRate"), settings.isOn("adaptive")};
}

Result<Evolution> evolve(Species& species, const Breeding& breeding, Random random, Progress progress,
                         const Onlooker& onlooker)
{
    std::vector<Individual> population(breeding.population);
    for (Individual& individual : population)
        individual.genes = species.create(random);
    Evolution evolution;
    for (int generation = 0; generation < breeding.generations; ++generation) {
        TRY(progress.check());
        if (generation > 0)
            population = breed(species, breeding, population, evolution, random);
        TRY(species.assess(population));
        double total = 0;
        for (const Individual& individual : population) {
            total += individual.fitness;
            if (evolution.best.genes.empty() || individual.fitness > evolution.best.fitness)
                evolution.best = individual;
        }
        evolution.bestFitness.push_back(evolution.best.fitness);
        evolution.meanFitness.push_back(total / breeding.population);
        if (onlooker)
            onlooker(evolution);
        progress.advance(1.0 / breeding.generations);
    }
    return evolution;
}

double adaptiveShare(double fitness, double mean, double best)
{
    // A population of equals is stuck, and gets the whole rate.
    const bool isSpread = best - mean > 1e-9 * best;
    return isSpread && fitness >= mean ? (best - fitness) / (best - mean) : 1;
}

Exhibit::Trace countedTrace(const QString& name, std::vector<double> values)
{
    std::vector<double> counts(values.size());
    std::iota(counts.begin(), counts.end(), 1);
    return {name, std::move(counts), std::move(values)};
}

} // namespace tickmark
