#pragma once

#include "core/evaluation/AnalysisData.h"
#include "core/evaluation/Explanation.h"

namespace tickmark {

/// Which company-years are ranked.
struct Scope
{
    enum class Kind { LatestYear, EveryYear, OneYear };
    Kind kind = Kind::LatestYear;
    int year = 0;
};

struct ScreenedRow
{
    double score = missing; ///< Missing outside the scope, and where too few indicators are known.
    int model = 0;          ///< Which of the screening's models gave it.
    bool isSparse = false;  ///< It lacks over a third of what a training row had.
    bool isOutside = false; ///< Over a tenth of its indicators lie outside the training rows' range.
    bool wasTrainedOn = false;
    bool isExcluded = false; ///< A bank or the like, which the model does not suit. It has no score.
};

/// The rows of a project that lie within a scope, scored by fitted models or, with none, by how unusual it
/// is.
struct Screening
{
    AnalysisData analysis;
    Scope scope;
    QString title;
    std::vector<ModelPtr> models; ///< All read the same inputs.
    std::vector<ModelInput> inputs;
    Frame frame;
    std::vector<ScreenedRow> rows;  ///< One for each of the panel's.
    bool marksTrainingRows = false; ///< Only a run of this project can tell which rows it trained on.
    QStringList warnings;
    QString lack; ///< The warning, if any, that names the inputs that the project lacks.
    std::vector<std::vector<float>> sortedColumns; ///< Only where there is no model.

    [[nodiscard]] bool isAnomaly() const { return models.empty(); }
    [[nodiscard]] bool isSimulated() const;
    [[nodiscard]] Explanation explain(int row) const;
};

using ScreeningPtr = std::shared_ptr<const Screening>;

/// The model's inputs from this project, matched by id. An own formula must be the same in both.
[[nodiscard]] Frame inputsFor(const AnalysisData& analysis, const Model& model, Progress progress = {});

/// `rows` may say which model is to score each row, and which to exclude; otherwise the first scores all.
/// Fails where the project lacks most of the inputs.
Result<Screening> screen(const AnalysisData& analysis, std::vector<ModelPtr> models, Scope scope,
                         Progress progress = {}, std::vector<ScreenedRow> rows = {});

inline constexpr int leastRowsForAnomalies = 20;

/// A row's score is the mean, over its known indicators, of -ln(the share of rows that lie as far out on
/// either side), among all rows whatever the scope. An ordinary row scores about 1.
Result<Screening> screenForAnomalies(const AnalysisData& analysis, Scope scope, Progress progress = {});

struct Shortlist
{
    std::vector<int> rows;                    ///< The highest score first, and rows with none last.
    std::vector<std::vector<Reason>> reasons; ///< The top three of each of the first rows.
};

Result<Shortlist> shortlist(const Screening& screening, int explainedRows, Progress progress = {});

} // namespace tickmark
