#pragma once

#include "core/learning/learners/TreeGrower.h"

namespace tickmark {

struct ForestPlan
{
    int treeCount = 300;
    int leastLeafRows = 5;
    int columnsPerSplit = 0; ///< 0 takes the square root of the number of columns.
    bool cutsAtRandom = false;
};

struct GrownForest
{
    std::vector<Tree> trees;
    std::vector<double> gains; ///< By column: the mean fall in impurity.
};

/// Breiman's (2001) forest. Each tree's bootstrap draws whole companies, so that out-of-bag scores never
/// rest on another year of the same company. `data` gives the labels and companies of the binned rows.
Result<GrownForest> growForest(const TrainingSet& data, std::span<const BinnedColumn> columns,
                               const ForestPlan& plan, Random random, Progress progress);

[[nodiscard]] ParameterSpec treeCountParameter(int initial);
[[nodiscard]] ParameterSpec leafRowsParameter(int initial);
/// The setting of leafRowsParameter(). Left at its default, it is no more than a tenth of the rows, so that a
/// small table can still be split.
[[nodiscard]] int leastLeafRows(const Learner& learner, const Settings& settings, const TrainingSet& data);
[[nodiscard]] ParameterSpec randomCutsParameter();

} // namespace tickmark
