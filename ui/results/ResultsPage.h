#pragma once

#include "core/evaluation/Leaderboard.h"
#include "core/operations/LatestJob.h"
#include "ui/Page.h"

class QComboBox;
class QLabel;
class QTabWidget;

namespace tickmark {

class Card;
class ChartView;
class ContentOrAdvice;
class TableModel;
class TableView;
class ThresholdPanel;
class VerdictList;

/// The leaderboard, and the chosen run's curves, matrix, importance and companies on one threshold.
class ResultsPage : public Page
{
    Q_OBJECT

public:
    explicit ResultsPage(Shell& shell);

    void showRun(int id) override;

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class Tab { Overview, Companies, Curves, Breakdown, Indicators, Method, Protocol };

    QLayout* buildHeader();
    QWidget* buildOverview();
    QWidget* buildCharts();
    void listTests(const Run& chosen);
    void showComparison(Comparison comparison);
    void showTab();
    void storeThreshold();

    ContentOrAdvice* m_content;
    QComboBox* m_tests;
    QLabel* m_finding;
    QLabel* m_warnings;
    TableView* m_board;
    TableModel* m_boardModel;
    QTabWidget* m_tabs;
    QComboBox* m_runs;
    ChartView* m_roc;
    ThresholdPanel* m_threshold;
    ChartView* m_importance;
    Card* m_importanceCard;
    VerdictList* m_verdicts;

    int m_runId = 0;
    Comparison m_comparison;
    LatestJob m_ranking;
    LatestJob m_detail;
    Delay m_settling{this, 400}; ///< Runs from a move of the threshold until it is stored.
};

} // namespace tickmark
