#include "core/report/ReviewCharts.h"
#include "ui/charts/ChartView.h"
#include "ui/company/Dialogs.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"

#include <QSpinBox>
#include <QTabWidget>

namespace tickmark {
namespace {

class PeersTab : public ReviewTab
{
public:
    explicit PeersTab(ReviewHost& host)
        : ReviewTab(host), m_comparison(makeSchedule("comparison", tr("The company beside its peers"))),
          m_members(makeSchedule("members", tr("Peers")))
    {
        m_count->setRange(PeerStatistics::fewestPeers, PeerChoice::limit);
        m_count->setKeyboardTracking(false);
        m_count->setSuffix(tr(" peers"));
        m_count->setAccessibleName(tr("Number of peers"));
        m_industry->setMinimumContentsLength(24);
        m_rule->setMinimumContentsLength(17);
        for (const PublishedIndustry& industry : publishedIndustries())
            m_industry->addItem(industry.name, industry.id);
        m_pick = makeButton(tr("Pick companies…"), this, [this] { pickPeers(shell(), review()); });
        connect(m_rule, &QComboBox::activated, this, [this](int rule) {
            changeChoice([rule](PeerChoice& choice) { choice.rule = PeerRule(rule); });
        });
        connect(m_count, &QSpinBox::valueChanged, this,
                [this](int count) { changeChoice([count](PeerChoice& choice) { choice.count = count; }); });
        connect(m_industry, &QComboBox::activated, this, [this] {
            changeChoice([id = m_industry->currentData().toString()](PeerChoice& choice) {
                choice.publishedIndustry = id;
            });
        });

        m_views->setObjectName("peerViews");
        m_views->addTab(m_comparison, tr("Side by side"));
        m_views->addTab(buildScatter(), tr("Scatter"));
        m_views->addTab(m_members, tr("Who they are"));
        connect(m_views, &QTabWidget::currentChanged, this, &PeersTab::showView);
        m_members->setToolTip(tr("Double-click a company to review it"));
        connect(m_members, &QTableView::activated, this, [this](const QModelIndex& index) {
            shell().showCompany(review()->peers().members()[index.row()].row);
        });
        auto* card = new Card({}, m_views);
        card->body()->setContentsMargins(6, 2, 6, 6);
        m_description->setObjectName("peerDescription");
        QVBoxLayout* layout = makeLayout();
        layout->addLayout(makeRow({makeLabel(tr("Peers")), m_rule, m_count, m_industry, m_pick, nullptr}));
        layout->addWidget(m_description);
        layout->addWidget(card, 1);
    }

private:
    QWidget* buildScatter()
    {
        for (const QComboBox* axis : {m_across, m_up})
            connect(axis, &QComboBox::activated, this, &PeersTab::showView);
        connect(m_scatter, &ChartView::pointClicked, this, [this](int series, int index) {
            host().showWorking(series == 0
                                   ? review()->workingElsewhere(indicatorIn(m_up),
                                                                review()->peers().results(), m_points[index])
                                   : review()->working(indicatorIn(m_up), review()->position()));
        });
        QHBoxLayout* axes = makeRow({makeLabel(tr("Up")), m_up, makeLabel(tr("Across")), m_across}, 1);
        axes->setStretch(3, 1);
        auto* page = new QWidget;
        auto* layout = new QVBoxLayout(page);
        layout->addLayout(axes);
        layout->addWidget(m_scatter, 1);
        return page;
    }

    void changeChoice(const std::function<void(PeerChoice&)>& change)
    {
        saveEngagement(shell(), review(), tr("Change the peers"),
                       [change](Engagement& engagement) { change(engagement.planning.peers); });
    }

    [[nodiscard]] const Indicator& indicatorIn(const QComboBox* axis) const
    {
        return *review()->context().findIndicator(axis->currentData().toString());
    }

    void listIndicators()
    {
        const QStringList ids = searchIndicators(review()->context(), {});
        if (std::exchange(m_listed, ids) == ids)
            return;
        QStringList usual = setsToShow(review()->context()).front().members;
        std::stable_partition(usual.begin(), usual.end(), [this](const QString& id) {
            return !isMissing(
                review()->results().value(review()->context().findIndicator(id)->node, review()->position()));
        });
        for (int index = 0; QComboBox * axis : {m_across, m_up}) {
            axis->clear();
            for (const QString& id : ids)
                axis->addItem(topicName(review()->context(), id), id);
            axis->model()->sort(0);
            axis->setCurrentIndex(axis->findData(usual.value(index++, usual.first())));
        }
    }

    void refresh() override
    {
        const PeerGroup& peers = review()->peers();
        const QSignalBlocker quiet(m_count);
        m_rule->setCurrentIndex(int(review()->planning().peers.rule));
        m_count->setValue(review()->planning().peers.count);
        m_count->setVisible(peers.rule() == PeerRule::Size || peers.rule() == PeerRule::Similarity);
        m_industry->setVisible(peers.published());
        m_pick->setVisible(!peers.published() || review()->context().panel().companies().size() > 1);
        if (peers.published())
            m_industry->setCurrentIndex(m_industry->findData(peers.published()->id));
        m_description->setText(
            describePeers(*review()) + ' ' +
            tr("A tinted value lies beyond their 25th or 75th percentile, on the side of concern."));
        m_views->setTabEnabled(2, !peers.members().empty());
        showView();
    }

    void showView()
    {
        if (m_views->currentWidget() == m_comparison) {
            m_comparison->setSchedule(
                comparisonSchedule(review(), setsToShow(review()->context()).front().members, 10));
            m_comparison->chooseCurrent();
        } else if (m_views->currentWidget() == m_members) {
            m_members->setSchedule(peerSchedule(review()));
            m_members->chooseCurrent();
        } else {
            listIndicators();
            PeerScatter scatter = peerScatter(*review(), indicatorIn(m_across), indicatorIn(m_up));
            m_points = std::move(scatter.positions);
            m_scatter->setChart(std::move(scatter.chart));
            host().showWorking(review()->working(indicatorIn(m_up), review()->position()));
        }
    }

    QComboBox* m_rule = makeChoice("peerRule", tr("How peers are chosen"), peerRuleNames());
    QSpinBox* m_count = new QSpinBox;
    QComboBox* m_industry = makeChoice("publishedIndustry", tr("Industry"));
    QPushButton* m_pick;
    QLabel* m_description = makeLabel({}, TextRole::Muted);
    QTabWidget* m_views = new QTabWidget;
    ScheduleView* m_comparison;
    ScheduleView* m_members;
    QComboBox* m_up = makeChoice("up", tr("Up"));
    QComboBox* m_across = makeChoice("across", tr("Across"));
    ChartView* m_scatter = new ChartView;
    QStringList m_listed;
    std::vector<int> m_points;
};

} // namespace

ReviewTab* makePeersTab(ReviewHost& host)
{
    return new PeersTab(host);
}

} // namespace tickmark
