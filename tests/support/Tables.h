#pragma once

#include "core/evaluation/Runner.h"

namespace tickmark::testing {

/// Invented company-years of ready-made indicators x0, x1 and so on, with the label `fraud`.
struct TableRecipe
{
    int companies = 200;
    int years = 1;
    int columns = 6;
    double positiveShare = 0.25;
    double signal =
        1.5; ///< How far x0, and half as far x1, lie higher in a positive row. The rest are noise.
    double blankShare = 0;
    quint64 seed = 1;
};

/// Its columns are the indicators in order, and then the label.
[[nodiscard]] Source makeTable(const TableRecipe& recipe);
[[nodiscard]] AnalysisData analysisDataFrom(std::vector<SourcePtr> sources);
[[nodiscard]] AnalysisData analysisDataFrom(Source source);
[[nodiscard]] QByteArray tableCsv(const Source& source);

/// A method of the given JSON steps and learner.
[[nodiscard]] Method methodFrom(const QByteArray& json);
/// The mean AUC over the folds.
[[nodiscard]] double aucOf(const AnalysisData& analysis, const RunRequest& request);

} // namespace tickmark::testing
