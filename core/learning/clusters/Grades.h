#pragma once

#include "core/learning/search/Genetic.h"

namespace tickmark {

/// Clusters in order from sound to at risk, checked against rough-set scores (Hou 2016).
struct Grades
{
    QStringList names;
    Genes centres;             ///< One after another.
    std::vector<double> rates; ///< By grade: its share of positives. Empty with no labels.
    std::vector<int> ofRows;
    std::vector<double> scores; ///< By row: the composite score from 0 to 1. Higher is sounder.
    /// The share of rows that keep their grade when grades of the same sizes are dealt out by score.
    double agreement = 0;
};

/// What is known of which rows are sound: their labels, or else which way the indicators point.
struct Soundness
{
    std::vector<ClassLabel> labels;
    std::vector<int>
        directions; ///< By indicator: 1 where higher is sounder, -1 where lower is, and 0 if unknown.
};

/// `context` holds the settings of kMeansLearner(). The frame must have no blanks.
Result<Grades> gradeRows(const Frame& frame, const Soundness& soundness, FitContext context);

[[nodiscard]] double agreementOf(const std::vector<int>& grades, const std::vector<double>& scores);

} // namespace tickmark
