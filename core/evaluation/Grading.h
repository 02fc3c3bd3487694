#pragma once

#include "core/evaluation/Experiment.h"
#include "core/learning/clusters/Grades.h"

namespace tickmark {

/// A project's company-years in grades from sound to at risk. No label is read.
struct Grading
{
    AnalysisData analysis;
    /// Holds the method, the indicators' names, the warnings and the exhibits, and no predictions.
    Run run;
    std::vector<int>
        rows; ///< The panel's rows that have enough figures. `grades` goes by place in this list.
    Grades grades;
    std::vector<int> order; ///< Places, with the riskiest grade first and the lowest score first within it.
};

/// The method that grades unless the user chooses another.
[[nodiscard]] const Method& gradingMethod();

/// The request's learner must be k-means. Its steps that need labels are skipped.
Result<Grading> gradeProject(const AnalysisData& analysis, const RunRequest& request, Progress progress = {});

} // namespace tickmark
