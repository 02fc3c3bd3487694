#pragma once

#include "core/learning/Component.h"

namespace tickmark {

/// A step that keeps some indicators as they are and drops the rest.
class SelectionStep : public Step
{
public:
    using Step::Step;

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const final;
    [[nodiscard]] TransformPtr load(ArchiveReader& archive, int inputCount) const final;

protected:
    /// The columns to keep.
    virtual Result<std::vector<int>> select(const TrainingSet& data, FitContext context) const = 0;
};

/// The columns in order of falling merit.
[[nodiscard]] std::vector<int> bestFirst(const std::vector<double>& merits);

/// Bars of each column's merit, best first.
[[nodiscard]] Exhibit meritBars(const Frame& frame, const std::vector<double>& merits, const QString& title,
                                const QString& axis);

[[nodiscard]] bool allBelow(std::span<const int> indexes, int count);

} // namespace tickmark
