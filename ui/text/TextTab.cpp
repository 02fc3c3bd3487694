// The Company page's tab for filings and posts.
#include "core/text/Lexicon.h"
#include "ui/charts/ChartView.h"
#include "ui/company/ReviewTab.h"
#include "ui/text/Reader.h"
#include "ui/widgets/Forms.h"
#include "ui/widgets/TableView.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QTabWidget>

namespace tickmark {
namespace {

class TextTab : public ReviewTab
{
    Q_DECLARE_TR_FUNCTIONS(TextTab)

public:
    explicit TextTab(ReviewHost& host)
        : ReviewTab(host), m_job(shell().workspace()), m_content(new ContentOrAdvice(this)),
          m_reader(new DocumentReader(shell(), false))
    {
        m_channels->addItem(tr("Filings"), int(Channel::Filings));
        m_channels->addItem(tr("Posts"), int(Channel::Posts));
        m_views->setObjectName("textViews");
        m_views->setCornerWidget(m_channels);
        m_views->addTab(belowTabs(buildTone()), tr("Tone and volume"));
        m_views->addTab(belowTabs(buildTopics()), tr("Topics"));
        m_views->addTab(belowTabs(new Card({}, m_changes)), tr("Changes"));
        m_views->addTab(belowTabs(m_reader), tr("Reader"));
        auto* layout = new QVBoxLayout(m_content->content());
        layout->setContentsMargins(0, 4, 0, 0);
        layout->addWidget(m_views);
        connect(m_views, &QTabWidget::currentChanged, this, [this] { showView(); });
        connect(m_channels, &QComboBox::activated, this, [this] { showView(); });
    }

private:
    enum View { ToneAndVolume, Topics, Changes, Reader };

    /// A table under its note. `signalOf` gives the words behind a row, which the reader opens on.
    Card* buildTable(TableView* view, QLabel* note, std::function<WordSignal(int)> signalOf)
    {
        view->setModel(new TableModel(view));
        view->setSelectionMode(QAbstractItemView::SingleSelection);
        connect(view, &QAbstractItemView::activated, this,
                [this, signalOf = std::move(signalOf)](const QModelIndex& index) {
                    m_reader->setSignal(signalOf(index.row()));
                    m_views->setCurrentIndex(Reader);
                });
        auto* card = new Card({}, view);
        card->body()->addWidget(note);
        return card;
    }

    QWidget* buildTone()
    {
        auto* page = new QWidget;
        auto* grid = new QGridLayout(page);
        grid->setContentsMargins({});
        grid->addWidget(buildTable(m_kinds, m_toneNote, [](int row) { return WordSignal{.kind = row}; }), 0,
                        0, 2, 1);
        grid->addWidget(new Card({}, m_shareChart), 0, 1);
        grid->addWidget(new Card({}, m_volumeChart), 1, 1);
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 1);
        connect(m_kinds->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                [this](const QModelIndex& index) {
                    if (index.isValid())
                        m_shareChart->setChart(m_tone.shares[m_kind = index.row()]);
                });
        return page;
    }

    QWidget* buildTopics()
    {
        return buildTable(m_topicList, m_topicNote,
                          [this](int row) { return WordSignal{.terms = m_topics.terms[row]}; });
    }

    static void fill(TableView* view, const Table& table)
    {
        static_cast<TableModel*>(view->model())->setTable(table);
        view->fitColumns();
    }

    void refresh() override
    {
        const Panel& panel = review()->context().panel();
        std::vector<int> documents = readingOrder(panel, review()->row());
        if (documents.empty()) {
            m_job.cancel();
            return m_content->showAdvice(
                tr("No documents for this company"),
                tr("Import its annual reports as text or HTML, or posts about it as a table."),
                tr("Import files…"), [this] { shell().importFiles(); });
        }
        const auto isOfChannel = [&](int index) {
            return panel.documents().at(index).isPost() == (channel() == Channel::Posts);
        };
        if (std::ranges::none_of(documents, isOfChannel))
            m_channels->setCurrentIndex(1 - m_channels->currentIndex());
        m_reader->setDocuments(DatasetPtr(review(), &review()->context().data()), std::move(documents));
        m_content->showContent();
        showView();
    }

    [[nodiscard]] Channel channel() const { return Channel(m_channels->currentData().toInt()); }

    void showView()
    {
        m_job.cancel();
        m_channels->setEnabled(m_views->currentIndex() <= Topics);
        if (m_views->currentIndex() == ToneAndVolume)
            startTone();
        else if (m_views->currentIndex() == Topics)
            startTopics();
        else if (m_views->currentIndex() == Changes)
            startChanges();
    }

    void startTone()
    {
        showTone(ToneView(), tr("Counting words…"));
        std::vector<int> peers;
        for (const PeerGroup::Member& member : review()->peers().members())
            peers.push_back(review()->context().panel().row(member.row).company);
        const QString note =
            (peers.empty() ? tr("The project holds no peers.")
                           : tr("Peers: the median of %1.").arg(review()->peers().description())) +
            ' ' + tr("Double-click a row to read its words.");
        m_job.start<ToneView>(
            {},
            [seen = review(), text = channel(), peers](Progress progress) {
                return toneView(seen->context().panel(), seen->row(), text, peers, progress);
            },
            [this, note](const Result<ToneView>& view) {
                showTone(view ? *view : ToneView(), view ? note : view.error().message());
            });
    }

    void showTone(ToneView view, const QString& note)
    {
        m_tone = std::move(view);
        m_toneNote->setText(note);
        fill(m_kinds, m_tone.table);
        m_shareChart->setChart({});
        m_volumeChart->setChart(m_tone.volume);
        m_kinds->setCurrentIndex(m_kinds->model()->index(m_kind, 0));
    }

    void startTopics()
    {
        const auto present = [this](const Result<TopicView>& view) {
            m_topics = view ? *view : TopicView{.note = view.error().message()};
            m_topicNote->setText(m_topics.note);
            fill(m_topicList, m_topics.table);
        };
        present(TopicView{.note = tr("Finding topics…")});
        m_job.start<TopicView>(
            tr("Finding topics"),
            [seen = review(), text = channel()](Progress progress) {
                return topicView(seen->context().panel(), seen->row(), text, progress);
            },
            present);
    }

    void startChanges()
    {
        m_changes->present(MarkedText{.note = tr("Comparing…")});
        m_job.start<MarkedText>(
            {},
            [seen = review()](Progress progress) {
                return changesView(seen->context().panel(), seen->row(), progress);
            },
            [this](Result<MarkedText> text) { m_changes->present(std::move(text)); });
    }

    LatestJob m_job;
    ContentOrAdvice* m_content;
    DocumentReader* m_reader;
    QTabWidget* m_views = new QTabWidget;
    QComboBox* m_channels = makeChoice("channel", tr("Text"));
    TableView* m_kinds = new TableView("tones", tr("Kinds of words"));
    QLabel* m_toneNote = makeLabel({}, TextRole::Muted);
    ChartView* m_shareChart = new ChartView;
    ChartView* m_volumeChart = new ChartView;
    TableView* m_topicList = new TableView("topics", tr("Topics"));
    QLabel* m_topicNote = makeLabel({}, TextRole::Muted);
    MarkedTextView* m_changes = new MarkedTextView("changes");
    ToneView m_tone;
    TopicView m_topics;
    int m_kind = negativeWords;
};

} // namespace

ReviewTab* makeTextTab(ReviewHost& host)
{
    return new TextTab(host);
}

} // namespace tickmark
