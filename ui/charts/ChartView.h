#pragma once

#include "core/report/Chart.h"

#include <QWidget>

class QCustomPlot;

namespace tickmark {

/// Shows a Chart, with read-outs on hover, and copy, save and pin on right-click.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    /// Set on a widget, it names the company that the charts within are about.
    static constexpr const char* companyProperty = "chartedCompany";

    explicit ChartView(QWidget* parent = nullptr);

    void setChart(Chart chart);
    [[nodiscard]] const Chart& chart() const { return m_chart; }
    /// Leaves each named bar a line for its name.
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    void pointClicked(int series, int index);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Hit
    {
        int series = 0;
        int index = 0;
    };

    [[nodiscard]] std::optional<Hit> pointNear(QPointF position) const;
    [[nodiscard]] QString readOut(Hit hit) const;
    /// The chart as it leaves the window: with its company's name, and stamped if the project is simulated.
    [[nodiscard]] Chart stamped() const;
    void draw();
    void save();
    void pin();

    Chart m_chart;
    QCustomPlot* m_plot;
};

} // namespace tickmark
