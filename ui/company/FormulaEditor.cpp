#include "core/indicators/Functions.h"
#include "core/operations/LatestJob.h"
#include "core/operations/ReviewChanges.h"
#include "core/support/Text.h"
#include "ui/Theme.h"
#include "ui/company/Dialogs.h"
#include "ui/widgets/TableView.h"

#include <QCompleter>
#include <QFontDatabase>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QStandardItemModel>
#include <QTreeView>

namespace tickmark {
namespace {

/// The box that a formula is typed in. It completes names, and underlines the text to blame for an error.
class FormulaBox : public QPlainTextEdit
{
public:
    FormulaBox(const QString& text, const ReviewContext& context)
        : QPlainTextEdit(text), m_completer(new QCompleter(this))
    {
        setObjectName("formula");
        setPlaceholderText(tr("Such as: receivables / average(total_assets)"));
        setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        setTabChangesFocus(true);
        setFixedHeight(4 * fontMetrics().lineSpacing());

        auto* words = new QStandardItemModel(this);
        const auto offer = [&](const QString& word, const QString& meaning) {
            words->appendRow({new QStandardItem(word), new QStandardItem(meaning)});
        };
        for (const Function& function : functions())
            offer(function.name + '(', function.help);
        for (const auto* list : {&context.catalogue().indicators(), &context.imported()}) {
            for (const Indicator& indicator : *list)
                offer(indicator.id, indicator.name);
        }
        auto* popup = new QTreeView;
        popup->setProperty("role", "popup");
        popup->setRootIsDecorated(false);
        popup->setHeaderHidden(true);
        popup->setUniformRowHeights(true);
        m_completer->setModel(words);
        m_completer->setPopup(popup);
        m_completer->setWidget(this);
        m_completer->setCaseSensitivity(Qt::CaseInsensitive);
        m_completer->setFilterMode(Qt::MatchContains);
        popup->header()->resizeSection(0, 14 * fontMetrics().height());
        connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
                [this](const QString& word) { wordBeforeCursor().insertText(word); });
    }

    void underline(std::optional<TextSpan> span)
    {
        QTextEdit::ExtraSelection mark{textCursor(), {}};
        if (const int end = int(toPlainText().size()); span && end > 0) {
            mark.cursor.setPosition(std::min(span->start, end - 1));
            mark.cursor.setPosition(std::min(span->start + std::max(1, span->length), end),
                                    QTextCursor::KeepAnchor);
            mark.format.setBackground(Theme::current().tint(Tone::Concern, 0.25));
            mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            mark.format.setUnderlineColor(Theme::current().concern);
        }
        setExtraSelections({mark});
    }

private:
    [[nodiscard]] QTextCursor wordBeforeCursor() const
    {
        static const QRegularExpression word(R"((\[[^\]]*|[A-Za-z_]\w*)$)");
        QTextCursor cursor = textCursor();
        const qsizetype length = word.match(toPlainText().left(cursor.position())).capturedLength();
        cursor.setPosition(cursor.position() - int(length), QTextCursor::KeepAnchor);
        return cursor;
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (isEnter || (m_completer->popup()->isVisible() &&
                        (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape)))
            return event->ignore(); // for the completer or the dialog
        QPlainTextEdit::keyPressEvent(event);
        const QString word = wordBeforeCursor().selectedText();
        if (word.isEmpty() || event->text().isEmpty())
            return m_completer->popup()->hide();
        m_completer->setCompletionPrefix(word);
        m_completer->complete(rect());
        const QAbstractItemModel* offered = m_completer->completionModel();
        const QModelIndex first = offered->index(0, 0);
        m_completer->popup()->setCurrentIndex(
            offered->match(first, Qt::EditRole, word, 1, Qt::MatchFixedString).value(0, first));
    }

    QCompleter* m_completer;
};

class FormulaEditor : public FormDialog
{
public:
    FormulaEditor(Shell& shell, const ReviewPtr& review, const Indicator& formula)
        : FormDialog(shell.widget(), formula.id.isEmpty() ? tr("New formula") : tr("Edit formula")),
          m_shell(shell), m_review(review), m_replaced(formula.id), m_name(new QLineEdit(formula.name)),
          m_formula(new FormulaBox(formula.formula, review->context())),
          m_explanation(new QLineEdit(formula.explanation))
    {
        m_name->setObjectName("name");
        m_fault->setObjectName("fault");
        for (int unit = 0; unit < unitKeys.size(); ++unit)
            m_unit->addItem(unitName(Unit(unit)));
        for (int concern = 0; concern < concernKeys.size(); ++concern)
            m_concern->addItem(concernName(Concern(concern)));
        m_unit->setCurrentIndex(int(formula.unit));
        m_concern->setCurrentIndex(int(formula.concern));
        m_table->setModel(m_values);
        m_table->setMinimumHeight(10 * fontMetrics().height());
        form()->addRow(tr("Name"), m_name);
        form()->addRow(tr("Formula"), m_formula);
        form()->addRow(QString(), m_fault);
        form()->addRow(tr("Shown as"), m_unit);
        form()->addRow(tr("Of concern"), m_concern);
        form()->addRow(tr("Explanation"), m_explanation);
        form()->addRow(m_table);
        setMinimumWidth(46 * fontMetrics().height());
        connect(m_formula, &QPlainTextEdit::textChanged, this, &FormulaEditor::preview);
        connect(m_unit, &QComboBox::activated, this, &FormulaEditor::preview);
        preview();
    }

    [[nodiscard]] Indicator typed() const
    {
        const QString name = m_name->text().trimmed();
        return {m_replaced.isEmpty() ? freeFormulaId(name, *m_shell.workspace().project().catalogue)
                                     : m_replaced,
                name,
                m_formula->toPlainText(),
                m_explanation->text(),
                Concern(m_concern->currentIndex()),
                Unit(m_unit->currentIndex())};
    }

private:
    void preview()
    {
        m_job.start<FormulaPreview>(
            {},
            [project = m_shell.workspace().project(), review = m_review, formula = typed()](
                Progress progress) { return previewFormula(project, *review, formula, progress); },
            [this](const Result<FormulaPreview>& result) {
                if (!result)
                    return;
                const bool hasFault = result->error && !m_formula->toPlainText().trimmed().isEmpty();
                m_fault->setText(hasFault ? (result->error->problem + ' ' + result->error->remedy)
                                          : QString());
                m_formula->underline(hasFault ? std::optional(result->fault) : std::nullopt);
                m_values->setTable(result->values);
                m_table->fitColumns(2);
            });
    }

    Shell& m_shell;
    ReviewPtr m_review;
    QString m_replaced;
    QLineEdit* m_name;
    FormulaBox* m_formula;
    QLineEdit* m_explanation;
    QLabel* m_fault = makeLabel({}, TextRole::Problem);
    QComboBox* m_unit = makeChoice("unit", tr("Shown as"));
    QComboBox* m_concern = makeChoice("concern", tr("Of concern"));
    TableView* m_table = new TableView("values", tr("Values of the formula"));
    TableModel* m_values = new TableModel(this);
    LatestJob m_job{m_shell.workspace()};
};

} // namespace

void editFormula(Shell& shell, const ReviewPtr& review, const Indicator& formula,
                 std::function<void(const QString&)> saved)
{
    auto* editor = new FormulaEditor(shell, review, formula);
    editor->ask(
        [editor, &shell, saved = std::move(saved)]() -> Result<void> {
            const Indicator typed = editor->typed();
            if (typed.name.isEmpty())
                return Error{.problem = tr("Give the formula a name.")};
            TRY(catalogueWith(*shell.workspace().project().catalogue, typed));
            shell.workspace().perform(saveFormula(typed), [saved, id = typed.id] { saved(id); });
            return {};
        },
        [editor, text = formula.formula] { return editor->typed().formula != text; });
}

} // namespace tickmark
