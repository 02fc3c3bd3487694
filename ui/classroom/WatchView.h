#pragma once

#include "core/classroom/LiveFit.h"
#include "core/operations/LatestJob.h"
#include "ui/widgets/Widgets.h"

#include <QTimer>

class QComboBox;

namespace tickmark {

class ChartView;

/// A fit that moves as it learns, with pause and step.
class WatchView : public Card
{
    Q_OBJECT

public:
    explicit WatchView(Workspace& workspace);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void start(bool isPaused);
    void stop();
    void clear();
    void showLatest();

    Workspace& m_workspace;
    std::vector<LiveFitExample> m_examples = liveFitExamples();
    QComboBox* m_choice;
    QPushButton* m_play;
    QLabel* m_note;
    ChartView* m_chart;
    std::shared_ptr<LiveFit> m_fit; ///< Null while none is under way.
    int m_shownRound = 0;
    bool m_isPaused = false;
    LatestJob m_job;
    QTimer m_tick;
};

} // namespace tickmark
