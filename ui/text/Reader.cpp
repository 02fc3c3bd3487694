#include "ui/text/Reader.h"

#include "core/learning/Frame.h"
#include "core/operations/TextChanges.h"
#include "core/support/Text.h"
#include "core/text/Lexicon.h"
#include "ui/Theme.h"
#include "ui/text/WordListDialog.h"
#include "ui/widgets/Forms.h"
#include "ui/widgets/TableView.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QEvent>
#include <QPlainTextEdit>
#include <QSplitter>

namespace tickmark {
namespace {

/// Laying out more would stall the window.
constexpr int mostShown = 600'000;

class DocumentsTab : public Page
{
    Q_DECLARE_TR_FUNCTIONS(DocumentsTab)

public:
    explicit DocumentsTab(Shell& shell)
        : Page(shell), m_content(new ContentOrAdvice(this)), m_summary(makeLabel({}, TextRole::Muted)),
          m_reader(new DocumentReader(shell, true))
    {
        m_summary->setObjectName("attachment");
        auto* layout = new QVBoxLayout(m_content->content());
        layout->setContentsMargins(0, 10, 0, 0);
        layout->addWidget(m_summary);
        layout->addWidget(m_reader, 1);
    }

private:
    void refresh() override
    {
        const int count = int(project().panel().documents().all().size());
        m_summary->setText(describeAttachment(project().panel()));
        m_reader->setDocuments(project().data, firstIndexes(count));
        if (count > 0)
            return m_content->showContent();
        m_content->showAdvice(
            tr("No documents yet"),
            tr("Import annual reports as text or HTML, or filings and posts as a table or JSON."),
            tr("Import files…"), [this] { shell().importFiles(); });
    }

    ContentOrAdvice* m_content;
    QLabel* m_summary;
    DocumentReader* m_reader;
};

} // namespace

MarkedTextView::MarkedTextView(const QString& name)
    : m_note(makeLabel({}, TextRole::Muted)), m_view(new QPlainTextEdit)
{
    m_note->setObjectName(name + "Note");
    m_view->setObjectName(name);
    m_view->setAccessibleName(tr("Text"));
    m_view->setReadOnly(true);
    m_view->setUndoRedoEnabled(false);
    m_view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_view->setFrameShape(QFrame::NoFrame);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_note);
    layout->addWidget(m_view, 1);
}

void MarkedTextView::present(Result<MarkedText> text)
{
    m_text = text ? std::move(*text) : MarkedText{.note = text.error().message()};
    draw();
}

void MarkedTextView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        draw();
}

void MarkedTextView::draw()
{
    const QString text = m_text.text.left(mostShown);
    m_note->setText(
        text.size() == m_text.text.size()
            ? m_text.note
            : tr("%1 (the first %2 characters are shown)").arg(m_text.note, formatNumber(mostShown)));
    m_view->clear();
    QTextCursor cursor(m_view->document());
    cursor.beginEditBlock();
    int done = 0;
    for (const auto& [span, tone, isRemoved] : m_text.marks) {
        QTextCharFormat format;
        format.setBackground(Theme::current().tint(tone, 0.22));
        format.setFontStrikeOut(isRemoved);
        format.setFontUnderline(!isRemoved);
        cursor.insertText(text.mid(done, span.start - done), {});
        cursor.insertText(text.mid(span.start, span.length), format);
        done = span.start + span.length;
    }
    cursor.insertText(text.mid(done), {});
    cursor.endEditBlock();
    m_view->moveCursor(QTextCursor::Start);
}

DocumentReader::DocumentReader(Shell& shell, bool showsCompanies)
    : m_showsCompanies(showsCompanies), m_filtering(shell.workspace()), m_marking(shell.workspace()),
      m_signals(makeChoice("signal", tr("Words to mark"))), m_count(makeLabel({}, TextRole::Muted)),
      m_list(new TableView("documents", tr("Documents"))), m_model(new TableModel(this)),
      m_text(new MarkedTextView("documentText"))
{
    m_signals->addItem(tr("Mark all listed words"));
    for (const WordKind& kind : wordKinds())
        m_signals->addItem(kind.name);
    connect(m_signals, &QComboBox::activated, this, [this](int index) {
        if (index <= wordKindCount)
            setSignal({.kind = index - 1});
    });
    m_list->setModel(m_model);
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { read(index.row()); });

    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(new Card({}, m_list));
    halves->addWidget(new Card({}, m_text));
    halves->setChildrenCollapsible(false);
    halves->setSizes({4000, 6000});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(makeRow({m_signals, m_count,
                               makeButton(
                                   tr("Word lists…"), this, [&shell] { editWordLists(shell); }, "wordLists")},
                              1));
    layout->addWidget(halves, 1);
}

void DocumentReader::setDocuments(DatasetPtr dataset, std::vector<int> indexes)
{
    m_dataset = std::move(dataset);
    m_all = std::move(indexes);
    setSignal({.kind = m_signal.kind});
}

void DocumentReader::setSignal(const WordSignal& signal)
{
    m_signal = signal;
    m_signals->removeItem(wordKindCount + 1);
    if (!signal.terms.isEmpty())
        m_signals->addItem(tr("Topic: %1").arg(signal.terms.mid(0, 2).join(", ")));
    m_signals->setCurrentIndex(signal.terms.isEmpty() ? signal.kind + 1 : wordKindCount + 1);
    filter();
}

void DocumentReader::filter()
{
    m_filtering.cancel();
    list(m_signal.isEverything() ? m_all : std::vector<int>());
    if (m_signal.isEverything())
        return;
    m_count->setText(tr("Searching…"));
    m_filtering.start<std::vector<int>>(
        {},
        [dataset = m_dataset, all = m_all, signal = m_signal](Progress progress) {
            return documentsWith(dataset->panel().documents(), all, signal, progress);
        },
        [this](Result<std::vector<int>> found) { list(found ? std::move(*found) : std::vector<int>()); });
}

void DocumentReader::list(std::vector<int> indexes)
{
    m_listed = std::move(indexes);
    m_count->setText(
        m_signal.isEverything()
            ? tr("Green is positive, amber negative or emotional, and red about fraud or the law.")
            : tr("In %1 of %2 documents.")
                  .arg(formatNumber(double(m_listed.size())), formatNumber(double(m_all.size()))));
    const int skipped = m_showsCompanies ? 0 : 1;
    const QStringList header =
        QStringList{tr("Company"), tr("Year"), tr("Kind"), tr("Date"), tr("Text")}.mid(skipped);
    m_model->setRows({.header = header, .textColumns = int(header.size())}, int(m_listed.size()),
                     [dataset = m_dataset, listed = m_listed, skipped](int row) {
                         const Panel& panel = dataset->panel();
                         const PlacedDocument& placed = panel.documents().all()[listed[row]];
                         const TextDocument& document = *placed.document;
                         const int year = placed.rows.empty() ? noYear : panel.row(placed.rows.front()).year;
                         const std::vector<Cell> cells{
                             {document.companies.mid(0, 3).join(", ")},
                             placed.placement == Placement::Attached
                                 ? Cell{year == noYear ? QString() : QString::number(year)}
                                 : Cell{placementName(placed.placement), Tone::Caution},
                             {kindName(document)},
                             {document.date.toString(Qt::ISODate)},
                             {document.text.left(200).simplified()}};
                         return std::vector(cells.begin() + skipped, cells.end());
                     });
    m_list->fitColumns(int(header.size()) - 1);
    m_list->setCurrentIndex(m_model->index(0, 0));
    if (m_listed.empty())
        read(-1);
}

void DocumentReader::read(int row)
{
    m_marking.cancel();
    m_text->present(MarkedText());
    if (row >= 0)
        m_marking.start<MarkedText>(
            {},
            [dataset = m_dataset, index = m_listed[row], signal = m_signal](Progress) {
                return markedDocument(dataset->panel().documents(), index, signal);
            },
            [this](Result<MarkedText> text) { m_text->present(std::move(text)); });
}

Page* makeDocumentsTab(Shell& shell)
{
    return new DocumentsTab(shell);
}

} // namespace tickmark
