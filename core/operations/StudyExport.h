#pragma once

#include "core/evaluation/Grading.h"
#include "core/evaluation/Study.h"

namespace tickmark {

/// A study's figures, as the command line prints them.
[[nodiscard]] QJsonObject studyJson(const StudyResult& result);

/// company,fiscal_year,grade,score for each of the panel's rows; the last two are empty for one with no
/// grade.
[[nodiscard]] QByteArray gradesCsv(const Grading& grading);

} // namespace tickmark
