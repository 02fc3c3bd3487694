#include "ui/charts/Plotting.h"

#include "core/support/Missing.h"
#include "core/support/Text.h"

#include <qcustomplot.h>

#include <numeric>

namespace tickmark {
namespace {

using Kind = Series::Kind;

/// Tick labels in the user's locale, with whole years and short forms of large amounts.
class FigureTicker : public QCPAxisTicker
{
public:
    explicit FigureTicker(Axis::Format format) : m_format(format) {}

protected:
    double getTickStep(const QCPRange& range) override
    {
        m_step = QCPAxisTicker::getTickStep(range);
        if (m_format == Axis::Format::Year)
            m_step = std::ceil(range.size() / (2 * tickCount()));
        m_largest = std::max(std::abs(range.lower), std::abs(range.upper));
        return m_step;
    }

    int getSubTickCount(double /*step*/) override { return 0; }

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override
    {
        if (m_format == Axis::Format::Year)
            return QString::number(qRound(tick));
        if (m_format == Axis::Format::Percent)
            return formatPercent(tick, decimalsOf(100 * m_step));
        double unit = 1;
        for (const double larger : {1e6, 1e9})
            unit = m_largest >= 2 * larger ? larger : unit;
        const QString figure = formatNumber(tick / unit, decimalsOf(m_step / unit));
        if (unit == 1)
            return figure;
        return (unit == 1e9 ? tr("%1bn") : tr("%1m")).arg(figure);
    }

private:
    static int decimalsOf(double step)
    {
        int decimals = 0;
        for (; decimals < 8 && std::abs(step - std::round(step)) > 1e-6 * step; ++decimals)
            step *= 10;
        return decimals;
    }

    Axis::Format m_format;
    double m_step = 1;
    double m_largest = 0;
};

QCPRange fittedRange(const Chart& chart, Qt::Orientation direction)
{
    QCPRange range;
    range.lower = range.upper = missing; // expand() replaces a missing end
    const auto cover = [&](const std::vector<double>& values) {
        for (const double value : values) {
            if (std::isfinite(value))
                range.expand(value);
        }
    };
    const bool isX = direction == Qt::Horizontal;
    bool hasBars = false;
    for (const Series& series : chart.series) {
        cover(isX ? series.x : series.y);
        cover(isX ? series.starts : series.yHigh);
        hasBars = hasBars || (series.kind == Kind::Bars && series.starts.empty());
    }
    for (const Guide& guide : chart.guides) {
        if (guide.orientation != direction)
            cover({guide.value});
    }
    if (isMissing(range.lower))
        return {0, 1};
    const bool isBarLength = hasBars && isX == !chart.y.categories.isEmpty();
    if (isBarLength)
        range.expand(0);
    double margin = range.size() > 0 ? 0.06 * range.size() : std::max(0.5, 0.1 * std::abs(range.upper));
    if ((isX ? chart.x : chart.y).format == Axis::Format::Year || (hasBars && !isBarLength))
        margin = hasBars ? 0.6 : 0.3;
    return {isBarLength && range.lower == 0 ? 0 : range.lower - margin, range.upper + margin};
}

void setUpAxis(QCPAxis& target, const Chart& chart, const Theme& theme, const QFont& font)
{
    const bool isX = target.orientation() == Qt::Horizontal;
    const Axis& axis = isX ? chart.x : chart.y;
    const bool hasCategories = !axis.categories.isEmpty();
    const QFontMetrics metrics(font);
    const QSize room = target.parentPlot()->viewport().size();
    const int nameWidth = std::min(22 * metrics.height(), room.width() / 2);
    if (hasCategories) {
        auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (int position = 0; const QString& name : axis.categories)
            ticker->addTick(position++, metrics.elidedText(name, Qt::ElideMiddle, nameWidth));
        target.setTicker(ticker);
        target.setRange(-0.6, double(axis.categories.size()) - 0.4);
    } else {
        target.setTicker(QSharedPointer<FigureTicker>::create(axis.format));
        const int length =
            isX ? room.width() - (chart.y.categories.isEmpty() ? 0 : nameWidth) : 2 * room.height();
        target.ticker()->setTickCount(std::clamp(length / (5 * metrics.height()), 2, 5));
        target.setRange(axis.range ? QCPRange(axis.range->low, axis.range->high)
                                   : fittedRange(chart, target.orientation()));
    }
    target.setRangeReversed(hasCategories && !isX);
    target.setNumberFormat("f"); // keeps an "e" in a name from being set as an exponent
    target.setLabel(axis.title);
    target.setLabelFont(font);
    target.setLabelColor(theme.muted);
    target.setTickLabelFont(font);
    target.setTickLabelColor(hasCategories ? theme.text : theme.muted);
    target.setBasePen(QPen(theme.border));
    target.setTickPen(Qt::NoPen);
    target.setSubTicks(false);
    target.setVisible(!axis.isHidden && !chart.series.empty());
    target.grid()->setVisible(!hasCategories && target.visible());
    target.grid()->setPen(QPen(theme.tint(Tone::Muted, 0.13)));
    target.grid()->setZeroLinePen(QPen(theme.tint(Tone::Muted, 0.45)));
}

QVector<double> toVector(const std::vector<double>& values)
{
    return {values.begin(), values.end()};
}

QCPAbstractPlottable* addBars(QCustomPlot& plot, const Series& series, const QColor& colour, bool liesFlat)
{
    auto* bars = liesFlat ? new QCPBars(plot.yAxis, plot.xAxis) : new QCPBars(plot.xAxis, plot.yAxis);
    for (size_t index = 0; index < series.x.size(); ++index) {
        if (!isMissing(series.x[index]) && !isMissing(series.y[index]))
            bars->addData(liesFlat ? series.y[index] : series.x[index],
                          liesFlat ? series.x[index] : series.y[index]);
    }
    bars->setWidth(series.barWidth);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    return bars;
}

QCPAbstractPlottable* addBand(QCustomPlot& plot, const Series& series, QColor colour)
{
    QCPGraph* low = plot.addGraph();
    QCPGraph* high = plot.addGraph();
    low->setData(toVector(series.x), toVector(series.y));
    high->setData(toVector(series.x), toVector(series.yHigh));
    colour.setAlphaF(0.18F);
    low->setPen(Qt::NoPen);
    high->setPen(Qt::NoPen);
    high->setBrush(colour);
    high->setChannelFillGraph(low);
    return high;
}

/// Pattern 0 is a solid line with round points.
QCPAbstractPlottable* addPath(QCustomPlot& plot, const Series& series, QColor colour, const Theme& theme,
                              int pattern)
{
    const bool isDashed = series.kind == Kind::DashedLine;
    QPen pen(colour, (isDashed ? 1.2 : 1.8) * theme.scale * theme.scale,
             isDashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    static const QList<QList<double>> dashes{{},       {4, 1.5},           {1, 1},  {5, 1, 1, 1}, {2, 2},
                                             {9, 1.5}, {4, 1, 1, 1, 1, 1}, {1, 2.5}};
    pen.setDashPattern(dashes[pattern % dashes.size()]);
    constexpr std::array shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssTriangle,
                                QCPScatterStyle::ssSquare, QCPScatterStyle::ssDiamond,
                                QCPScatterStyle::ssTriangleInverted};
    if (series.kind == Kind::Line && std::ranges::none_of(series.y, isMissing)) {
        // A curve keeps its points in the order given, as the upright steps of a ROC curve need.
        auto* curve = new QCPCurve(plot.xAxis, plot.yAxis);
        curve->setData(toVector(series.x), toVector(series.y));
        curve->setPen(pen);
        return curve;
    }
    QCPGraph* graph = plot.addGraph();
    for (size_t index = 0; index < series.x.size(); ++index) {
        if (!isMissing(series.x[index]))
            graph->addData(series.x[index], series.y[index]);
    }
    graph->setPen(pen);
    if (series.kind == Kind::Points || series.kind == Kind::Marker)
        graph->setLineStyle(QCPGraph::lsNone);
    if (series.kind == Kind::Points)
        colour.setAlphaF(0.6F);
    if (series.kind == Kind::Marker)
        graph->setScatterStyle(
            {QCPScatterStyle::ssCircle, QPen(theme.surface, 1.5), QBrush(colour), 12 * theme.scale});
    else if (series.kind == Kind::Points || series.kind == Kind::LineWithPoints)
        graph->setScatterStyle(
            {shapes[pattern % shapes.size()], QPen(colour, 0.5), QBrush(colour), 6 * theme.scale});
    return graph;
}

/// What QCustomPlot has no plottable for: floating bars, whiskers and boxes of text.
void addItems(QCustomPlot& plot, const Series& series, const QColor& colour, const Theme& theme,
              const QFont& font)
{
    for (size_t index = 0; index < series.x.size(); ++index) {
        const double x = series.x[index];
        const double y = series.y[index];
        if (isMissing(x))
            continue;
        if (series.kind == Kind::Boxes) {
            auto* box = new QCPItemText(&plot);
            box->position->setCoords(x, y);
            box->setText(series.labels.value(qsizetype(index)));
            box->setFont(font);
            box->setColor(theme.text);
            box->setPen(QPen(colour));
            box->setBrush(theme.tint(series.tone, 0.1));
            box->setPadding({4, 2, 4, 2});
            box->setClipToAxisRect(false);
        } else if (series.kind == Kind::Whiskers) {
            auto* line = new QCPItemLine(&plot);
            line->start->setCoords(series.starts[index], y);
            line->end->setCoords(x, y);
            line->setPen(QPen(colour, 1.2));
        } else if (series.kind == Kind::Shade) {
            auto* box = new QCPItemRect(&plot);
            box->topLeft->setCoords(series.starts[index], series.yHigh[index]);
            box->bottomRight->setCoords(x, y);
            box->setPen(QPen(theme.tint(series.tone)));
            box->setBrush(theme.tint(series.tone));
            box->setLayer("background");
        } else {
            auto* bar = new QCPItemRect(&plot);
            bar->topLeft->setCoords(series.starts[index], y - 0.33);
            bar->bottomRight->setCoords(x, y + 0.33);
            bar->setPen(QPen(colour));
            bar->setBrush(colour);
        }
    }
}

void addGuide(QCustomPlot& plot, const Guide& guide, const Theme& theme, const QFont& font)
{
    const bool isLevel = guide.orientation == Qt::Horizontal;
    auto* line = new QCPItemStraightLine(&plot);
    line->point1->setCoords(guide.value, guide.value);
    line->point2->setCoords(isLevel ? guide.value + 1 : guide.value, isLevel ? guide.value : guide.value + 1);
    line->setPen(QPen(theme.ink(guide.tone), 1, Qt::DashLine));

    auto* label = new QCPItemText(&plot);
    label->position->setTypeX(isLevel ? QCPItemPosition::ptAxisRectRatio : QCPItemPosition::ptPlotCoords);
    label->position->setTypeY(isLevel ? QCPItemPosition::ptPlotCoords : QCPItemPosition::ptAxisRectRatio);
    label->position->setCoords(isLevel ? 0 : guide.value, isLevel ? guide.value : 0);
    label->setPositionAlignment(Qt::AlignLeft | (isLevel ? Qt::AlignBottom : Qt::AlignTop));
    label->setPadding({4, 1, 4, 1});
    label->setClipToAxisRect(false);
    label->setText(guide.label);
    label->setFont(font);
    label->setColor(theme.ink(guide.tone));
}

void addStamp(QCustomPlot& plot, const QString& stamp, const Theme& theme, const QFont& font)
{
    auto* label = new QCPItemText(&plot);
    label->position->setType(QCPItemPosition::ptAxisRectRatio);
    label->position->setCoords(1, 0);
    label->setPositionAlignment(Qt::AlignRight | Qt::AlignBottom);
    label->setClipToAxisRect(false);
    label->setText(stamp);
    label->setFont(font);
    label->setColor(theme.concern);
    plot.axisRect()->setMinimumMargins({4, stamp.isEmpty() ? 10 : QFontMetrics(font).height() + 1, 18, 4});
}

/// Takes as many columns as there is room for, and centres them.
void wrapLegend(QCPLegend& legend, int room)
{
    constexpr int gap = 12;
    std::vector<int> widths;
    for (const QCPLayoutElement* item : legend.elements(false)) {
        if (item) // the last row may have empty cells
            widths.push_back(item->minimumOuterSizeHint().width() + gap);
    }
    const auto widthOf = [&](int columns) {
        std::vector<int> widest(columns);
        for (size_t index = 0; index < widths.size(); ++index)
            widest[index % columns] = std::max(widest[index % columns], widths[index]);
        return std::reduce(widest.begin(), widest.end());
    };
    int columns = std::max(1, int(widths.size()));
    while (columns > 1 && widthOf(columns) > room)
        --columns;
    const int margin = std::max(0, (room - widthOf(columns)) / 2);
    legend.setWrap(columns);
    legend.setFillOrder(QCPLegend::foColumnsFirst);
    legend.setColumnSpacing(gap);
    legend.setMargins({margin, 0, margin, 2});
}

void placeLegend(QCustomPlot& plot, const Chart& chart, const Theme& theme)
{
    QCPLegend& legend = *plot.legend;
    const bool isBelow = chart.legend == Chart::Legend::Below && legend.itemCount() > 0;
    QCPLayoutInset& inset = *plot.axisRect()->insetLayout();
    legend.setIconSize(24, 12);
    legend.layout()->take(&legend);
    plot.plotLayout()->simplify();
    if (isBelow) {
        plot.plotLayout()->addElement(1, 0, &legend);
        plot.plotLayout()->setRowStretchFactor(1, 0.001);
        plot.plotLayout()->setRowSpacing(0);
        wrapLegend(legend, plot.viewport().width());
    } else {
        inset.addElement(&legend, Qt::AlignBottom | Qt::AlignRight);
        legend.setWrap(0);
        legend.setFillOrder(QCPLegend::foRowsFirst);
        legend.setMargins({6, 4, 6, 4});
    }
    legend.setRowSpacing(0);
    legend.setVisible(legend.itemCount() > 0);
    legend.setBorderPen(Qt::NoPen);
    legend.setBrush(theme.surface);
    legend.setTextColor(theme.text);
}

} // namespace

void plotChart(QCustomPlot& plot, const Chart& chart, const Theme& theme, const QFont& font, Medium medium)
{
    plot.clearPlottables();
    plot.clearItems();
    plot.setAutoAddPlottableToLegend(false);
    plot.setBackground(QBrush(theme.surface));
    plot.legend->setFont(font);
    setUpAxis(*plot.xAxis, chart, theme, font);
    setUpAxis(*plot.yAxis, chart, theme, font);

    int patterns = 0;
    for (const Series& series : chart.series) {
        const QColor colour =
            series.tone == Tone::Plain ? theme.series(series.colour) : theme.ink(series.tone);
        if (series.kind == Kind::Boxes || !series.starts.empty()) {
            addItems(plot, series, colour, theme, font);
            continue;
        }
        const bool hasPattern =
            medium == Medium::Paper && !series.name.isEmpty() && series.kind != Kind::DashedLine;
        QCPAbstractPlottable* drawn =
            series.kind == Kind::Bars   ? addBars(plot, series, colour, !chart.y.categories.isEmpty())
            : series.kind == Kind::Band ? addBand(plot, series, colour)
                                        : addPath(plot, series, colour, theme, hasPattern ? patterns++ : 0);
        if (series.kind == Kind::Marker)
            drawn->setLayer("axes");
        drawn->setName(
            QFontMetrics(font).elidedText(series.name, Qt::ElideMiddle, 3 * plot.viewport().width() / 4));
        if (!series.name.isEmpty())
            drawn->addToLegend();
    }
    for (const Guide& guide : chart.guides)
        addGuide(plot, guide, theme, font);
    addStamp(plot, chart.stamp, theme, font);
    placeLegend(plot, chart, theme);
}

} // namespace tickmark
