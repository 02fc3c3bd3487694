#pragma once

#include "core/evaluation/Grading.h"
#include "core/evaluation/Study.h"
#include "core/report/Document.h"

namespace tickmark {

/// What a study will do, before it is run.
[[nodiscard]] Blocks studyPlan(const Study& study);
[[nodiscard]] Document studyReport(const QString& projectName, const StudyResult& result);

/// The header and the alignment of the list of grades, and its row at `rank`.
[[nodiscard]] Table gradeListShape();
[[nodiscard]] std::vector<Cell> gradeListRow(const Grading& grading, int rank);
/// The warnings and the exhibits.
[[nodiscard]] Blocks gradingBlocks(const Grading& grading);
[[nodiscard]] Document gradingReport(const QString& projectName, const Grading& grading);

} // namespace tickmark
