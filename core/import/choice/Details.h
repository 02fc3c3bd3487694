#pragma once

#include "core/import/choice/ReadStatement.h"

namespace tickmark::importing {

/// Gives every line that is no subtotal its item: its own where the caption is certain, or likely and in a
/// section that holds that item; or that of the total it is part of; or else the "other" item of its section.
/// What is likely and not used becomes a suggestion.
void chooseDetails(ReadStatement& reading);

} // namespace tickmark::importing
