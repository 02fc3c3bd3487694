#include "ui/widgets/Forms.h"

#include "core/import/Numbers.h"
#include "core/support/Text.h"

#include <QCompleter>
#include <QListView>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QStringListModel>

namespace tickmark {
namespace {

QString withLocalDecimalMark(QString text)
{
    static const QRegularExpression loneMark(R"(^[^\d.,]*\d*([.,])\d*[^\d.,]*$)");
    static const QRegularExpression thousands(R"([1-9]\d{0,2}[.,]\d{3}(?!\d))");
    const QString mark = loneMark.match(text).captured(1);
    const bool isGrouping = mark == QLocale().groupSeparator() && text.contains(thousands);
    return mark.isEmpty() || isGrouping ? text : text.replace(mark, QLocale().decimalPoint());
}

} // namespace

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

CompanyChoice::CompanyChoice(const QString& objectName, int letters)
{
    setObjectName(objectName);
    setAccessibleName(tr("Company"));
    setModel(new QStringListModel(this));
    setEditable(true);
    setInsertPolicy(NoInsert);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(letters);
    setMaxVisibleItems(20);
    completer()->setFilterMode(Qt::MatchContains);
    completer()->setCompletionMode(QCompleter::PopupCompletion);
    completer()->popup()->setProperty("role", "popup");
    for (QAbstractItemView* list : {view(), completer()->popup()})
        static_cast<QListView*>(list)->setUniformItemSizes(true);
    connect(lineEdit(), &QLineEdit::editingFinished, this, [this] { setEditText(m_shown); });
}

void CompanyChoice::setCompanies(const QStringList& names)
{
    static_cast<QStringListModel*>(model())->setStringList(names);
}

void CompanyChoice::showCompany(const QString& name)
{
    m_shown = name;
    setCurrentIndex(int(static_cast<QStringListModel*>(model())->stringList().indexOf(name)));
    setEditText(name);
    lineEdit()->setCursorPosition(0);
}

std::optional<double> readTyped(const QString& text, double unit)
{
    // Chinese input methods give full-width digits and marks, and some locales have digits of their own.
    QString plain = text.normalized(QString::NormalizationForm_KC).replace(u'。', '.').trimmed();
    for (QChar& letter : plain)
        letter = letter.isDigit() ? QChar('0' + letter.digitValue()) : letter;
    plain.replace(QLocale().groupSeparator(), "'").replace(QLocale().decimalPoint(), ".");
    const QByteArray bytes = plain.toUtf8();
    const importing::CellValue figure = importing::readCell({{bytes.constData(), size_t(bytes.size())}},
                                                            importing::NumberFormat::DecimalPoint);
    if (figure.kind == importing::CellValue::Kind::Text || figure.hasSide || plain.startsWith('\''))
        return std::nullopt;
    return figure.amount(unit);
}

QValidator::State DecimalBox::validate(QString& text, int& position) const
{
    QString meant = withLocalDecimalMark(text);
    return QDoubleSpinBox::validate(meant == text ? text : meant, position);
}

double DecimalBox::valueFromText(const QString& text) const
{
    return QDoubleSpinBox::valueFromText(withLocalDecimalMark(text));
}

void discardDialog(QDialog& dialog, bool isChanged)
{
    if (!isChanged)
        return dialog.done(QDialog::Rejected);
    auto* question = new QMessageBox(QMessageBox::Question, dialog.windowTitle(), tr("Discard your changes?"),
                                     QMessageBox::Discard | QMessageBox::Cancel, &dialog);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(question->button(QMessageBox::Discard), &QPushButton::clicked, &dialog,
                     [&dialog] { dialog.done(QDialog::Rejected); });
    question->open();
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
    const std::optional<double> number = readTyped(text());
    if (!number || std::abs(*number) >= 1e18)
        return Error{.problem = tr("\"%1\" is not a number.").arg(text().left(40)),
                     .remedy = tr("Write it like %1.").arg(QLocale().toString(1234.5))};
    return *number;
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
    connect(m_confirm, &QPushButton::clicked, this, &QDialog::accept);
    // Added last, so that the Tab key reaches them last.
    static_cast<QVBoxLayout*>(layout())->addLayout(
        makeRow({m_problem, makeButton(tr("Cancel"), this, [this] { reject(); }), m_confirm}, 0));
    m_confirm->setDefault(true);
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
    const QList<QLineEdit*> lines = findChildren<QLineEdit*>();
    const auto holdsTypedNumber = [](const QLineEdit* line) {
        return line->isModified() && dynamic_cast<const NumberEdit*>(line);
    };
    discardDialog(*this, m_isChanged ? m_isChanged() : std::ranges::any_of(lines, holdsTypedNumber));
}

} // namespace tickmark
