#include "core/operations/ReviewChanges.h"
#include "core/report/ReviewCharts.h"
#include "ui/charts/ChartView.h"
#include "ui/company/Dialogs.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"

#include <QScrollArea>

// The tabs that set out a company's figures: statements, ratios, DuPont, scores and expectations.

namespace tickmark {
namespace {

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

Card* scheduleCard(ScheduleView* view)
{
    auto* card = new Card({}, view);
    card->body()->setContentsMargins(6, 4, 6, 6);
    view->setAccessibleDescription(scheduleKey());
    return card;
}

class StatementsTab : public ReviewTab
{
public:
    explicit StatementsTab(ReviewHost& host) : ReviewTab(host), m_lines(makeSchedule("statement"))
    {
        for (const Statement statement :
             {Statement::Income, Statement::Balance, Statement::CashFlow, Statement::Other})
            m_statement->addItem(statementName(statement));
        for (const QComboBox* choice : {m_statement, m_view})
            connect(choice, &QComboBox::activated, this, &StatementsTab::refresh);
        QPushButton* facts = makeButton(
            tr("Type market and governance facts…"), this, [this] { editFacts(shell(), review()); }, "facts");
        QVBoxLayout* layout = makeLayout();
        layout->addLayout(makeRow({m_statement, m_view, nullptr, facts}));
        layout->addWidget(scheduleCard(m_lines), 1);
        layout->addWidget(m_key);
    }

    bool showTopic(const QString& topic) override
    {
        const LineItem* item = findLineItem(topic);
        if (!item)
            return false;
        m_statement->setCurrentIndex(int(item->statement));
        m_view->setCurrentIndex(0);
        refresh();
        return m_lines->chooseTopic(topic);
    }

private:
    void refresh() override
    {
        m_lines->setSchedule(statementSchedule(review(), Statement(m_statement->currentIndex()),
                                               StatementView(m_view->currentIndex()), 6));
        const bool isEmpty = m_lines->schedule().lines.empty();
        m_key->setText(isEmpty ? tr("The project holds no such figures for this company.") : scheduleKey());
        if (isEmpty)
            host().showWorking({});
        m_lines->chooseCurrent();
    }

    QComboBox* m_statement = makeChoice("statementKind", tr("Statement"));
    QComboBox* m_view =
        makeChoice("statementView", tr("View"),
                   {tr("Amounts"), tr("Common size"), tr("Change in money"), tr("Change in percent")});
    ScheduleView* m_lines;
    QLabel* m_key = makeLabel({}, TextRole::Muted);
};

class RatiosTab : public ReviewTab
{
public:
    explicit RatiosTab(ReviewHost& host)
        : ReviewTab(host), m_ratios(makeSchedule("ratios", [this](const QString& id) { showTrend(id); }))
    {
        m_search->setPlaceholderText(tr("Search by name"));
        m_search->setClearButtonEnabled(true);
        connect(m_search, &QLineEdit::textEdited, this, &RatiosTab::refresh);
        connect(m_set, &QComboBox::activated, this, [this] {
            m_setId = m_set->currentData().toString();
            refresh();
        });
        const auto edit = [this](const Indicator& formula) {
            editFormula(shell(), review(), formula, [this](const QString& id) { m_wanted = id; });
        };
        m_edit = makeButton(tr("Edit…"), this,
                            [=, this] { edit(review()->catalogue().at(m_ratios->currentTopic())); });
        m_remove = makeButton(tr("Remove"), this, [this] {
            shell().workspace().perform(removeFormula(m_ratios->currentTopic()));
        });
        QPushButton* add = makeButton(
            tr("New formula…"), this, [=] { edit({}); }, "newFormula");
        m_trend->header()->addWidget(m_peers);
        m_peers->setWordWrap(false);
        m_peers->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_peers->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        m_trend->header()->setStretch(0, 0);
        m_trend->header()->setStretch(1, 1);
        QVBoxLayout* layout = makeLayout();
        layout->addLayout(makeRow({m_set, m_search, nullptr, m_edit, m_remove, add}));
        layout->addWidget(scheduleCard(m_ratios), 4);
        layout->addWidget(m_trend, 3);
    }

    bool showTopic(const QString& topic) override
    {
        for (const IndicatorSet& set : setsToShow(review()->workbench())) {
            if (set.members.contains(topic)) {
                m_setId = set.id;
                m_search->clear();
                refresh();
                return m_ratios->chooseTopic(topic);
            }
        }
        return false;
    }

private:
    void refresh() override
    {
        if (review()->catalogue().find(m_wanted) && showTopic(std::exchange(m_wanted, {})))
            return;
        const std::vector<IndicatorSet> sets = setsToShow(review()->workbench());
        m_set->clear();
        for (const IndicatorSet& set : sets)
            m_set->addItem(set.name, set.id);
        m_set->setCurrentIndex(std::max(0, m_set->findData(m_setId)));
        m_set->setToolTip(plainToolTip(sets[m_set->currentIndex()].description));
        const QString search = m_search->text().trimmed();
        const QStringList ids = search.isEmpty() ? sets[m_set->currentIndex()].members
                                                 : searchIndicators(review()->workbench(), search);
        m_ratios->setSchedule(ratioSchedule(review(), ids, 5));
        m_peers->setText(tr("Peers: %1").arg(review()->peers().description()));
        if (ids.isEmpty()) {
            host().showWorking({});
            showTrend({});
        }
        m_ratios->chooseCurrent();
    }

    void showTrend(const QString& id)
    {
        const Indicator* indicator = review()->workbench().findIndicator(id);
        m_trend->setChart(indicator ? trendChart(*review(), *indicator)
                                    : Chart{.title = tr("No indicator has such a name")});
        for (QPushButton* button : {m_edit, m_remove})
            button->setVisible(indicator && indicator->isCustom);
    }

    QComboBox* m_set = makeChoice("set", tr("Set of indicators"));
    QLineEdit* m_search = new QLineEdit;
    QPushButton* m_edit;
    QPushButton* m_remove;
    ScheduleView* m_ratios;
    ChartCard* m_trend = new ChartCard;
    QLabel* m_peers = makeLabel({}, TextRole::Muted);
    QString m_setId;
    QString m_wanted; ///< A formula that was just saved.
};

class DupontTab : public ReviewTab
{
public:
    explicit DupontTab(ReviewHost& host)
        : ReviewTab(host), m_parts(makeSchedule("dupont", [this](const QString& id) {
              m_trend->setChart(trendChart(*review(), review()->catalogue().at(id)));
          }))
    {
        m_parts->showAllRows();
        QHBoxLayout* charts = makeRow({});
        charts->addWidget(m_effects, 1);
        charts->addWidget(m_trend, 1);
        QVBoxLayout* layout = makeLayout();
        layout->addWidget(scheduleCard(m_parts));
        layout->addLayout(charts, 1);
    }

private:
    void refresh() override
    {
        m_parts->setSchedule(dupontSchedule(review(), 6));
        m_effects->setChart(dupontChart(*review()));
        m_parts->chooseCurrent();
    }

    ScheduleView* m_parts;
    ChartCard* m_effects = new ChartCard;
    ChartCard* m_trend = new ChartCard;
};

class ScoresTab : public ReviewTab
{
public:
    explicit ScoresTab(ReviewHost& host)
        : ReviewTab(host), m_scores(makeSchedule("scores", [this](const QString& id) { showScore(id); })),
          m_parts(makeSchedule("parts"))
    {
        m_scores->showAllRows();
        m_parts->showAllRows();
        m_zones->showAllRows();
        m_zones->setSelectionMode(QAbstractItemView::NoSelection);
        m_sentence->setObjectName("scoreSentence");
        m_trend->setFixedHeight(11 * fontMetrics().height());
        Card* list = scheduleCard(m_scores);
        list->body()->addSpacing(6);
        list->body()->addWidget(m_zones);
        list->body()->addStretch(1);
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
    ScheduleView* m_zones = new ScheduleView;
    Card* m_card = new Card;
    QLabel* m_sentence = makeLabel();
    QLabel* m_barsNote = makeLabel({}, TextRole::Muted);
    ChartView* m_bars = new ChartView;
    ChartView* m_trend = new ChartView;
    std::array<QLabel*, 3> m_notes{};
};

class ExpectationsTab : public ReviewTab
{
public:
    explicit ExpectationsTab(ReviewHost& host)
        : ReviewTab(host),
          m_analytics(makeSchedule("expectations", [this](const QString& id) { showAnalytic(id); }))
    {
        connect(m_basis, &QComboBox::activated, this, [this](int basis) {
            saveEngagement(shell(), review(), tr("Change the expectation"), [basis](Engagement& engagement) {
                engagement.planning.basis = ExpectationBasis(basis);
            });
        });
        QPushButton* budget = makeButton(
            tr("Enter a budget…"), this, [this] { editBudget(shell(), review()); }, "budget");
        QPushButton* thresholds = makeButton(tr("Materiality and thresholds…"), this,
                                             [this] { editMateriality(shell(), review()); });
        m_explain = makeButton(tr("What would explain it?"), this,
                               [this] { this->host().explain(m_analytics->currentTopic()); });
        m_explain->setProperty("role", "link");
        m_chart->header()->addWidget(m_explain);
        QVBoxLayout* layout = makeLayout();
        layout->addLayout(makeRow({makeLabel(tr("Expect from")), m_basis, nullptr, budget, thresholds}));
        layout->addWidget(m_rule);
        layout->addWidget(scheduleCard(m_analytics), 8);
        layout->addWidget(m_chart, 5);
    }

    bool showTopic(const QString& topic) override
    {
        m_analytics->setSchedule(expectationSchedule(review()));
        return m_analytics->chooseTopic(topic);
    }

private:
    void refresh() override
    {
        m_basis->setCurrentIndex(int(review()->planning().basis));
        m_rule->setText(describeThresholds(*review()));
        m_analytics->setSchedule(expectationSchedule(review()));
        m_analytics->chooseCurrent();
    }

    void showAnalytic(const QString& id)
    {
        const Analytic& analytic = *review()->workbench().findAnalytic(id);
        m_chart->setChart(expectationChart(*review(), analytic));
        m_explain->setEnabled(analytic.hasExpectation());
    }

    QComboBox* m_basis = makeChoice("basis", tr("Expect from"), expectationBasisNames());
    QLabel* m_rule = makeLabel({}, TextRole::Muted);
    ScheduleView* m_analytics;
    ChartCard* m_chart = new ChartCard;
    QPushButton* m_explain;
};

} // namespace

ReviewTab* makeStatementsTab(ReviewHost& host)
{
    return new StatementsTab(host);
}

ReviewTab* makeRatiosTab(ReviewHost& host)
{
    return new RatiosTab(host);
}

ReviewTab* makeDupontTab(ReviewHost& host)
{
    return new DupontTab(host);
}

ReviewTab* makeScoresTab(ReviewHost& host)
{
    return new ScoresTab(host);
}

ReviewTab* makeExpectationsTab(ReviewHost& host)
{
    return new ExpectationsTab(host);
}

} // namespace tickmark
