#pragma once

#include "ui/Theme.h"

class QCustomPlot;

namespace tickmark {

/// Replaces what `plot` holds with `chart`. Screen and paper both draw through this.
void plotChart(QCustomPlot& plot, const Chart& chart, const Theme& theme, const QFont& font);

} // namespace tickmark
