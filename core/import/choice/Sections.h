#pragma once

#include "core/import/choice/ReadStatement.h"

namespace tickmark::importing {

/// Finds the section of each line: from the totals that it adds up to and, where those leave it open, from
/// the headings and totals around it.
void findSections(ReadStatement& reading);

/// Whether a total of equity is printed as what is left of the assets, with those for its terms.
[[nodiscard]] bool isNetAssets(const ReadStatement& reading, int line);

} // namespace tickmark::importing
