#include "ui/JobBar.h"

#include "ui/widgets/Widgets.h"

#include <QProgressBar>

namespace tickmark {
namespace {

constexpr int barSteps = 1000;

QString timeLeftText(std::optional<double> seconds)
{
    if (!seconds)
        return {};
    return *seconds < 90 ? JobBar::tr("About %1 s left").arg(std::ceil(*seconds))
                         : JobBar::tr("About %1 min left").arg(std::round(*seconds / 60));
}

} // namespace

JobBar::JobBar(Workspace& workspace)
    : m_workspace(workspace), m_text(makeLabel()), m_timeLeft(makeLabel({}, TextRole::Muted)),
      m_bar(new QProgressBar), m_cancel(new QPushButton(tr("Cancel")))
{
    setObjectName("jobBar");
    m_text->setWordWrap(false);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_timeLeft->setWordWrap(false);
    m_bar->setRange(0, barSteps);
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(240);
    m_cancel->setObjectName("cancelJob");
    m_cancel->setStyleSheet("padding: 2px 12px");
    setFixedHeight(fontMetrics().height() + 16);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(18, 0, 18, 0);
    layout->setSpacing(12);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_timeLeft);
    layout->addWidget(m_bar);
    layout->addWidget(m_cancel);

    m_tick.setInterval(100);
    m_noteExpiry.setInterval(15'000);
    m_noteExpiry.setSingleShot(true);
    connect(&m_tick, &QTimer::timeout, this, &JobBar::showState);
    connect(&m_noteExpiry, &QTimer::timeout, this, [this] { showNote({}); });
    connect(&workspace, &Workspace::jobsChanged, this, &JobBar::showState);
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        if (const JobPtr job = shownJob())
            job->cancel();
        showState();
    });
    showState();
}

void JobBar::showNote(const QString& text)
{
    m_note = text;
    if (!text.isEmpty())
        m_noteExpiry.start();
    showState();
}

JobPtr JobBar::shownJob() const
{
    const auto& jobs = m_workspace.jobs();
    const auto found = std::ranges::find_if(jobs, [](const JobPtr& job) { return !job->title().isEmpty(); });
    return found == jobs.end() ? nullptr : *found;
}

void JobBar::showState()
{
    const JobPtr job = shownJob();
    for (QWidget* part : std::initializer_list<QWidget*>{m_timeLeft, m_bar, m_cancel})
        part->setVisible(job != nullptr);
    if (!job) {
        m_text->setText(m_note);
        m_tick.stop();
        return;
    }
    m_text->setText(job->isCancelled() ? tr("Cancelling…") : job->title() + "…");
    m_timeLeft->setText(timeLeftText(job->secondsLeft()));
    m_bar->setValue(int(job->fraction() * barSteps));
    m_cancel->setEnabled(!job->isCancelled());
    m_tick.start();
}

} // namespace tickmark
