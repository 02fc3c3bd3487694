#include "ui/widgets/Forms.h"

#include "core/support/Missing.h"

#include <QMessageBox>
#include <QPlainTextEdit>

namespace tickmark {

QPushButton* makeButton(const QString& text, QObject* context, std::function<void()> action,
                        const QString& objectName)
{
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, context, std::move(action));
    return button;
}

QComboBox* makeChoice(const QString& objectName, const QString& accessibleName, const QStringList& entries)
{
    auto* choice = new QComboBox;
    choice->setObjectName(objectName);
    choice->setAccessibleName(accessibleName);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(14);
    choice->setMaxVisibleItems(20);
    choice->addItems(entries);
    return choice;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int stretched)
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins({});
    row->setSpacing(8);
    for (QWidget* widget : widgets) {
        if (widget)
            row->addWidget(widget, row->count() == stretched);
        else
            row->addStretch(1);
    }
    return row;
}

QPlainTextEdit* makeTextBox(const QString& objectName, const QString& text, const QString& placeholder,
                            int lines)
{
    auto* box = new QPlainTextEdit(text);
    box->setObjectName(objectName);
    box->setPlaceholderText(placeholder);
    box->setTabChangesFocus(true);
    box->setFixedHeight(lines * box->fontMetrics().lineSpacing() + 16);
    return box;
}

NumberEdit::NumberEdit(const QString& objectName, double value, const QString& placeholder)
    : QLineEdit(isMissing(value) ? QString() : QLocale().toString(value, 'g', 15))
{
    setObjectName(objectName);
    setPlaceholderText(placeholder);
    setAlignment(Qt::AlignRight);
}

Result<double> NumberEdit::value() const
{
    if (text().trimmed().isEmpty())
        return missing;
    bool isNumber = false;
    const double number = QLocale().toDouble(text(), &isNumber);
    if (!isNumber || !(std::abs(number) < 1e18))
        return Error{.problem = tr("\"%1\" is not a number.").arg(text().left(40)),
                     .remedy = tr("Write it like %1.").arg(QLocale().toString(1234.5))};
    return number;
}

FormDialog::FormDialog(QWidget* parent, const QString& title)
    : QDialog(parent), m_form(new QFormLayout), m_problem(makeLabel({}, TextRole::Problem))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(36 * fontMetrics().height());
    m_problem->setObjectName("problem");
    QVBoxLayout* layout = pageLayout(this);
    layout->addWidget(makeLabel(title, TextRole::Heading));
    layout->addLayout(m_form, 1);
    m_form->setHorizontalSpacing(12);
    m_form->setVerticalSpacing(8);
}

void FormDialog::ask(Save save, std::function<bool()> isChanged)
{
    m_save = std::move(save);
    m_isChanged = std::move(isChanged);
    // Made last, so that the Tab key reaches them last.
    QPushButton* confirm = makePrimaryButton(tr("Save"), "save");
    confirm->setDefault(true);
    connect(confirm, &QPushButton::clicked, this, &QDialog::accept);
    static_cast<QVBoxLayout*>(layout())->addLayout(
        makeRow({m_problem, makeButton(tr("Cancel"), this, [this] { reject(); }), confirm}, 0));
    open();
}

void FormDialog::accept()
{
    if (const Result<void> saved = m_save(); saved)
        QDialog::accept();
    else
        m_problem->setText(saved.error().message());
}

void FormDialog::reject()
{
    if (!m_isChanged || !m_isChanged())
        return QDialog::reject();
    auto* question = new QMessageBox(QMessageBox::Question, windowTitle(), tr("Discard what you typed?"),
                                     QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question->button(QMessageBox::Discard), &QPushButton::clicked, this,
            [this] { QDialog::reject(); });
    question->open();
}

} // namespace tickmark
