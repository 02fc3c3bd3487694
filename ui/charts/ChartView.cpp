#include "ui/charts/ChartView.h"

#include "core/operations/Reporting.h"
#include "core/support/Missing.h"
#include "core/support/Text.h"
#include "ui/Page.h"
#include "ui/charts/ChartFile.h"
#include "ui/charts/Plotting.h"
#include "ui/widgets/Widgets.h"

#include <qcustomplot.h>

namespace tickmark {
namespace {

QString valueText(const Axis& axis, double value)
{
    if (!axis.categories.isEmpty())
        return axis.categories.value(qRound(value));
    QString figure = formatBrief(value);
    if (axis.format == Axis::Format::Percent)
        figure = formatPercent(value);
    else if (axis.format == Axis::Format::Year)
        figure = QString::number(qRound(value));
    return axis.title.isEmpty() ? figure : axis.title + ": " + figure;
}

QString companyOf(const QObject* view)
{
    while (view && !view->property(ChartView::companyProperty).isValid())
        view = view->parent();
    return view ? view->property(ChartView::companyProperty).toString() : QString();
}

} // namespace

ChartView::ChartView(QWidget* parent) : QWidget(parent), m_plot(new QCustomPlot)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 1, 1, 1); // room for the focus frame
    layout->addWidget(m_plot);
    setFocusPolicy(Qt::TabFocus); // so that the menu key reaches it
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setAttribute(Qt::WA_NoMousePropagation, false); // it would swallow the right click
    m_plot->installEventFilter(this);

    connect(addAction(tr("Copy chart")), &QAction::triggered, this,
            [this] { QApplication::clipboard()->setImage(chartImage(stamped(), size())); });
    connect(addAction(tr("Save chart…")), &QAction::triggered, this, &ChartView::save);
    connect(addAction(tr("Pin to the report")), &QAction::triggered, this, &ChartView::pin);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    draw();
}

void ChartView::setChart(Chart chart)
{
    m_chart = std::move(chart);
    setAccessibleName(m_chart.title);
    updateGeometry();
    draw();
}

QSize ChartView::minimumSizeHint() const
{
    return {180, std::max(120, (int(m_chart.y.categories.size()) + 4) * fontMetrics().height() * 9 / 10)};
}

void ChartView::draw()
{
    QFont small = font();
    small.setPointSizeF(0.9 * small.pointSizeF());
    plotChart(*m_plot, m_chart, Theme::current(), small, Medium::Screen);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void ChartView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        draw();
    QWidget::changeEvent(event);
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    if (hasFocus())
        QPainter(this).fillRect(rect(), Theme::current().accent);
}

bool ChartView::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Wheel) {
        event->ignore(); // so that the page scrolls
        return true;
    }
    if (event->type() == QEvent::Resize) {
        m_plot->setViewport(m_plot->rect()); // ticks and names are fitted to it
        draw();
    }
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        const std::optional<Hit> hit = pointNear(mouse->position());
        if (event->type() == QEvent::MouseMove)
            QToolTip::showText(mouse->globalPosition().toPoint(), hit ? plainToolTip(readOut(*hit)) : "",
                               m_plot);
        else if (hit && mouse->button() == Qt::LeftButton)
            emit pointClicked(hit->series, hit->index);
    }
    return QWidget::eventFilter(watched, event);
}

std::optional<ChartView::Hit> ChartView::pointNear(QPointF position) const
{
    std::optional<Hit> nearest;
    double least = 16;
    for (int number = 0; number < int(m_chart.series.size()); ++number) {
        const Series& series = m_chart.series[number];
        const bool isReadable = series.kind != Series::Kind::Band && series.kind != Series::Kind::Shade &&
                                series.kind != Series::Kind::Whiskers && !m_chart.x.isHidden;
        for (int index = 0; isReadable && index < int(series.x.size()); ++index) {
            QPointF point(m_plot->xAxis->coordToPixel(series.x[index]),
                          m_plot->yAxis->coordToPixel(series.y[index]));
            if (isMissing(series.x[index]) || isMissing(series.y[index]))
                continue;
            // Anywhere along a bar counts as on it.
            if (series.kind == Series::Kind::Bars && m_chart.y.categories.isEmpty())
                point.setY(position.y());
            else if (series.kind == Series::Kind::Bars)
                point.setX(position.x());
            if (const double distance = QLineF(point, position).length(); distance <= least) {
                least = distance;
                nearest = Hit{number, index};
            }
        }
    }
    return nearest;
}

QString ChartView::readOut(Hit hit) const
{
    const Series& series = m_chart.series[hit.series];
    QStringList lines{series.name, series.labels.value(hit.index), valueText(m_chart.x, series.x[hit.index]),
                      valueText(m_chart.y, series.y[hit.index])};
    if (!m_chart.y.categories.isEmpty())
        lines.swapItemsAt(2, 3);
    lines.removeAll(QString());
    return lines.join('\n');
}

Chart ChartView::stamped() const
{
    Chart chart = m_chart;
    if (const QString company = companyOf(this); !company.isEmpty())
        chart.title = tr("%1: %2").arg(company, chart.title);
    if (Shell* shell = shellOf(this);
        chart.stamp.isEmpty() && shell && shell->workspace().project().data->isSimulated())
        chart.stamp = tr("Simulated data");
    return chart;
}

void ChartView::save()
{
    askWhereToSave(
        this, tr("Save chart"), stamped().title, tr("PNG image (*.png);;SVG drawing (*.svg);;PDF (*.pdf)"),
        [this](const QString& path) {
            const QString suffix = QFileInfo(path).suffix().toLower();
            const QMap<QString, ChartFormat> formats{{"svg", ChartFormat::Svg}, {"pdf", ChartFormat::Pdf}};
            const ChartFormat format = formats.value(suffix, ChartFormat::Png);
            if (Shell* shell = shellOf(this))
                saveInBackground(*shell, path,
                                 [bytes = chartFile(stamped(), size(), format)](Progress) { return bytes; });
        });
}

void ChartView::pin()
{
    if (Shell* shell = shellOf(this); shell && shell->workspace().isOpen()) {
        Workspace& workspace = shell->workspace();
        workspace.perform(pinChart(stamped(), companyOf(this)),
                          [shell] { shell->showNote(tr("The chart is pinned to the Report page.")); });
    }
}

} // namespace tickmark
