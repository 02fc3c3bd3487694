// What the tabs of the Data page share.
#pragma once

#include "core/operations/Workspace.h"

namespace tickmark {

/// Whole, unless it is small and has a fraction.
[[nodiscard]] QString figureText(double value);

/// Adds an entry to the log of typed figures, as an edit that can be undone.
void performCorrection(Workspace& workspace, const QString& title, const Correction& correction);

} // namespace tickmark
