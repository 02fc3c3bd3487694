#pragma once

#include "core/report/Chart.h"

#include <QImage>
#include <QPicture>

namespace tickmark {

/// A chart as vector drawing for paper, `size` units large. Call on the GUI thread; any thread may play it.
[[nodiscard]] QPicture recordChart(const Chart& chart, QSize size, const QFont& font);
/// Plays a recorded chart with its top left corner at `at`, in the painter's units.
void playChart(QPainter& painter, const QPicture& recorded, QPointF at = {});

enum class ChartFormat { Png, Svg, Pdf };

/// Both are in the light colours. Call them on the GUI thread.
[[nodiscard]] QImage chartImage(const Chart& chart, QSize size);
[[nodiscard]] QByteArray chartFile(const Chart& chart, QSize size, ChartFormat format);

} // namespace tickmark
