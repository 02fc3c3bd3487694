#pragma once

#include "core/metrics/Splits.h"

namespace tickmark {

/// What a step may know of a row besides its indicators. Never its label.
struct RowContext
{
    int panelRow = -1; ///< -1 for a row that a step made up.
    int company = 0;
    int year = noYear;
    int industry = -1;           ///< -1 where it is unknown.
    float size = float(missing); ///< The logarithm of total assets.
    bool isFinancial = false;    ///< A bank, an insurer or the like.
};

/// One indicator's values. Frames share the columns that a step leaves alone.
using Values = std::shared_ptr<const std::vector<float>>;

[[nodiscard]] inline Values share(std::vector<float> values)
{
    return std::make_shared<const std::vector<float>>(std::move(values));
}

struct PanelContext;

/// Indicators by rows, cheap to copy. A blank is NaN; every other value is finite.
struct Frame
{
    QStringList ids;
    std::vector<Values> columns;
    std::shared_ptr<const std::vector<RowContext>> facts = std::make_shared<std::vector<RowContext>>();
    std::shared_ptr<const PanelContext> panelContext; ///< Null for rows that come from no panel.

    [[nodiscard]] int rowCount() const { return int(facts->size()); }
    [[nodiscard]] int columnCount() const { return int(columns.size()); }
    [[nodiscard]] const std::vector<float>& column(int index) const { return *columns[index]; }
    [[nodiscard]] const RowContext& row(int index) const { return (*facts)[index]; }
    [[nodiscard]] std::vector<int> companies() const;

    [[nodiscard]] Frame withRows(std::span<const int> rows) const;
    [[nodiscard]] Frame withColumns(std::span<const int> kept) const;
};

/// What a step may read beyond its own rows, such as a company's earlier years or its peers. Never a label.
struct PanelContext
{
    std::shared_ptr<const Panel> panel; ///< Without a look at its labels.
    Frame all;                          ///< A row for each of the panel's, before any step.
    std::vector<bool> isHidden;         ///< By row: while a model is fitted, the rows that will test it.
};

/// The rows that a step or a learner may learn from. Every label is 0 or 1.
struct TrainingSet
{
    Frame frame;
    std::vector<ClassLabel> labels;

    [[nodiscard]] TrainingSet withRows(std::span<const int> rows) const;
    [[nodiscard]] std::vector<int> rowsOf(ClassLabel label) const;
    /// The class with fewer rows.
    [[nodiscard]] ClassLabel minority() const;
};

/// The values that are not blank, in ascending order.
[[nodiscard]] std::vector<float> sortedKnown(std::span<const float> values);

/// How many of the ascending `bounds` lie below `value`. There must be at least one.
[[nodiscard]] inline int countBelow(std::span<const float> bounds, float value)
{
    // Without branches, which random data would mispredict.
    size_t base = 0;
    for (size_t length = bounds.size(); length > 1; length -= length / 2)
        base += (bounds[base + length / 2 - 1] < value) * (length / 2);
    return int(base) + (bounds[base] < value);
}

/// The reverse of gather(): puts `values` at `rows` of `whole`.
template <typename T>
void scatter(const std::vector<T>& values, std::span<const int> rows, std::vector<T>& whole)
{
    for (size_t place = 0; place < rows.size(); ++place)
        whole[rows[place]] = values[place];
}

/// At most `most` of the rows, evenly spread.
[[nodiscard]] std::vector<int> thinned(const std::vector<int>& rows, size_t most);

/// 0, 1, ... count - 1.
[[nodiscard]] std::vector<int> firstIndexes(int count);

} // namespace tickmark
