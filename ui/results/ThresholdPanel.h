#pragma once

#include "core/evaluation/Leaderboard.h"
#include "ui/widgets/Widgets.h"

#include <array>

class QComboBox;
class QDoubleSpinBox;
class QSlider;
class QSpinBox;

namespace tickmark {

/// The threshold, with the confusion matrix and the measures that follow from it.
class ThresholdPanel : public Card
{
    Q_OBJECT

public:
    ThresholdPanel();

    void show(const Comparison& comparison, const Threshold& threshold);
    [[nodiscard]] const Threshold& threshold() const { return m_threshold; }
    [[nodiscard]] bool isBeingDragged() const;

signals:
    /// By the user.
    void moved();
    void verdictChosen(tickmark::Verdict verdict);

private:
    enum class Rule { BestF1, Cost, Capacity, ByHand };

    QLayout* buildMatrix();
    QLayout* buildRules();
    void followRule();
    void showRule(Rule rule);
    void showFigures();
    [[nodiscard]] double thresholdAt(int position) const;

    Comparison m_comparison;
    Threshold m_threshold;
    std::array<QPushButton*, 4> m_cells{};
    std::array<QLabel*, 6> m_measures{};
    QSlider* m_slider;
    QComboBox* m_rule;
    QSpinBox* m_cost;
    QSpinBox* m_capacity;
    QDoubleSpinBox* m_prevalence;
    QLabel* m_restated;
};

} // namespace tickmark
