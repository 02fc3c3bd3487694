#include "core/operations/ReviewChanges.h"
#include "core/report/ReviewCharts.h"
#include "ui/charts/ChartCard.h"
#include "ui/company/Dialogs.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"

namespace tickmark {
namespace {

class RatiosTab : public ReviewTab
{
public:
    explicit RatiosTab(ReviewHost& host)
        : ReviewTab(host),
          m_ratios(makeSchedule("ratios", tr("Ratios"), [this](const QString& id) { showTrend(id); }))
    {
        m_search->setPlaceholderText(tr("Search by name"));
        m_search->setAccessibleName(tr("Search the indicators"));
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
        for (const IndicatorSet& set : setsToShow(review()->context())) {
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
        const std::vector<IndicatorSet> sets = setsToShow(review()->context());
        m_set->clear();
        for (const IndicatorSet& set : sets)
            m_set->addItem(set.name, set.id);
        m_set->setCurrentIndex(std::max(0, m_set->findData(m_setId)));
        m_set->setToolTip(plainToolTip(sets[m_set->currentIndex()].description));
        const QString search = m_search->text().trimmed();
        const QStringList ids = search.isEmpty() ? sets[m_set->currentIndex()].members
                                                 : searchIndicators(review()->context(), search);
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
        const Indicator* indicator = review()->context().findIndicator(id);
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
        : ReviewTab(host),
          m_parts(makeSchedule("dupont", tr("Parts of the return on equity"), [this](const QString& id) {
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

} // namespace

ReviewTab* makeRatiosTab(ReviewHost& host)
{
    return new RatiosTab(host);
}

ReviewTab* makeDupontTab(ReviewHost& host)
{
    return new DupontTab(host);
}

} // namespace tickmark
