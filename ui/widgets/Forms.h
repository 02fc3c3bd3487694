#pragma once

#include "core/support/Result.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>

class QPlainTextEdit;

namespace tickmark {

QPushButton* makeButton(const QString& text, QObject* context, std::function<void()> action,
                        const QString& objectName = {});
/// A list to choose from, whose width does not depend on its longest entry.
QComboBox* makeChoice(const QString& objectName, const QString& accessibleName,
                      const QStringList& entries = {});
/// Widgets side by side. The one at `stretched` takes the spare room; a null one is empty room.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int stretched = -1);
/// A box for a few lines of plain text.
QPlainTextEdit* makeTextBox(const QString& objectName, const QString& text, const QString& placeholder = {},
                            int lines = 2);

/// A list of companies that typing narrows. It emits activated() for the one chosen.
class CompanyChoice : public QComboBox
{
public:
    CompanyChoice(const QString& objectName, int letters);

    void setCompanies(const QStringList& names);
    /// The name stays in the box after a search that finds nothing. It need not be in the list.
    void showCompany(const QString& name);

private:
    QString m_shown;
};

/// A typed figure in whole units, where a bare number counts `unit` each. It is read in the user's locale,
/// and may be dressed as in a statement. A blank gives a missing figure, and other text nothing.
[[nodiscard]] std::optional<double> readTyped(const QString& text, double unit = 1);

/// Takes a point or a comma as the decimal mark, where it cannot be grouping thousands. Qt alone reads a
/// German user's 0.5 as 5.
class DecimalBox : public QDoubleSpinBox
{
public:
    QValidator::State validate(QString& text, int& position) const override;
    [[nodiscard]] double valueFromText(const QString& text) const override;
};

/// Closes a dialog as cancelled, asking first where that would discard the user's work.
void discardDialog(QDialog& dialog, bool isChanged);

/// A number in the user's locale, or nothing.
class NumberEdit : public QLineEdit
{
public:
    NumberEdit(const QString& objectName, double value, const QString& placeholder = {});

    /// Missing where the box is blank.
    [[nodiscard]] Result<double> value() const;
};

/// A form that stays open, with what was typed, until it has been saved.
class FormDialog : public QDialog
{
public:
    /// Shown in the form where it fails.
    using Save = std::function<Result<void>()>;

    FormDialog(QWidget* parent, const QString& title);

    [[nodiscard]] QFormLayout* form() const { return m_form; }
    template <typename Editor>
    Editor* addField(const QString& label, Editor* editor)
    {
        m_form->addRow(label, editor);
        return editor;
    }
    void addNote(const QString& text, TextRole role = TextRole::Muted)
    {
        m_form->addRow(makeLabel(text, role));
    }

    /// Opens without blocking. The user is asked before the form is discarded where `isChanged` says so or,
    /// without it, where a NumberEdit was typed in.
    void ask(Save save, std::function<bool()> isChanged = {});

    /// The button that saves.
    [[nodiscard]] QPushButton* confirmButton() const { return m_confirm; }
    void accept() override;
    void reject() override;

private:
    QFormLayout* m_form;
    QLabel* m_problem;
    QPushButton* m_confirm = makePrimaryButton(tr("Save"), "save");
    Save m_save;
    std::function<bool()> m_isChanged;
};

} // namespace tickmark
