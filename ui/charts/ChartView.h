#pragma once

#include "core/report/Chart.h"

#include <QPicture>
#include <QWidget>

class QCustomPlot;

namespace tickmark {

/// Shows a Chart, with read-outs on hover, and copy and save on right-click.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    void setChart(Chart chart);
    [[nodiscard]] const Chart& chart() const { return m_chart; }

signals:
    void pointClicked(int series, int index);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Hit
    {
        int series = 0;
        int index = 0;
    };

    [[nodiscard]] std::optional<Hit> pointNear(QPointF position) const;
    [[nodiscard]] QString readOut(Hit hit) const;
    [[nodiscard]] QPixmap image() const;
    void draw();
    void saveImage();

    Chart m_chart;
    QCustomPlot* m_plot;
};

/// A chart as vector drawing for paper, `size` units large. Call on the GUI thread; any thread may play it.
[[nodiscard]] QPicture recordChart(const Chart& chart, QSize size, const QFont& font);

} // namespace tickmark
