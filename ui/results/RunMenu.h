#pragma once

#include "core/evaluation/Run.h"

#include <functional>

class QPushButton;

namespace tickmark {

class Shell;

/// A button whose menu renames, repeats, exports or deletes the run that `chosen` gives.
[[nodiscard]] QPushButton* makeRunMenu(Shell& shell, const std::function<RunPtr()>& chosen);

} // namespace tickmark
