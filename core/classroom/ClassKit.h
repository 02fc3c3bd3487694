#pragma once

#include "core/report/Document.h"
#include "core/simulation/Market.h"
#include "core/statements/Dataset.h"

namespace tickmark {

/// The figures in use as one source, in the panel's order, with no label, text or trace of their files.
[[nodiscard]] Source withoutAnswers(const Dataset& data);
/// The same, with the companies numbered and not named.
[[nodiscard]] Source withoutNames(const Dataset& data);

/// An exercise on a simulated market.
struct ClassKit
{
    Source market; ///< With its labels, for the teacher.
    Source students;
    Document handout;
    Document key;
};

/// A seed that owes nothing to the clock or the machine, since whoever has the seed can make the key.
[[nodiscard]] quint64 secretSeed();

Result<ClassKit> makeClassKit(MarketSettings settings, Progress progress = {});

} // namespace tickmark
