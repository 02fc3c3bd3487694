#pragma once

#include <QString>

class QWidget;

namespace tickmark {

/// Shows a page of docs/, which is built into the program, in a window of its own.
void showManual(QWidget* parent, const QString& page);

} // namespace tickmark
