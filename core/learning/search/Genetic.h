#pragma once

#include "core/learning/Component.h"

#include <functional>

namespace tickmark {

using Genes = std::vector<double>;

struct Individual
{
    Genes genes;
    double fitness = 0; ///< Above zero; higher is better.
};

/// What is being bred.
class Species
{
public:
    virtual ~Species() = default;

    [[nodiscard]] virtual Genes create(Random& random) const = 0;
    /// Changes genes at random; `rate` is a probability.
    virtual void mutate(Genes& genes, double rate, Random& random) const = 0;
    /// Reorders `mate` so that like genes are crossed with like.
    virtual void align(const Genes& /*genes*/, Genes& /*mate*/) const {}
    /// Sets each fitness. It may first improve the genes.
    virtual Result<void> assess(std::vector<Individual>& population) = 0;
};

struct Breeding
{
    int population = 20;
    int generations = 10;
    double crossoverRate = 1;
    double mutationRate = 0.1;
    /// Both rates fall to nothing as fitness rises from the mean to the best (Srinivas and Patnaik 1994).
    bool isAdaptive = false;

    [[nodiscard]] std::vector<ParameterSpec> parameters() const;
    [[nodiscard]] static Breeding read(const Settings& settings);
};

struct Evolution
{
    Individual best;
    std::vector<double> bestFitness; ///< By generation, the best so far.
    std::vector<double> meanFitness;
};

/// Is called after each generation. May be empty.
using Onlooker = std::function<void(const Evolution&)>;

/// Roulette selection with the best kept, arithmetic crossover and mutation. Advances `progress` by 1.
Result<Evolution> evolve(Species& species, const Breeding& breeding, Random random, Progress progress,
                         const Onlooker& onlooker = {});

/// The share of a rate that an individual of this fitness is given.
[[nodiscard]] double adaptiveShare(double fitness, double mean, double best);

/// A line over 1, 2, 3 and so on.
[[nodiscard]] Exhibit::Trace countedTrace(const QString& name, std::vector<double> values);

} // namespace tickmark
