#pragma once

#include "core/text/TextStep.h"

namespace tickmark {

/// By term of the corpus: whether it would tell a model which company wrote a text, or would name a company
/// to whoever reads the model. That is so of
/// - a term that fewer than three of the rows' companies use, as with products, people and places;
/// - any word of a name or a ticker in the project, unless it is a dictionary word that most of the rows'
///   companies use, such as "income", and no company is called just that.
[[nodiscard]] std::vector<bool> identifyingTerms(const TextRows& rows);

} // namespace tickmark
