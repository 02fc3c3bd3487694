#include "ui/classroom/ClassroomPage.h"

#include "core/classroom/Demonstrations.h"
#include "core/operations/RunChanges.h"
#include "ui/charts/ChartView.h"
#include "ui/classroom/WatchView.h"
#include "ui/widgets/BlockView.h"

#include <QComboBox>
#include <QTabWidget>

namespace tickmark {

ClassroomPage::ClassroomPage(Shell& shell)
    : Page(shell), m_content(new ContentOrAdvice(this)), m_tabs(new QTabWidget), m_job(shell.workspace()),
      m_wrongWayJob(shell.workspace())
{
    m_tabs->setObjectName("classroomTabs");
    addTab(*m_tabs, "watch-it-learn", belowTabs(new WatchView(workspace())), tr("Watch it learn"));
    addTab(*m_tabs, "two-indicators", belowTabs(buildBoundary()), tr("Two indicators"));
    connect(m_tabs, &QTabWidget::currentChanged, this, &ClassroomPage::drawBoundary);
    QVBoxLayout* layout = pageLayout(m_content->content());
    layout->addWidget(makeLabel(tr("Classroom"), TextRole::Title));
    layout->addWidget(m_tabs, 1);
}

QWidget* ClassroomPage::buildBoundary()
{
    auto* card = new Card;
    const auto addChoice = [&](const QString& label, const QString& name) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->setAccessibleName(label);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::activated, this, &ClassroomPage::drawBoundary);
        card->header()->addWidget(makeLabel(label, TextRole::Muted));
        card->header()->addWidget(box, 1);
        return box;
    };
    m_method = addChoice(tr("Learner"), "boundaryMethod");
    m_across = addChoice(tr("Across"), "across");
    m_up = addChoice(tr("Up"), "up");
    for (const Method& method : builtInMethods()) {
        if (method.id == method.recipe.learner.part->about().id && method.recipe.unavailability().isEmpty())
            m_method->addItem(method.name, method.id);
    }
    m_method->setCurrentIndex(m_method->findData("logistic"));
    m_note = makeLabel({}, TextRole::Muted);
    m_boundary = new ChartView;
    m_boundary->setObjectName("boundary");
    card->body()->addWidget(m_boundary, 1);
    card->body()->addWidget(m_note);
    return card;
}

void ClassroomPage::refresh()
{
    if (std::exchange(m_analysis, analysisDataOf(project())) == analysisDataOf(project()))
        return;
    m_job.cancel();
    m_across->clear();
    m_up->clear();
    m_boundary->setChart({});
    if (!project().panel().first(ColumnKind::Label)) {
        m_content->showAdvice(tr("These views need labelled data"),
                              tr("Start a lesson, or open the simulated market."), tr("Go to Start"),
                              [this] { shell().showPage(PageId::Start); });
        return;
    }
    m_content->showContent();
    m_job.start<std::vector<OfferedIndicator>>(
        {}, [analysis = m_analysis](Progress) { return offeredInputs(analysis); },
        [this](const Result<std::vector<OfferedIndicator>>& offered) {
            if (offered)
                listIndicators(*offered);
        });
}

void ClassroomPage::listIndicators(const std::vector<OfferedIndicator>& offered)
{
    for (const OfferedIndicator& indicator : offered) {
        if (indicator.isDefault) {
            m_across->addItem(indicator.name, indicator.id);
            m_up->addItem(indicator.name, indicator.id);
        }
    }
    m_across->setCurrentIndex(std::max(0, m_across->findData("receivable_days_change")));
    m_up->setCurrentIndex(std::max(1, m_up->findData("gross_margin_change")));
    drawBoundary();
}

void ClassroomPage::drawBoundary()
{
    if (!m_boundary->isVisible() || m_up->currentIndex() < 0)
        return;
    const auto work = [analysis = m_analysis, id = m_method->currentData().toString(),
                       across = m_across->currentData().toString(),
                       up = m_up->currentData().toString()](Progress progress) -> Result<Chart> {
        TRY_ASSIGN(const Method method, findMethod(id));
        return boundaryChart(analysis, method, across, up, progress);
    };
    m_job.start<Chart>(tr("Fitting"), work, [this](const Result<Chart>& chart) {
        m_boundary->setChart(chart ? *chart : Chart());
        m_note->setText(
            chart ? tr("The shading is where the learner would flag. It was fitted on the points shown, "
                       "an even sample of the two classes, so this is no test of it.")
                  : chart.error().message());
    });
}

void ClassroomPage::showWrongWay(bool isWanted)
{
    if (!isWanted) {
        m_wrongWayJob.cancel();
        delete std::exchange(m_wrongWay, nullptr);
        return;
    }
    if (!m_wrongWay)
        addTab(*m_tabs, "the-wrong-way", m_wrongWay = new BlockView, tr("The wrong way"));
    m_tabs->setCurrentWidget(m_wrongWay);
    m_wrongWayJob.start<Blocks>(
        tr("Testing the right way and the wrong way"),
        [analysis = analysisDataOf(project())](Progress progress) {
            return wrongWayBlocks(analysis, progress);
        },
        [this](const Result<Blocks>& blocks) {
            m_wrongWay->setBlocks(blocks ? *blocks : Blocks{Paragraph{blocks.error().message()}});
        });
}

} // namespace tickmark
