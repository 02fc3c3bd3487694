#include "core/learning/clusters/KMeans.h"

#include "core/support/Moments.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <numeric>

namespace tickmark {
namespace {

template <typename Range>
double dot(const Range& a, const Range& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Finds the nearest centre by the largest product, less half the centre's squared length.
class Centres
{
public:
    Centres(const Genes& genes, size_t width) : m_values(genes.begin(), genes.end())
    {
        for (size_t start = 0; start < genes.size(); start += width) {
            const std::span centre = std::span(genes).subspan(start, width);
            m_halfSquares.push_back(float(dot(centre, centre) / 2));
        }
    }

    [[nodiscard]] int count() const { return int(m_halfSquares.size()); }

    [[nodiscard]] std::vector<int> nearest(const Dense& block) const
    {
        Dense products(block.rows(), count());
        multiply(block, m_values.data(), count(), products);
        std::vector<int> nearest(block.rows());
        for (int row = 0; row < block.rows(); ++row) {
            float best = products.column(0)[row] - m_halfSquares[0];
            int choice = 0;
            for (int centre = 1; centre < count(); ++centre) {
                const float closeness = products.column(centre)[row] - m_halfSquares[centre];
                choice += (closeness > best) * (centre - choice);
                best = std::max(best, closeness);
            }
            nearest[row] = choice;
        }
        return nearest;
    }

private:
    std::vector<float> m_values;
    std::vector<float> m_halfSquares;
};

Genes randomRows(const Frame& frame, int count, Random& random)
{
    std::vector<int> rows = firstIndexes(frame.rowCount());
    for (int place = 0; place < count; ++place)
        std::swap(rows[place], rows[place + random.below(frame.rowCount() - place)]);
    const std::vector<float> values = rowMajor(frame, std::span(rows).first(count));
    return {values.begin(), values.end()};
}

class CentreSets : public Species
{
public:
    CentreSets(const PointCloud& points, int count, Progress progress)
        : m_points(points), m_count(count), m_width(points.frame().columnCount()), m_progress(progress)
    {
    }

    [[nodiscard]] Genes create(Random& random) const override
    {
        return randomRows(m_points.frame(), m_count, random);
    }

    /// A whole centre moves to a random row: the next step would undo a change to one gene.
    void mutate(Genes& genes, double rate, Random& random) const override
    {
        if (!random.chance(rate))
            return;
        const std::array row{random.below(m_points.frame().rowCount())};
        std::ranges::copy(rowMajor(m_points.frame(), row), genes.begin() + m_width * random.below(m_count));
    }

    void align(const Genes& genes, Genes& mate) const override
    {
        const auto gap = [&](int own, int other) {
            double total = 0;
            for (int column = 0; column < m_width; ++column)
                total += std::pow(genes[own * m_width + column] - mate[other * m_width + column], 2);
            return total;
        };
        for (int own = 0; own < m_count; ++own) {
            const int closest = std::ranges::min(std::views::iota(own, m_count), {},
                                                 [&](int other) { return gap(own, other); });
            if (closest != own)
                std::swap_ranges(mate.begin() + own * m_width, mate.begin() + (own + 1) * m_width,
                                 mate.begin() + closest * m_width);
        }
    }

    Result<void> assess(std::vector<Individual>& population) override
    {
        parallelFor(int(population.size()), [&](int index) {
            if (!m_progress.isCancelled())
                population[index].fitness = 1 / (1 + m_points.step(population[index].genes));
        });
        TRY(m_progress.check());
        const bool isFinite =
            std::ranges::all_of(population, [](const Individual& each) { return each.fitness > 0; });
        return isFinite ? Result<void>() : needsScaling();
    }

private:
    const PointCloud& m_points;
    int m_count;
    ptrdiff_t m_width;
    Progress m_progress;
};

} // namespace

PointCloud::PointCloud(Frame frame) : m_frame(std::move(frame)), m_blocks(denseBlocks(m_frame, 512))
{
    for (const Values& column : m_frame.columns)
        m_squares += dot(*column, *column);
}

std::vector<int> PointCloud::nearest(const Genes& centres) const
{
    const Centres finder(centres, m_frame.columnCount());
    std::vector<int> all;
    for (const Dense& block : m_blocks)
        std::ranges::copy(finder.nearest(block), std::back_inserter(all));
    return all;
}

double PointCloud::step(Genes& centres) const
{
    const size_t width = m_frame.columnCount();
    const Centres finder(centres, width);
    std::vector<int> sizes(finder.count());
    std::vector<double> totals(centres.size());
    std::vector<float> sums(centres.size());
    for (const Dense& block : m_blocks) {
        Dense members(block.rows(), finder.count());
        for (int row = 0; const int centre : finder.nearest(block)) {
            members.column(centre)[row++] = 1;
            ++sizes[centre];
        }
        crossProducts(members, finder.count(), block, sums.data());
        std::ranges::transform(totals, sums, totals.begin(), std::plus());
    }
    double error = m_squares;
    for (size_t gene = 0; gene < centres.size(); ++gene) {
        if (const int size = sizes[gene / width]; size > 0) {
            centres[gene] = totals[gene] / size;
            error -= centres[gene] * totals[gene];
        }
    }
    return std::max(error, 0.0);
}

Result<Clustering> PointCloud::settle(Genes centres, Progress progress) const
{
    constexpr size_t mostSteps = 300;
    Clustering clustering{std::move(centres)};
    std::vector<double>& errors = clustering.errors;
    while (errors.size() < 2 ||
           (errors.back() < errors.end()[-2] * (1 - 1e-7) && errors.size() < mostSteps)) {
        TRY(progress.check());
        errors.push_back(step(clustering.centres));
    }
    if (!std::isfinite(errors.back()))
        return needsScaling();
    return clustering;
}

Result<Clustering> PointCloud::plain(int count, Random random, Progress progress) const
{
    return settle(randomRows(m_frame, count, random), progress);
}

Result<Clustering> PointCloud::genetic(int count, const Breeding& breeding, Random random, Progress progress,
                                       const Onlooker& onlooker) const
{
    CentreSets species(*this, count, progress);
    TRY_ASSIGN(Evolution evolution, evolve(species, breeding, random, progress, onlooker));
    Clustering clustering{std::move(evolution.best.genes)};
    for (const double fitness : evolution.bestFitness)
        clustering.errors.push_back(1 / fitness - 1);
    return clustering;
}

PrincipalPlane::PrincipalPlane(const Frame& frame)
{
    // Power iteration, which costs little however many indicators there are.
    const Dense points(frame, firstIndexes(frame.rowCount()));
    std::vector<float> first(points.columns());
    Random random(0);
    for (const int component : {0, 1}) {
        std::vector<float> axis(points.columns());
        std::ranges::generate(axis, [&] { return float(random.uniform(0.5, 1)); });
        Dense projected(points.rows(), 1);
        const std::span along(projected.column(0), points.rows());
        for (int round = 0; round < 60; ++round) {
            if (round > 0)
                crossProducts(projected, 1, points, axis.data());
            const double overlap = dot(axis, first);
            std::ranges::transform(axis, first, axis.begin(),
                                   [&](float own, float other) { return float(own - overlap * other); });
            const double length = std::max(std::sqrt(dot(axis, axis)), 1e-20);
            std::ranges::transform(axis, axis.begin(), [&](float own) { return float(own / length); });
            multiply(points, axis.data(), 1, projected);
            const float mean = m_origin[component] = float(momentsOf(along).mean());
            std::ranges::transform(along, along.begin(), [&](float place) { return place - mean; });
        }
        m_axes[component] = first = axis;
    }
}

Exhibit::Trace PrincipalPlane::placesOf(std::span<const float> points) const
{
    Exhibit::Trace places;
    for (size_t start = 0; start < points.size(); start += m_axes[0].size()) {
        const std::span point = points.subspan(start, m_axes[0].size());
        places.x.push_back(dot<std::span<const float>>(point, m_axes[0]) - m_origin[0]);
        places.y.push_back(dot<std::span<const float>>(point, m_axes[1]) - m_origin[1]);
    }
    return places;
}

} // namespace tickmark
