#pragma once

#include "core/learning/Frame.h"

namespace tickmark {

/// A matrix of floats stored column after column, each padded with zeros to whole vectors of any processor.
class Dense
{
public:
    static constexpr int padding = 32;

    Dense() = default;
    Dense(int rows, int columns)
        : m_rows(rows), m_columns(columns), m_stride((rows + padding - 1) / padding * padding),
          m_values(size_t(m_stride) * columns)
    {
    }

    /// The given rows of a frame, and after its indicators a column of ones where `withOnes` asks for it.
    Dense(const Frame& frame, std::span<const int> rows, bool withOnes = false);

    [[nodiscard]] int rows() const { return m_rows; }
    [[nodiscard]] int columns() const { return m_columns; }
    [[nodiscard]] int stride() const { return m_stride; }
    [[nodiscard]] float* column(int index) { return m_values.data() + size_t(index) * m_stride; }
    [[nodiscard]] const float* column(int index) const { return m_values.data() + size_t(index) * m_stride; }

private:
    int m_rows = 0;
    int m_columns = 0;
    int m_stride = 0;
    std::vector<float> m_values;
};

/// A frame as blocks of consecutive rows, each small enough to stay in the processor's cache.
[[nodiscard]] std::vector<Dense> denseBlocks(const Frame& frame, int blockRows, bool withOnes = false);

/// A frame's rows, one after another.
[[nodiscard]] std::vector<float> rowMajor(const Frame& frame, std::span<const int> rows);

// The kernels below use the widest vector instructions that the processor has.

/// Column k of `out` becomes `x` times the k-th run of x.columns() `weights`, for k below `count`.
void multiply(const Dense& x, const float* weights, int count, Dense& out);

/// out[i * b.columns() + j] becomes the dot product of column i of `a` with column j of `b`, for i below
/// `count`.
void crossProducts(const Dense& a, int count, const Dense& b, float* out);

/// Replaces the first `count` columns, padding included, by their sigmoids.
void applySigmoid(Dense& x, int count);

/// Replaces each value v of the first `count` columns by exp(v), taking v as at most 0.
void applyDecay(Dense& x, int count);

} // namespace tickmark
