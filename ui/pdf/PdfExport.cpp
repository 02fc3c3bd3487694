#include "ui/pdf/PdfExport.h"

#include "core/support/Files.h"
#include "core/support/Text.h"
#include "ui/Theme.h"
#include "ui/charts/ChartFile.h"
#include "ui/pdf/Typesetter.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace tickmark {

bool DrawnDocument::drawNextFigure()
{
    size_t seen = 0;
    for (const Block& block : document.blocks) {
        const auto* figure = std::get_if<Figure>(&block);
        if (figure && seen++ == figures.size()) {
            figures.push_back(
                recordChart(figure->chart, figureSize(*figure, paper), paperFont(figure->isHalf ? 10 : 11)));
            return true;
        }
    }
    return false;
}

Result<void> paintPages(const DrawnDocument& drawn, QPagedPaintDevice& device, Progress progress)
{
    const std::vector<SetPage> pages = typeset(drawn);
    QPainter painter(&device);
    const double scale = double(device.logicalDpiX()) / unitsPerInch;
    painter.scale(scale, scale);
    for (const SetPage& page : pages) {
        TRY(progress.check());
        if (&page != &pages.front())
            device.newPage();
        page.paint(painter);
        progress.advance(1.0 / double(pages.size()));
    }
    if (!painter.end())
        return Error{.problem = tr("The pages could not be drawn.")};
    return {};
}

Result<QByteArray> pdfBytes(const DrawnDocument& drawn, Progress progress)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setPageSize(drawn.paper);
    writer.setPageMargins({});
    writer.setResolution(unitsPerInch);
    writer.setTitle(drawn.document.title);
    writer.setCreator("Tickmark " TICKMARK_VERSION);
    TRY(paintPages(drawn, writer, progress));
    return buffer.data();
}

std::vector<QImage> previewPages(const DrawnDocument& drawn, int width, Progress progress)
{
    const QSizeF size = drawn.paper.sizePixels(unitsPerInch);
    const double scale = width / size.width();
    std::vector<QImage> images;
    for (const SetPage& page : typeset(drawn)) {
        if (progress.isCancelled())
            break;
        QImage& image = images.emplace_back((size * scale).toSize(), QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        page.paint(painter);
    }
    return images;
}

Result<void> exportPdf(Document document, const QString& path, QPageSize paper)
{
    DrawnDocument drawn{std::move(document), std::move(paper)};
    while (drawn.drawNextFigure()) {
    }
    TRY_ASSIGN(const QByteArray bytes, pdfBytes(drawn));
    return writeFile(path, bytes);
}

} // namespace tickmark
