#include "ui/charts/ChartFile.h"

#include "ui/charts/Plotting.h"

#include <QSvgGenerator>

#include <qcustomplot.h>

namespace tickmark {
namespace {

constexpr int unitsPerInch = 96;

void paintOn(QPaintDevice& device, const Chart& chart, QSize size)
{
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    playChart(painter, recordChart(chart, size, paperFont(12)));
}

} // namespace

QPicture recordChart(const Chart& chart, QSize size, const QFont& font)
{
    QCustomPlot plot;
    plot.setViewport(QRect({}, size));
    plotChart(plot, chart, Theme::light(), font, Medium::Paper);
    QPicture picture;
    QCPPainter painter(&picture);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter, size.width(), size.height());
    painter.end();
    return picture;
}

void playChart(QPainter& painter, const QPicture& recorded, QPointF at)
{
    // Playing moves a picture's read position, so each playing takes a copy of its own.
    QPicture picture;
    picture.setData(recorded.data(), recorded.size());
    // A picture scales itself by the device's resolution; its units are already the painter's.
    const double scale = double(picture.logicalDpiX()) / painter.device()->logicalDpiX();
    painter.save();
    painter.translate(at);
    painter.scale(scale, scale);
    painter.drawPicture(0, 0, picture);
    painter.restore();
}

QImage chartImage(const Chart& chart, QSize size)
{
    constexpr int sharpness = 2;
    QImage image(sharpness * size, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    image.fill(Qt::white);
    paintOn(image, chart, size);
    return image;
}

QByteArray chartFile(const Chart& chart, QSize size, ChartFormat format)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == ChartFormat::Png) {
        chartImage(chart, size).save(&buffer, "PNG");
    } else if (format == ChartFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(unitsPerInch);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(chart.title.toHtmlEscaped()); // Qt 6.4 writes it as it is
        svg.setDescription("Tickmark");
        paintOn(svg, chart, size);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setPageSize(QPageSize(QSizeF(size) / unitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setResolution(unitsPerInch);
        pdf.setTitle(chart.title);
        paintOn(pdf, chart, size);
    }
    return buffer.data();
}

} // namespace tickmark
