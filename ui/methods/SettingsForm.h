#pragma once

#include "core/learning/Parameters.h"

#include <QWidget>

#include <functional>

namespace tickmark {

/// A field for each parameter, named by its key. `changed` gets all the settings after each edit.
/// `isSearched` greys out the fields that a search will set.
[[nodiscard]] QWidget* makeSettingsForm(const std::vector<ParameterSpec>& specs, const Settings& settings,
                                        std::function<void(const Settings&)> changed,
                                        bool isSearched = false);

} // namespace tickmark
