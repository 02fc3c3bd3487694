#pragma once

#include "core/statements/Documents.h"

namespace tickmark {

/// Table 4 of Dong, Liao and Zhang (2018): analyses, news items and messages; the comments on each; the
/// authors of analyses and of messages; the posts for each such author; and followers.
inline constexpr int interactionCount = 11;

[[nodiscard]] QStringList interactionNames();

/// All missing for a row with no post. Authors and followers are missing where the posts do not state them.
[[nodiscard]] std::array<double, interactionCount> interactionsOf(const Documents& documents, int row);

} // namespace tickmark
