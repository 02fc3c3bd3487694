#pragma once

#include "ui/pdf/PdfExport.h"

#include <QFont>

#include <functional>

namespace tickmark {

/// Pages are measured in these units, whatever they are painted on.
inline constexpr int unitsPerInch = 96;

struct SetPage
{
    std::vector<std::function<void(QPainter&)>> marks;

    void paint(QPainter& painter) const
    {
        for (const auto& mark : marks)
            mark(painter);
    }
};

/// Breaks a document into pages, with a running header and page numbers. They refer to `drawn`.
[[nodiscard]] std::vector<SetPage> typeset(const DrawnDocument& drawn);

[[nodiscard]] QSize figureSize(const Figure& figure, const QPageSize& paper);

} // namespace tickmark
