#pragma once

#include "core/operations/Project.h"
#include "core/statements/TextDocument.h"

namespace tickmark {

/// Puts these lists in place of the project's lists of the same ids. They are kept as a source of their own.
[[nodiscard]] Change setWordLists(std::vector<WordList> lists);

/// How many documents are attached to a company-year, and why the others are not. Empty where there is none.
[[nodiscard]] QString describeAttachment(const Panel& panel);

} // namespace tickmark
