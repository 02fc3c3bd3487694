#pragma once

#include "core/evaluation/Screening.h"
#include "core/report/Document.h"

namespace tickmark {

/// The header of the ranked list; its rows come from screeningRow().
[[nodiscard]] Table screeningShape(const Screening& screening);
[[nodiscard]] std::vector<Cell> screeningRow(const Screening& screening, const Shortlist& list, int place);

[[nodiscard]] QString scoreText(const Screening& screening, double score);
/// Why a row's score deserves less trust, if it does.
[[nodiscard]] QString caveatsOf(const ScreenedRow& row);
/// What gave the scores, and on what it was trained.
[[nodiscard]] QString describeScreening(const Screening& screening);
[[nodiscard]] QString describeScope(Scope scope);

/// What a model makes of one company in the year of `row` and in its others, with the model's card.
[[nodiscard]] Blocks secondOpinion(const Screening& screening, int row);

/// The rows that have reasons, and a waterfall for each of the first few.
[[nodiscard]] Document screeningReport(const QString& projectName, const Screening& screening,
                                       const Shortlist& list);

} // namespace tickmark
