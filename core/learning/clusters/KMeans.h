#pragma once

#include "core/learning/Dense.h"
#include "core/learning/search/Genetic.h"

namespace tickmark {

struct Clustering
{
    Genes centres;              ///< One after another.
    std::vector<double> errors; ///< The sum of squared distances to the centres, after each step.
};

/// Rows to be clustered. The frame must have no blanks.
class PointCloud
{
public:
    explicit PointCloud(Frame frame);

    [[nodiscard]] std::vector<int> nearest(const Genes& centres) const;
    /// Moves each centre to the mean of its rows, and gives their sum of squared distances to it.
    double step(Genes& centres) const;
    /// Steps until the error stops falling.
    Result<Clustering> settle(Genes centres, Progress progress = {}) const;
    /// Plain k-means, from `count` random rows.
    Result<Clustering> plain(int count, Random random, Progress progress = {}) const;
    /// Hou's (2016) search: centres as genes, a fitness of b / (1 + error), one step a generation.
    Result<Clustering> genetic(int count, const Breeding& breeding, Random random, Progress progress = {},
                               const Onlooker& onlooker = {}) const;

    [[nodiscard]] const Frame& frame() const { return m_frame; }

private:
    Frame m_frame;
    std::vector<Dense> m_blocks;
    double m_squares = 0;
};

/// The first two principal components of a frame, which must have no blanks.
class PrincipalPlane
{
public:
    explicit PrincipalPlane(const Frame& frame);

    /// The places on the two components of points given one after another.
    [[nodiscard]] Exhibit::Trace placesOf(std::span<const float> points) const;

private:
    std::array<std::vector<float>, 2> m_axes;
    std::array<float, 2> m_origin{};
};

} // namespace tickmark
