#pragma once

#include "core/indicators/Catalogue.h"

namespace tickmark {

/// The text of docs/indicators.md, made from the definitions that do the computing.
[[nodiscard]] QString indicatorReference(const Catalogue& catalogue);

} // namespace tickmark
