#pragma once

#include "core/evaluation/Experiment.h"

// What reading text changes in an experiment: which indicators it needs, and which rows may count.
namespace tickmark {

/// In a list of indicators, stands for none: the method's text steps make all that it learns from.
inline constexpr QStringView noIndicators = u"none";

/// The families of text features that the project's documents allow. They are named like indicators.
[[nodiscard]] std::vector<OfferedIndicator> offeredTextInputs(const Panel& panel);

/// Turns each family among the request's indicators into a step of its method.
Result<void> adoptTextInputs(RunRequest& request, const Panel& panel);

/// Whether a step of the recipe finds text to read in this panel.
[[nodiscard]] bool readsText(const Recipe& recipe, const Panel& panel);

/// Takes the label from each row that a method of text must not learn from or be judged on: frauds that
/// were public before the period ended, and what a "text-sample" step leaves out. Gives their counts in
/// words.
Result<QStringList> applyTextSample(const Recipe& recipe, LabelledRows& rows, Progress progress);

} // namespace tickmark
