#pragma once

#include "ui/Page.h"

namespace tickmark {

/// Opens the project's word lists for editing, without blocking. Saving them can be undone.
void editWordLists(Shell& shell);

} // namespace tickmark
