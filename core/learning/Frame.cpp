#include "core/learning/Frame.h"

#include "core/support/Parallel.h"
#include "core/support/Sorting.h"

#include <algorithm>
#include <numeric>

namespace tickmark {

std::vector<int> Frame::companies() const
{
    std::vector<int> companies(rowCount());
    std::ranges::transform(*facts, companies.begin(), &RowContext::company);
    return companies;
}

Frame Frame::withRows(std::span<const int> rows) const
{
    Frame frame = *this;
    frame.facts = std::make_shared<std::vector<RowContext>>(gather(*facts, rows));
    parallelBlocks(columnCount(), 8, [&](int begin, int end) {
        for (int index = begin; index < end; ++index)
            frame.columns[index] = share(gather(column(index), rows));
    });
    return frame;
}

Frame Frame::withColumns(std::span<const int> kept) const
{
    Frame frame = *this;
    const std::vector<QString> keptIds = gather(ids, kept);
    frame.ids = QStringList(keptIds.begin(), keptIds.end());
    frame.columns = gather(columns, kept);
    return frame;
}

TrainingSet TrainingSet::withRows(std::span<const int> rows) const
{
    return {frame.withRows(rows), gather(labels, rows)};
}

std::vector<int> TrainingSet::rowsOf(ClassLabel label) const
{
    std::vector<int> rows;
    for (int row = 0; row < int(labels.size()); ++row) {
        if (labels[row] == label)
            rows.push_back(row);
    }
    return rows;
}

ClassLabel TrainingSet::minority() const
{
    return 2 * std::ranges::count(labels, 1) <= std::ssize(labels) ? 1 : 0;
}

std::vector<float> sortedKnown(std::span<const float> values)
{
    std::vector<float> known(values.size());
    size_t count = 0;
    for (const float value : values) {
        known[count] = value;
        count += !std::isnan(value);
    }
    known.resize(count);
    sortAscending(known);
    return known;
}

std::vector<int> thinned(const std::vector<int>& rows, size_t most)
{
    std::vector<int> kept(std::min(most, rows.size()));
    for (size_t place = 0; place < kept.size(); ++place)
        kept[place] = rows[place * rows.size() / kept.size()];
    return kept;
}

std::vector<int> firstIndexes(int count)
{
    std::vector<int> indexes(count);
    std::iota(indexes.begin(), indexes.end(), 0);
    return indexes;
}

} // namespace tickmark
