#pragma once

#include "ui/charts/ChartView.h"
#include "ui/widgets/Widgets.h"

namespace tickmark {

/// A chart under its title.
class ChartCard : public Card
{
public:
    ChartCard() { body()->addWidget(m_view, 1); }

    void setChart(Chart chart)
    {
        setTitle(chart.title);
        m_view->setChart(std::move(chart));
    }

private:
    ChartView* m_view = new ChartView;
};

} // namespace tickmark
