#include "ui/text/WordListDialog.h"

#include "core/operations/DataChanges.h"
#include "core/operations/LatestJob.h"
#include "core/operations/TextChanges.h"
#include "core/text/Lexicon.h"
#include "core/text/WordListFiles.h"
#include "ui/widgets/Forms.h"
#include "ui/widgets/Widgets.h"

#include <QCoreApplication>
#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>

namespace tickmark {
namespace {

class WordListDialog : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(WordListDialog)

public:
    explicit WordListDialog(Shell& shell)
        : QDialog(shell.widget()), m_workspace(shell.workspace()), m_loading(m_workspace),
          m_saved(Lexicon(m_workspace.project().panel().documents().wordLists()).lists()),
          m_note(makeLabel(
              tr("Words match as written or by their dictionary form, and * matches any ending. The "
                 "built-in lists are model-written, and have not been tested on labelled text."),
              TextRole::Muted))
    {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Word lists"));
        auto* kinds = new QListWidget;
        kinds->setAccessibleName(tr("Lists"));
        auto* editors = new QStackedWidget;
        for (const WordKind& kind : wordKinds()) {
            auto* editor = new QPlainTextEdit(m_saved[m_editors.size()].words.join(", "));
            editor->setObjectName(kind.builtIn.id);
            editor->setAccessibleName(kind.name);
            editor->setTabChangesFocus(true);
            kinds->addItem(kind.name);
            editors->addWidget(m_editors.emplace_back(editor));
        }
        connect(kinds, &QListWidget::currentRowChanged, editors, &QStackedWidget::setCurrentIndex);
        kinds->setCurrentRow(0);

        QPushButton* load = makeButton(tr("Load a dictionary…"), this, [this] {
            askWhatToOpen(this, tr("Load a dictionary"),
                          tr("Loughran-McDonald or LIWC dictionaries (*.csv *.xlsx *.dic *.dicx)"),
                          [this](const QString& path) { loadFile(path); });
        });
        QPushButton* restore = makeButton(tr("Restore this list"), this, [this, editors] {
            fill(wordKinds()[editors->currentIndex()].builtIn);
        });
        QPushButton* save = makePrimaryButton(tr("Save"), "save");
        connect(save, &QPushButton::clicked, this, &QDialog::accept);

        auto* sides = new QHBoxLayout;
        sides->addWidget(new Card({}, kinds), 1);
        sides->addWidget(editors, 2);
        QVBoxLayout* layout = pageLayout(this);
        layout->addLayout(sides, 1);
        layout->addWidget(m_note);
        layout->addLayout(makeRow(
            {load, restore, new QWidget, makeButton(tr("Cancel"), this, [this] { reject(); }), save}, 2));
        save->setDefault(true);
        resize(QSize(50, 30) * fontMetrics().height());
    }

    void accept() override
    {
        if (const std::vector<WordList> changed = changedLists(); !changed.empty())
            m_workspace.perform({tr("Edit the word lists"), setWordLists(changed),
                                 setSources(m_workspace.project().data->sources())});
        QDialog::accept();
    }

    void reject() override { discardDialog(*this, !changedLists().empty()); }

private:
    [[nodiscard]] std::vector<WordList> changedLists() const
    {
        std::vector<WordList> changed;
        for (int kind = 0; kind < wordKindCount; ++kind) {
            if (const QStringList words = wordsOfList(m_editors[kind]->toPlainText());
                words != m_saved[kind].words)
                changed.push_back({m_saved[kind].id, words});
        }
        return changed;
    }

    void fill(const WordList& list)
    {
        m_editors[*findWordKind(list.id)]->setPlainText(list.words.join(", "));
    }

    void loadFile(const QString& path)
    {
        m_loading.start<LoadedWordLists>(
            tr("Reading the dictionary"), [path](Progress) { return readWordListFile(path); },
            [this](const Result<LoadedWordLists>& loaded) {
                m_note->setText(loaded ? tr("Loaded. %1").arg(loaded->notes.join(' '))
                                       : loaded.error().message());
                for (const WordList& list :
                     loaded ? loaded->source.texts->wordLists : std::vector<WordList>())
                    fill(list);
            });
    }

    Workspace& m_workspace;
    LatestJob m_loading;
    std::vector<WordList> m_saved;
    std::vector<QPlainTextEdit*> m_editors;
    QLabel* m_note;
};

} // namespace

void editWordLists(Shell& shell)
{
    (new WordListDialog(shell))->open();
}

} // namespace tickmark
