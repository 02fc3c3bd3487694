#pragma once

#include "core/support/Progress.h"

#include <vector>

namespace tickmark {

struct TextChange
{
    enum class Kind { Kept, Removed, Added };

    Kind kind = Kind::Kept;
    QString text;

    bool operator==(const TextChange&) const = default;
};

/// What turns `before` into `after`. Sentences are paired first, and then the words of a sentence that was
/// reworded. Without the removed parts it reads as `after`; without the added, as `before` but for spacing.
Result<std::vector<TextChange>> changesBetween(const QString& before, const QString& after,
                                               Progress progress = {});

/// Of the later text's letters and digits, the share that is new.
[[nodiscard]] double addedShare(const std::vector<TextChange>& changes);

} // namespace tickmark
