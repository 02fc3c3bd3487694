#include "ui/results/ThresholdPanel.h"

#include "core/report/RunTables.h"
#include "ui/widgets/Forms.h"

#include <QComboBox>
#include <QSlider>
#include <QSpinBox>

namespace tickmark {
namespace {

/// The share flagged is the cube of the distance from the right end, which gives the few riskiest rows room.
constexpr int sliderSteps = 400;

} // namespace

ThresholdPanel::ThresholdPanel()
    : m_slider(new QSlider(Qt::Horizontal)), m_rule(new QComboBox), m_cost(new QSpinBox),
      m_capacity(new QSpinBox), m_prevalence(new DecimalBox), m_restated(makeLabel())
{
    m_slider->setObjectName("threshold");
    m_slider->setAccessibleName(tr("Threshold"));
    m_slider->setRange(0, sliderSteps);
    m_slider->setPageStep(sliderSteps / 20);
    connect(m_slider, &QSlider::valueChanged, this, [this](int position) {
        m_threshold = {thresholdAt(position)};
        showRule(Rule::ByHand);
        showFigures();
        emit moved();
    });
    connect(m_slider, &QSlider::sliderReleased, this, &ThresholdPanel::moved);

    auto* measures = new QGridLayout;
    measures->setVerticalSpacing(2);
    measures->setHorizontalSpacing(10);
    const Table names = measuresTable({});
    for (int place = 0; place < int(m_measures.size()); ++place) {
        QLabel* name = makeLabel(names.rows[place][0].text, TextRole::Muted);
        name->setWordWrap(false);
        m_measures[place] = makeLabel();
        m_measures[place]->setObjectName(QString("measure%1").arg(place));
        measures->addWidget(name, place % 3, place / 3 * 2);
        measures->addWidget(m_measures[place], place % 3, place / 3 * 2 + 1, Qt::AlignRight);
    }

    m_prevalence->setObjectName("prevalence");
    m_prevalence->setAccessibleName(tr("Share of positives in the real world"));
    m_prevalence->setRange(0.01, 99);
    m_prevalence->setSingleStep(0.1);
    m_prevalence->setValue(0.5);
    m_prevalence->setSuffix(QLocale().percent());
    m_restated->setObjectName("restated");
    connect(m_prevalence, &QDoubleSpinBox::valueChanged, this, &ThresholdPanel::showFigures);
    auto* restating = new QHBoxLayout;
    restating->addWidget(makeLabel(tr("Precision if positives are"), TextRole::Muted), 1);
    restating->addWidget(m_prevalence);
    restating->addWidget(m_restated);

    body()->addLayout(buildMatrix(), 1);
    body()->addWidget(m_slider);
    body()->addLayout(buildRules());
    body()->addLayout(measures);
    body()->addLayout(restating);
}

QLayout* ThresholdPanel::buildMatrix()
{
    auto* matrix = new QGridLayout;
    matrix->setSpacing(4);
    for (int side = 0; side < 2; ++side) {
        matrix->addWidget(makeLabel(side == 0 ? tr("Flagged") : tr("Not flagged"), TextRole::Muted), 0,
                          side + 1, Qt::AlignCenter);
        matrix->addWidget(makeLabel(side == 0 ? tr("Positive") : tr("Negative"), TextRole::Muted), side + 1,
                          0);
        matrix->setColumnStretch(side + 1, 1);
        matrix->setRowStretch(side + 1, 1);
    }
    static constexpr std::array names{"caught", "missed", "falseAlarm", "cleared"};
    for (int place = 0; place < 4; ++place) {
        auto* cell = m_cells[place] = new QPushButton;
        cell->setObjectName(names[place]);
        cell->setProperty("role", "verdict");
        cell->setToolTip(tr("List these companies"));
        cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        connect(cell, &QPushButton::clicked, this, [this, place] { emit verdictChosen(Verdict(place)); });
        matrix->addWidget(cell, place / 2 + 1, place % 2 + 1);
    }
    return matrix;
}

QLayout* ThresholdPanel::buildRules()
{
    m_rule->setObjectName("rule");
    m_rule->setAccessibleName(tr("How the threshold is set"));
    m_rule->addItem(tr("Best F1 in training"), "best-f1");
    m_rule->addItem(tr("A miss costs"), "cost");
    m_rule->addItem(tr("We can review"), "capacity");
    m_rule->addItem(tr("Set by hand"), "by-hand");
    m_cost->setObjectName("cost");
    m_cost->setAccessibleName(tr("False alarms that cost as much as one miss"));
    m_cost->setRange(1, 10'000);
    m_cost->setValue(20);
    m_cost->setSuffix(tr(" false alarms"));
    m_capacity->setObjectName("capacity");
    m_capacity->setAccessibleName(tr("Files that can be reviewed"));
    m_capacity->setRange(1, 1'000'000);
    m_capacity->setValue(50);
    m_capacity->setSuffix(tr(" files"));
    connect(m_rule, &QComboBox::currentIndexChanged, this, &ThresholdPanel::followRule);
    auto* rules = new QHBoxLayout;
    rules->addWidget(m_rule, 1);
    for (QSpinBox* box : {m_cost, m_capacity}) {
        connect(box, &QSpinBox::valueChanged, this, &ThresholdPanel::followRule);
        rules->addWidget(box);
    }
    return rules;
}

void ThresholdPanel::show(const Comparison& comparison, const Threshold& threshold)
{
    const bool isNew =
        !m_comparison.run || m_comparison.run->id != comparison.run->id || threshold != m_threshold;
    m_comparison = comparison;
    m_threshold = threshold;
    if (isNew)
        showRule(threshold == comparison.run->bestThreshold ? Rule::BestF1 : Rule::ByHand);
    showFigures();
}

bool ThresholdPanel::isBeingDragged() const
{
    return m_slider->isSliderDown();
}

void ThresholdPanel::followRule()
{
    const auto rule = Rule(m_rule->currentIndex());
    if (rule == Rule::BestF1)
        m_threshold = m_comparison.run->bestThreshold;
    else if (rule == Rule::Cost)
        m_threshold = {thresholdForCost(m_cost->value())};
    else if (rule == Rule::Capacity)
        m_threshold = {m_comparison.standing().pooled.thresholdWithin(m_capacity->value())};
    showRule(rule);
    showFigures();
    emit moved();
}

void ThresholdPanel::showRule(Rule rule)
{
    const QSignalBlocker quiet(m_rule);
    m_rule->setCurrentIndex(int(rule));
    m_cost->setVisible(rule == Rule::Cost);
    m_capacity->setVisible(rule == Rule::Capacity);
}

void ThresholdPanel::showFigures()
{
    if (!m_comparison.run)
        return;
    const Confusion confusion = m_comparison.run->predictions->confusionAt(m_threshold);
    setTitle(
        (m_threshold.byFold.empty() ? tr("Flagged at a risk of %1 or more") : tr("Flagged from %1, by fold"))
            .arg(m_threshold.describe()));
    for (int place = 0;
         const int count : {confusion.caught, confusion.missed, confusion.falseAlarms, confusion.cleared}) {
        m_cells[place]->setText(formatNumber(count) + '\n' + verdictName(Verdict(place)));
        ++place;
    }
    const Table measures = measuresTable(confusion);
    for (size_t place = 0; place < m_measures.size(); ++place)
        m_measures[place]->setText(measures.rows[place][1].text);
    m_restated->setText(formatPercent(confusion.precisionAt(m_prevalence->value() / 100)));

    if (thresholdAt(m_slider->value()) != m_threshold.risk) {
        const QSignalBlocker quiet(m_slider);
        m_slider->setValue(
            qRound(sliderSteps * (1 - std::cbrt(double(confusion.flagged()) / confusion.total()))));
    }
}

double ThresholdPanel::thresholdAt(int position) const
{
    const Ranking& ranking = m_comparison.standing().pooled;
    return ranking.thresholdFlagging(qRound((ranking.positives() + ranking.negatives()) *
                                            std::pow(1 - double(position) / sliderSteps, 3)));
}

} // namespace tickmark
