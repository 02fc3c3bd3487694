#pragma once

#include "core/learning/Dense.h"

namespace tickmark {

struct SparseEntry
{
    int index = 0;
    float value = 0;
};

/// A row's entries that are not zero, in order of index.
using SparseRow = std::vector<SparseEntry>;

struct SparseMatrix
{
    int width = 0;
    std::vector<SparseRow> rows;

    [[nodiscard]] int rowCount() const { return int(rows.size()); }
    [[nodiscard]] SparseMatrix transposed() const;
    /// How many rows make a piece of work worth handing to a thread.
    [[nodiscard]] int blockRows() const;
};

// In these kernels, vectors are as long as the padded columns of `table`.

/// `out` becomes the sum of each entry's value times its column of `table`.
void weightedSum(const SparseRow& entries, const Dense& table, float* out);

/// Shares each entry's value among the places of a vector, in proportion to `own` times the entry's column
/// of `table`. `out` becomes the sum of the shares. Every such product must have a positive sum.
void sharedSum(const SparseRow& entries, const Dense& table, const float* own, float* out);

} // namespace tickmark
