#pragma once

#include "core/import/meanings/Dictionary.h"

namespace tickmark::importing {

/// What a caption that is not in the dictionary may mean in a statement, the likeliest first: by its
/// keywords, and then by its likeness to the captions that filers print.
[[nodiscard]] std::vector<CaptionMatch> likelyMeanings(const QString& caption, Statement statement);

/// Why a caption may mean an item, for the user.
[[nodiscard]] QString reasonFor(const CaptionMatch& match);

} // namespace tickmark::importing
