#include "core/report/ReviewCharts.h"
#include "ui/charts/ChartView.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"
#include "ui/widgets/Forms.h"

#include <QScrollArea>

namespace tickmark {
namespace {

class ScoresTab : public ReviewTab
{
public:
    explicit ScoresTab(ReviewHost& host)
        : ReviewTab(host),
          m_scores(makeSchedule("scores", tr("Scores"), [this](const QString& id) { showScore(id); })),
          m_parts(makeSchedule("parts", tr("Parts of the score")))
    {
        m_scores->showAllRows();
        m_parts->showAllRows();
        m_zones->showAllRows();
        m_zones->setSelectionMode(QAbstractItemView::NoSelection);
        m_sentence->setObjectName("scoreSentence");
        m_trend->setFixedHeight(11 * fontMetrics().height());
        m_scores->setAccessibleDescription(scheduleKey());
        auto* tables = new QWidget;
        auto* stack = new QVBoxLayout(tables);
        stack->setContentsMargins({});
        stack->setSpacing(12);
        stack->addWidget(m_scores);
        stack->addWidget(m_zones);
        stack->addStretch(1);
        auto* list = new Card({}, scrolling(tables));
        list->body()->setContentsMargins(6, 4, 6, 6);
        list->setFixedWidth(18 * fontMetrics().height());

        auto* details = new QWidget;
        auto* column = new QVBoxLayout(details);
        column->setContentsMargins(0, 0, 4, 0);
        for (QWidget* part :
             std::initializer_list<QWidget*>{m_sentence, m_barsNote, m_bars, m_trend, m_parts})
            column->addWidget(part);
        const QStringList headings{tr("Meant for"), tr("This variant"), tr("Its record")};
        for (int index = 0; QLabel * &note : m_notes) {
            column->addWidget(makeLabel(headings[index++], TextRole::Muted));
            column->addWidget(note = makeLabel());
        }
        column->addStretch();
        m_card->body()->addWidget(scrolling(details));
        makeLayout()->addLayout(makeRow({list, m_card}, 1));
    }

    bool showTopic(const QString& topic) override
    {
        m_scores->setSchedule(scoreSchedule(review(), 1));
        return m_scores->chooseTopic(topic);
    }

private:
    void refresh() override
    {
        m_scores->setSchedule(scoreSchedule(review(), 1));
        m_scores->chooseCurrent();
    }

    void showScore(const QString& id)
    {
        const Score& score = *review()->catalogue().findScore(id);
        const Indicator& indicator = review()->catalogue().at(id);
        m_card->setTitle(indicator.name);
        m_sentence->setText(describe(*review(), score, review()->position()));
        m_barsNote->setText(describeContributions(*review(), score));
        m_bars->setChart(contributionChart(*review(), score));
        m_bars->setFixedHeight((4 + 5 * std::max(6, int(score.terms.size())) / 4) * fontMetrics().height());
        m_trend->setChart(trendChart(*review(), indicator));
        m_parts->setSchedule(scorePartSchedule(review(), score, 2));
        m_parts->setHidden(score.terms.empty());
        const Table zones = zoneTable(*review(), score);
        m_zones->setSchedule({zones, std::vector<Schedule::Line>(zones.rows.size())});
        m_notes[0]->setText(score.scope);
        m_notes[1]->setText(score.variant);
        m_notes[2]->setText(score.record);
    }

    ScheduleView* m_scores;
    ScheduleView* m_parts;
    ScheduleView* m_zones = new ScheduleView("zones", tr("Zones of the score"));
    Card* m_card = new Card;
    QLabel* m_sentence = makeLabel();
    QLabel* m_barsNote = makeLabel({}, TextRole::Muted);
    ChartView* m_bars = new ChartView;
    ChartView* m_trend = new ChartView;
    std::array<QLabel*, 3> m_notes{};
};

} // namespace

ReviewTab* makeScoresTab(ReviewHost& host)
{
    return new ScoresTab(host);
}

} // namespace tickmark
