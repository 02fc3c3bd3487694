#pragma once

#include "ui/Page.h"

namespace tickmark {

/// `methods` as the first of three tabs, beside the papers' studies and grading.
[[nodiscard]] Page* withStudyTabs(Shell& shell, Page* methods);

/// Runs a paper's comparison on the project, and shows its report.
[[nodiscard]] Page* makeStudiesTab(Shell& shell);
/// Grades the companies without labels.
[[nodiscard]] Page* makeGradesTab(Shell& shell);

} // namespace tickmark
