#include "core/learning/Dense.h"

#include "core/support/Parallel.h"

namespace tickmark {

Dense::Dense(const Frame& frame, std::span<const int> rows, bool withOnes)
    : Dense(int(rows.size()), frame.columnCount() + withOnes)
{
    for (int index = 0; index < frame.columnCount(); ++index) {
        const float* from = frame.column(index).data();
        float* to = column(index);
        for (size_t row = 0; row < rows.size(); ++row)
            to[row] = from[rows[row]];
    }
    if (withOnes)
        std::fill_n(column(m_columns - 1), m_rows, 1.0F);
}

std::vector<Dense> denseBlocks(const Frame& frame, int blockRows, bool withOnes)
{
    const std::vector<int> rows = firstIndexes(frame.rowCount());
    std::vector<Dense> blocks((frame.rowCount() + blockRows - 1) / blockRows);
    parallelBlocks(frame.rowCount(), blockRows, [&](int begin, int end) {
        blocks[begin / blockRows] = Dense(frame, std::span(rows).subspan(begin, end - begin), withOnes);
    });
    return blocks;
}

std::vector<float> rowMajor(const Frame& frame, std::span<const int> rows)
{
    const size_t width = frame.columnCount();
    std::vector<float> values(rows.size() * width);
    for (size_t column = 0; column < width; ++column) {
        const float* from = frame.columns[column]->data();
        for (size_t row = 0; row < rows.size(); ++row)
            values[row * width + column] = from[rows[row]];
    }
    return values;
}

} // namespace tickmark
