#include "ui/classroom/WatchView.h"

#include "core/operations/RunChanges.h"
#include "core/report/RunCharts.h"
#include "ui/charts/ChartView.h"

#include <QComboBox>

namespace tickmark {

WatchView::WatchView(Workspace& workspace)
    : m_workspace(workspace), m_choice(new QComboBox), m_play(makePrimaryButton(tr("Play"), "play")),
      m_note(makeLabel({}, TextRole::Muted)), m_chart(new ChartView), m_job(workspace)
{
    m_choice->setObjectName("liveFit");
    m_choice->setAccessibleName(tr("What to watch"));
    for (const LiveFitExample& example : m_examples)
        m_choice->addItem(example.title, example.id);
    auto* step = new QPushButton(tr("Step"));
    step->setObjectName("step");
    m_note->setObjectName("round");
    m_chart->setObjectName("live");
    for (QWidget* widget : std::initializer_list<QWidget*>{m_choice, m_play, step})
        header()->addWidget(widget);
    header()->addWidget(m_note, 1);
    body()->addWidget(m_chart, 1);

    connect(m_choice, &QComboBox::activated, this, &WatchView::clear);
    connect(&workspace, &Workspace::opened, this, &WatchView::clear);
    connect(m_play, &QPushButton::clicked, this, [this] {
        if (m_fit)
            m_fit->setPaused(m_isPaused = !m_isPaused);
        else
            start(false);
    });
    connect(step, &QPushButton::clicked, this, [this] {
        if (m_fit)
            m_fit->step();
        else
            start(true);
        m_isPaused = true;
    });
    connect(&m_tick, &QTimer::timeout, this, &WatchView::showLatest);
    clear();
}

void WatchView::clear()
{
    stop();
    m_chart->setChart({});
    m_note->setText(tr("Press Play, or take one round at a time."));
}

void WatchView::hideEvent(QHideEvent* event)
{
    stop();
    Card::hideEvent(event);
}

void WatchView::start(bool isPaused)
{
    m_fit = std::make_shared<LiveFit>();
    m_fit->setPaused(m_isPaused = isPaused);
    m_shownRound = 0;
    m_tick.start(30);
    m_job.start<void>(
        tr("Learning"),
        [fit = m_fit, analysis = analysisDataOf(m_workspace.project()),
         method = m_examples[m_choice->currentIndex()].method](Progress progress) {
            return fit->run(analysis, method, progress);
        },
        [this](const Result<void>& outcome) {
            showLatest();
            stop();
            m_note->setText(outcome ? tr("It stopped after %1 rounds.").arg(m_shownRound)
                                    : outcome.error().message());
        });
}

void WatchView::stop()
{
    m_job.cancel();
    m_tick.stop();
    m_fit.reset();
    m_play->setText(tr("Play"));
}

void WatchView::showLatest()
{
    m_play->setText(m_isPaused ? tr("Play") : tr("Pause"));
    const LiveFit::Round round = m_fit->latest();
    if (std::exchange(m_shownRound, round.number) == round.number)
        return;
    m_note->setText(tr("Round %1. %2").arg(QString::number(round.number), round.exhibit.title));
    m_chart->setChart(std::get<Figure>(exhibitBlocks(round.exhibit).back()).chart);
}

} // namespace tickmark
