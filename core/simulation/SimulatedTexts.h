#pragma once

#include "core/statements/Source.h"

namespace tickmark {

/// Larger markets get no text, which would outweigh their figures many times.
inline constexpr int mostRowsWithText = 12'000;

/// An invented MD&A and a few invented posts for each row of a simulated market, put together from stock
/// phrases. Their tone follows the figures. In a year of fraud, management is a little vaguer and a few more
/// posts voice doubt: a signal that we planted, and so no analysis about real text.
[[nodiscard]] std::shared_ptr<const SourceTexts> simulateTexts(const Source& market, quint64 seed);

} // namespace tickmark
