#include "core/text/SparsePca.h"

#include "core/support/Parallel.h"

#include <Eigen/Eigenvalues>

namespace tickmark {
namespace {

constexpr int mostExactRows = 320;
constexpr int iterations = 5;
constexpr int blockColumns = 512;

// A set of vectors over the matrix's rows is a Dense with a row for each vector.
using Mapped = Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>>;

Eigen::MatrixXd blockOf(const Dense& x, int begin, int end)
{
    return Mapped(x.column(begin), x.rows(), end - begin, Eigen::OuterStride<>(x.stride())).cast<double>();
}

Dense product(const SparseMatrix& matrix, const Dense& table, Progress progress)
{
    Dense result(table.rows(), matrix.rowCount());
    parallelBlocks(matrix.rowCount(), matrix.blockRows(), [&](int begin, int end) {
        for (int row = begin; row < end && !progress.isCancelled(); ++row)
            weightedSum(matrix.rows[row], table, result.column(row));
    });
    return result;
}

/// Takes each vector's mean from it, and gives the means. Centred vectors centre the matrix that they meet.
std::vector<float> centre(Dense& x)
{
    std::vector<double> sums(x.rows());
    for (int column = 0; column < x.columns(); ++column) {
        for (int row = 0; row < x.rows(); ++row)
            sums[row] += x.column(column)[row] / double(x.columns());
    }
    for (int column = 0; column < x.columns(); ++column) {
        for (int row = 0; row < x.rows(); ++row)
            x.column(column)[row] -= float(sums[row]);
    }
    return {sums.begin(), sums.end()};
}

/// The dot products of the vectors of `a` with those of `b`.
Eigen::MatrixXd dotProducts(const Dense& a, const Dense& b, Progress progress)
{
    Eigen::MatrixXd sum = Eigen::MatrixXd::Zero(a.rows(), b.rows());
    for (int begin = 0; begin < a.columns() && !progress.isCancelled(); begin += blockColumns) {
        const int end = std::min(begin + blockColumns, a.columns());
        const Eigen::MatrixXd right = blockOf(b, begin, end).transpose();
        sum.noalias() += blockOf(a, begin, end) * right;
    }
    return sum;
}

struct Rotation
{
    Dense vectors;
    std::vector<double> eigenvalues;
};

/// Turns the vectors by the largest eigenvectors of `symmetric`, each over the root of its eigenvalue.
Rotation whiten(const Dense& x, const Eigen::MatrixXd& symmetric, int most, double floor, Progress progress)
{
    Rotation rotation;
    if (x.rows() == 0 || progress.isCancelled())
        return rotation;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
    const int last = x.rows() - 1;
    for (int index = last; index >= 0 && last - index < most; --index) {
        if (solver.eigenvalues()[index] > floor * std::max(solver.eigenvalues()[last], 1e-3))
            rotation.eigenvalues.push_back(solver.eigenvalues()[index]);
    }
    Dense turn(int(rotation.eigenvalues.size()), x.rows());
    for (int from = 0; from < x.rows(); ++from) {
        for (int to = 0; to < turn.rows(); ++to)
            turn.column(from)[to] =
                float(solver.eigenvectors()(from, last - to) / std::sqrt(rotation.eigenvalues[to]));
    }
    rotation.vectors = Dense(turn.rows(), x.columns());
    parallelBlocks(x.columns(), blockColumns, [&](int begin, int end) {
        SparseRow entries(x.rows());
        for (int column = begin; column < end && !progress.isCancelled(); ++column) {
            for (int row = 0; row < x.rows(); ++row)
                entries[row] = {row, x.column(column)[row]};
            weightedSum(entries, turn, rotation.vectors.column(column));
        }
    });
    return rotation;
}

double sumOfSquares(const SparseMatrix& byColumn)
{
    double total = 0;
    for (const SparseRow& column : byColumn.rows) {
        double sum = 0;
        for (const SparseEntry& entry : column) {
            sum += entry.value;
            total += double(entry.value) * entry.value;
        }
        total -= sum * sum / byColumn.width;
    }
    return total;
}

void fixSigns(Dense& loadings)
{
    std::vector<float> largest(loadings.rows());
    for (int term = 0; term < loadings.columns(); ++term) {
        for (int row = 0; row < loadings.rows(); ++row) {
            if (std::abs(loadings.column(term)[row]) > std::abs(largest[row]))
                largest[row] = loadings.column(term)[row];
        }
    }
    for (int term = 0; term < loadings.columns(); ++term) {
        for (int row = 0; row < loadings.rows(); ++row)
            loadings.column(term)[row] *= std::copysign(1.0F, largest[row]);
    }
}

} // namespace

std::vector<float> PrincipalComponents::project(const SparseRow& row) const
{
    std::vector<float> scores(loadings.stride());
    weightedSum(row, loadings, scores.data());
    scores.resize(count());
    std::ranges::transform(scores, offsets, scores.begin(), std::minus());
    return scores;
}

Result<PrincipalComponents> principalComponents(const SparseMatrix& matrix, int most, Random random,
                                                Progress progress)
{
    const SparseMatrix byColumn = matrix.transposed();
    const auto timesGram = [&](const Dense& vectors) {
        Dense result = product(matrix, product(byColumn, vectors, progress), progress);
        centre(result);
        return result;
    };
    const int rows = matrix.rowCount();
    const int sought = most + 10 + most / 8;
    const bool isExact = rows <= std::max(mostExactRows, sought);
    Dense basis(isExact ? rows : sought, rows);
    for (int column = 0; column < rows; ++column) {
        for (int row = 0; row < basis.rows(); ++row)
            basis.column(column)[row] = float(isExact ? row == column : random.uniform(-1, 1));
    }
    centre(basis);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        if (!isExact) {
            const Dense next = timesGram(basis);
            basis = whiten(next, dotProducts(next, next, progress), sought, 1e-10, progress).vectors;
            centre(basis);
        }
        progress.advance(1.0 / iterations);
        TRY(progress.check());
    }

    const Rotation found =
        whiten(basis, dotProducts(basis, timesGram(basis), progress), most, 1e-5, progress);
    TRY(progress.check());
    PrincipalComponents components{product(byColumn, found.vectors, progress)};
    fixSigns(components.loadings);
    Dense scores = product(matrix, components.loadings, progress);
    components.offsets = centre(scores);
    const double total = sumOfSquares(byColumn);
    for (const double eigenvalue : found.eigenvalues)
        components.shares.push_back(eigenvalue / total);
    TRY(progress.check());
    return components;
}

} // namespace tickmark
