#pragma once

#include "ui/Theme.h"

class QCustomPlot;

namespace tickmark {

/// On paper, which may be printed in grey, named lines and points also differ in pattern and shape.
enum class Medium { Screen, Paper };

/// Replaces what `plot` holds with `chart`. Screen and paper both draw through this.
void plotChart(QCustomPlot& plot, const Chart& chart, const Theme& theme, const QFont& font, Medium medium);

} // namespace tickmark
