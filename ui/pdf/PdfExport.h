#pragma once

#include "core/report/Document.h"
#include "core/support/Progress.h"

#include <QImage>
#include <QPageSize>
#include <QPagedPaintDevice>
#include <QPicture>

namespace tickmark {

/// A document with its charts drawn, ready for any thread to set in pages.
struct DrawnDocument
{
    Document document;
    QPageSize paper{QPageSize::A4};
    std::vector<QPicture> figures; ///< In the order of the document's Figure blocks.

    /// Draws one more chart, on the GUI thread. False once all are drawn.
    bool drawNextFigure();
};

Result<void> paintPages(const DrawnDocument& drawn, QPagedPaintDevice& device, Progress progress = {});
/// Vector charts and selectable text.
Result<QByteArray> pdfBytes(const DrawnDocument& drawn, Progress progress = {});

/// The same pages as images, `width` pixels wide.
[[nodiscard]] std::vector<QImage> previewPages(const DrawnDocument& drawn, int width, Progress progress = {});

/// Draws and writes in one go, for a program with no event loop to keep turning.
Result<void> exportPdf(Document document, const QString& path, QPageSize paper = QPageSize(QPageSize::A4));

} // namespace tickmark
