#pragma once

#include "core/methods/Method.h"

#include <functional>

class QWidget;

namespace tickmark {

/// Opens the method editor without blocking. `accepted` gets a method that passes Recipe::check().
void editMethod(QWidget* parent, const Method& method, std::function<void(Method)> accepted);

} // namespace tickmark
