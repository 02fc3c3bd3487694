// The programme has a row for each company-year, so HiGHS is given its dual: a row for each segment and
// threshold, and a bounded variable for each company-year. The gains and thresholds are that dual's duals.
#include "core/learning/learners/UtilityProgramme.h"

#include "core/learning/learners/LinearProgramme.h"
#include "core/learning/steps/Selection.h"

#include <algorithm>
#include <numeric>

namespace tickmark {
namespace {

using Variable = LinearProgramme::Variable;

/// That a row's utility clear one threshold.
struct Demand
{
    int row = 0;
    int threshold = 0;
    double sign = 1; ///< 1 where the utility should lie below, and -1 above.
    double cost = 0;
};

/// The demands of at most `mostOfAClass` evenly spread rows of each class.
std::vector<Demand> demandsOf(const UtilityProblem& problem, size_t mostOfAClass)
{
    std::vector<std::vector<int>> members(std::ranges::max(problem.classes) + 1);
    for (int row = 0; row < std::ssize(problem.classes); ++row)
        members[problem.classes[row]].push_back(row);
    std::vector<Demand> demands;
    for (int grade = 0; grade < std::ssize(members); ++grade) {
        const std::vector<int> rows = thinned(members[grade], mostOfAClass);
        for (const int row : rows) {
            if (grade > 0)
                demands.push_back({row, grade - 1, 1, 1.0 / double(rows.size())});
            if (grade + 1 < std::ssize(members))
                demands.push_back({row, grade, -1, 1.0 / double(rows.size())});
        }
    }
    return demands;
}

/// The error of a blend is at most the blend of the errors.
Utilities blend(Utilities from, const Utilities& to, double way)
{
    const auto mix = [way](double a, double b) { return std::lerp(a, b, way); };
    std::ranges::transform(from.gains, to.gains, from.gains.begin(), mix);
    std::ranges::transform(from.thresholds, to.thresholds, from.thresholds.begin(), mix);
    from.error = mix(from.error, to.error);
    return from;
}

struct Vertex : Utilities
{
    double overlooked = 0; ///< The part of the error that the solver did not see. 0 at an exact optimum.
};

/// Gives the solver only the demands near their thresholds. The others are taken as met, or as broken, until
/// a solution shows otherwise.
class Sifter
{
public:
    /// With no `guess`, every demand is given.
    Sifter(const UtilityProblem& problem, std::vector<Demand> demands, const Utilities* guess,
           Progress progress)
        : m_problem(problem), m_demands(std::move(demands)), m_segments(problem.passed.columns()),
          m_rowCount(m_segments + std::ranges::max(problem.classes)),
          m_scale(1 / std::ranges::max(m_demands, {}, &Demand::cost).cost), m_programme(m_rowCount, progress),
          m_states(m_demands.size(), State::Met), m_broken(m_rowCount)
    {
        for (int segment = 0; segment < m_segments; ++segment) {
            const std::span shares(problem.passed.column(segment), problem.passed.rows());
            m_origins.push_back(std::ranges::count(shares, 1) > std::ranges::count(shares, 0) ? 1 : 0);
        }
        addShape();
        std::vector<int> nearest = firstIndexes(int(m_demands.size()));
        if (guess) {
            const std::vector<double> excess = excessesOf(*guess);
            std::ranges::stable_sort(nearest, {}, [&](int demand) { return std::abs(excess[demand]); });
            const size_t given = std::min(nearest.size(), batchSize());
            for (const int demand : std::span(nearest).subspan(given)) {
                if (excess[demand] > 0)
                    takeAsBroken(demand);
            }
            nearest.resize(given);
        }
        give(nearest);
    }

    /// Minimises the error less `reward` times the criterion's weight, overlooking at most `slack` of it.
    Result<Vertex> solve(int criterion, double reward, double slack)
    {
        std::vector<double> lower(m_rowCount);
        std::vector<double> upper(m_rowCount, LinearProgramme::unbounded);
        for (int row = 0; row < m_rowCount; ++row) {
            const bool isRewarded = row < m_segments && m_problem.criteria[row] == criterion;
            lower[row] = (isRewarded ? reward * m_scale : 0) - m_broken[row];
        }
        std::copy(lower.begin() + m_segments, lower.end(), upper.begin() + m_segments);
        while (true) {
            TRY_ASSIGN(const std::vector<double> duals, m_programme.solveForDuals(lower, upper));
            Vertex vertex = vertexOf(duals);
            const std::vector<double> excess = excessesOf(vertex);
            std::vector<int> misjudged;
            for (int demand = 0; demand < std::ssize(excess); ++demand) {
                vertex.error += m_demands[demand].cost * std::max(excess[demand], 0.0);
                if (m_states[demand] == (excess[demand] > 0 ? State::Met : State::Broken)) {
                    vertex.overlooked += m_demands[demand].cost * std::abs(excess[demand]);
                    misjudged.push_back(demand);
                }
            }
            if (misjudged.empty() || vertex.overlooked <= slack)
                return vertex;
            give(thinned(misjudged, batchSize()));
        }
    }

    /// The last solution on the way from `inside` to `outside` whose error is within `limit`.
    [[nodiscard]] Utilities lastWithin(double limit, const Utilities& inside, const Utilities& outside) const
    {
        const std::vector<double> from = excessesOf(inside);
        const std::vector<double> to = excessesOf(outside);
        double way = 0;
        double error = inside.error;
        for (int halvings = 1; halvings <= 10; ++halvings) {
            const double further = way + std::ldexp(1.0, -halvings);
            double total = 0;
            for (size_t demand = 0; demand < from.size(); ++demand)
                total += m_demands[demand].cost *
                         std::max(from[demand] + further * (to[demand] - from[demand]), 0.0);
            if (total <= limit)
                std::tie(way, error) = std::pair(further, total);
        }
        Utilities last = blend(inside, outside, way);
        last.error = error;
        return last;
    }

private:
    enum class State { Met, Broken, Given };

    [[nodiscard]] size_t batchSize() const { return 300 + m_demands.size() / 50; }

    /// The gains add up to 1, and the thresholds are bounded and keep their order.
    void addShape()
    {
        Variable total{-1, -LinearProgramme::unbounded, LinearProgramme::unbounded,
                       std::vector(m_segments, -1.0)};
        std::vector<Variable> variables{std::move(total)};
        const auto addAtLeast = [&](double least, std::initializer_list<std::pair<int, double>> terms) {
            Variable& variable = variables.emplace_back(
                Variable{.cost = -least, .coefficients = std::vector<double>(m_rowCount)});
            for (const auto& [row, factor] : terms)
                variable.coefficients[row] = -factor;
        };
        const double reach = 1 + 2 * m_problem.margin * (m_rowCount - m_segments);
        addAtLeast(-reach, {{m_segments, -1}});
        addAtLeast(-reach, {{m_rowCount - 1, 1}});
        for (int row = m_segments + 1; row < m_rowCount; ++row)
            addAtLeast(2 * m_problem.margin, {{row - 1, 1}, {row, -1}});
        m_programme.add(variables);
    }

    [[nodiscard]] Variable variableOf(const Demand& demand) const
    {
        Variable variable{-m_problem.margin, 0, demand.cost * m_scale, std::vector<double>(m_rowCount)};
        for (int segment = 0; segment < m_segments; ++segment)
            variable.coefficients[segment] =
                demand.sign * (m_problem.passed.column(segment)[demand.row] - m_origins[segment]);
        variable.coefficients[m_segments + demand.threshold] = -demand.sign;
        return variable;
    }

    void takeAsBroken(int demand)
    {
        m_states[demand] = State::Broken;
        const Variable variable = variableOf(m_demands[demand]);
        for (int row = 0; row < m_rowCount; ++row)
            m_broken[row] += variable.upper * variable.coefficients[row];
    }

    void give(const std::vector<int>& demands)
    {
        std::vector<Variable> variables;
        for (const int demand : demands) {
            Variable& variable = variables.emplace_back(variableOf(m_demands[demand]));
            // A broken demand stays in the rows' bounds at its full cost, and its variable takes that back.
            if (std::exchange(m_states[demand], State::Given) == State::Broken)
                variable.lower = -std::exchange(variable.upper, 0);
        }
        m_programme.add(variables);
    }

    [[nodiscard]] Vertex vertexOf(const std::vector<double>& duals) const
    {
        Vertex vertex;
        double origin = 0;
        for (int segment = 0; segment < m_segments; ++segment) {
            vertex.gains.push_back(std::max(duals[segment], 0.0));
            origin += m_origins[segment] * vertex.gains.back();
        }
        for (int row = m_segments; row < m_rowCount; ++row)
            vertex.thresholds.push_back(duals[row] + origin);
        return vertex;
    }

    /// How far each demand is broken; below zero where it is met.
    [[nodiscard]] std::vector<double> excessesOf(const Utilities& utilities) const
    {
        const std::vector<double> values = utilities.ofRows(m_problem);
        std::vector<double> excess(m_demands.size());
        std::ranges::transform(m_demands, excess.begin(), [&](const Demand& demand) {
            return m_problem.margin +
                   demand.sign * (values[demand.row] - utilities.thresholds[demand.threshold]);
        });
        return excess;
    }

    const UtilityProblem& m_problem;
    std::vector<Demand> m_demands;
    int m_segments;
    int m_rowCount;
    double m_scale; ///< Brings the dearest demand's cost to 1.
    LinearProgramme m_programme;
    std::vector<State> m_states;
    std::vector<double> m_broken;  ///< By row: what the demands taken as broken add to it.
    std::vector<double> m_origins; ///< By segment: the commoner of 0 and 1, taken off to leave more zeros.
};

/// The solution that moves a weight furthest up (`direction` 1) or down (-1) for `allowance` more error. A
/// reward for that weight changes only the dual's bounds, so each solve is a few steps from the last. The
/// reward is adjusted until a chord across the limit and a tangent pin the weight between them.
Result<Utilities> pushWeight(Sifter& sifter, const UtilityProblem& problem, const Utilities& optimum,
                             int criterion, int direction, double allowance)
{
    constexpr double likelyMove = 0.03;
    constexpr int mostSolves = 20;
    const auto reachOf = [&](const Utilities& each) { return direction * each.weights(problem)[criterion]; };
    const double limit = optimum.error + allowance;
    Utilities best = optimum;
    Utilities inside = optimum; // the nearest solutions found on each side of the limit
    std::optional<Utilities> outside;
    double ceiling = direction > 0 ? 1 : 0;
    double reward = allowance / likelyMove;
    for (int solves = 0; solves < mostSolves && ceiling - reachOf(best) > UtilitySolution::precision;
         ++solves) {
        TRY_ASSIGN(const Vertex vertex,
                   sifter.solve(criterion, direction * reward, reward * UtilitySolution::precision / 2));
        ceiling = std::min(ceiling, reachOf(vertex) + (limit - vertex.error + vertex.overlooked) / reward);
        if (vertex.error <= limit ? reachOf(vertex) > reachOf(inside)
                                  : !outside || vertex.error < outside->error)
            (vertex.error <= limit ? inside : outside.emplace()) = vertex;
        const bool isBracketed = outside && reachOf(*outside) > reachOf(inside);
        Utilities last = isBracketed ? sifter.lastWithin(limit, inside, *outside) : inside;
        if (reachOf(last) > reachOf(best))
            best = std::move(last);

        // With many rows the error rises smoothly, as a power of the move. With few, only chords will do.
        const double rise = vertex.error - optimum.error;
        const double power = reward * (reachOf(vertex) - reachOf(optimum)) / rise;
        if (solves < 2 && rise > allowance / 100 && power > 1)
            reward *= std::pow(1.1 * allowance / rise, 1 - 1 / power);
        else if (isBracketed)
            reward = (outside->error - inside.error) / (reachOf(*outside) - reachOf(inside));
        else
            reward *= 2;
    }
    return best;
}

} // namespace

std::vector<double> Utilities::weights(const UtilityProblem& problem) const
{
    std::vector<double> all(problem.criteria.back() + 1);
    for (size_t segment = 0; segment < gains.size(); ++segment)
        all[problem.criteria[segment]] += gains[segment];
    return all;
}

std::vector<double> Utilities::ofRows(const UtilityProblem& problem) const
{
    const std::vector<float> factors(gains.begin(), gains.end());
    Dense values(problem.passed.rows(), 1);
    multiply(problem.passed, factors.data(), 1, values);
    return {values.column(0), values.column(0) + values.rows()};
}

Result<UtilitySolution> solveUtilities(const UtilityProblem& problem, double tolerance, int mostRanges,
                                       Progress progress)
{
    // Ever larger samples, each of which tells the next which demands are near their thresholds.
    std::optional<Sifter> sifter;
    std::optional<Utilities> optimum;
    for (size_t most = 400; most == 400 || most / 4 < problem.classes.size(); most *= 4) {
        sifter.emplace(problem, demandsOf(problem, most), optimum ? &*optimum : nullptr, progress);
        TRY_ASSIGN(optimum, sifter->solve(-1, 0, 0));
    }
    UtilitySolution solution{*optimum, *optimum};
    progress.advance(tolerance > 0 ? 0.1 : 1);
    if (tolerance <= 0)
        return solution;

    constexpr double leastAllowance = 1e-4; // classes that separate have no error to take a share of
    const double allowance = std::max(tolerance * optimum->error, leastAllowance);
    const std::vector<double> weights = optimum->weights(problem);
    std::vector<int> criteria = bestFirst(weights);
    criteria.resize(std::min<size_t>(criteria.size(), mostRanges));
    solution.leastWeights = solution.mostWeights = std::vector(weights.size(), missing);
    int count = 0;
    for (const int direction : {-1, 1}) {
        for (const int criterion : criteria) {
            TRY_ASSIGN(const Utilities end,
                       pushWeight(*sifter, problem, *optimum, criterion, direction, allowance));
            (direction < 0 ? solution.leastWeights : solution.mostWeights)[criterion] =
                end.weights(problem)[criterion];
            solution.average = blend(std::move(solution.average), end, 1.0 / ++count);
            progress.advance(0.45 / double(criteria.size()));
        }
    }
    return solution;
}

} // namespace tickmark
