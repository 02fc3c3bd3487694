#include "ui/widgets/Widgets.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>

#include <array>

namespace tickmark {

QLabel* makeLabel(const QString& text, TextRole role)
{
    static constexpr std::array names{"body", "title", "heading", "figure", "muted", "problem", "notice"};
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", names[int(role)]);
    label->setWordWrap(role != TextRole::Title && role != TextRole::Heading && role != TextRole::Figure);
    return label;
}

QPushButton* makePrimaryButton(const QString& text, const QString& objectName)
{
    auto* button = new QPushButton(text);
    button->setProperty("role", "primary");
    button->setObjectName(objectName);
    return button;
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QVBoxLayout* pageLayout(QWidget* page)
{
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(18, 14, 18, 14);
    layout->setSpacing(10);
    return layout;
}

QWidget* belowTabs(QWidget* content)
{
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(content);
    return page;
}

QScrollArea* scrolling(QWidget* content)
{
    content->setObjectName("scrolled");
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void clearLayout(QLayout* layout)
{
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater(); // it may be the sender of the signal that led here
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
        delete item;
    }
}

void placeInTabOrder(const QLayout& layout, QWidget* before)
{
    for (int place = 0; place < layout.count(); ++place) {
        QWidget* part = layout.itemAt(place)->widget();
        for (QWidget* control :
             part ? QWidgetList{part} + part->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)
                  : QWidgetList()) {
            if ((control->focusPolicy() & Qt::TabFocus) && !control->focusProxy() && !control->isWindow())
                QWidget::setTabOrder(std::exchange(before, control), control);
        }
    }
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter,
                    std::function<void(const QString&)> chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto takeSuffix = [dialog](const QString& nameFilter) {
        dialog->setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(nameFilter).captured(1));
    };
    takeSuffix(filter);
    // The dialog adds no suffix to a name with a dot in it, such as "Acme Inc."
    QString name = QString(suggestion).replace(QRegularExpression(R"([/\\:*?"<>|])"), "-");
    if (const QString suffix = '.' + dialog->defaultSuffix(); suffix.size() > 1 && !name.endsWith(suffix))
        name = name.chopped(name.endsWith('.')) + suffix;
    dialog->selectFile(name);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, takeSuffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    dialog->open();
}

void askWhatToOpen(QWidget* parent, const QString& title, const QString& filter,
                   std::function<void(const QString&)> chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    dialog->open();
}

void askForText(QWidget* parent, const QString& title, const QString& label, const QString& initial,
                std::function<void(const QString&)> given)
{
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(label);
    dialog->setTextValue(initial);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, std::move(given));
    dialog->open();
}

void showMessage(QWidget* parent, const QString& text, bool isWarning)
{
    auto* box = new QMessageBox(isWarning ? QMessageBox::Warning : QMessageBox::Information,
                                QObject::tr("Tickmark"), text, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

Card::Card(const QString& title, QWidget* content)
    : m_title(makeLabel({}, TextRole::Heading)), m_header(new QHBoxLayout), m_body(new QVBoxLayout(this))
{
    setObjectName("card");
    m_body->setContentsMargins(12, 10, 12, 10);
    m_body->setSpacing(6);
    m_body->addLayout(m_header);
    m_header->addWidget(m_title, 1);
    setTitle(title);
    if (content)
        m_body->addWidget(content, 1);
}

void Card::setTitle(const QString& title)
{
    m_title->setText(title);
    m_title->setHidden(title.isEmpty());
}

ContentOrAdvice::ContentOrAdvice(QWidget* page)
    : m_title(makeLabel({}, TextRole::Title)), m_text(makeLabel({}, TextRole::Muted)),
      m_button(makePrimaryButton({}, "advice"))
{
    auto* outer = new QVBoxLayout(page);
    outer->setContentsMargins({});
    outer->addWidget(this);

    auto* advice = new QWidget;
    auto* layout = pageLayout(advice);
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    m_text->setContentsMargins(160, 0, 160, 6);
    layout->addStretch(2);
    layout->addWidget(m_title);
    layout->addWidget(m_text);
    layout->addWidget(m_button, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    addWidget(new QWidget);
    addWidget(advice);
    connect(m_button, &QPushButton::clicked, this, [this] {
        const auto action = m_action; // which may replace itself
        action();
    });
}

void ContentOrAdvice::showAdvice(const QString& title, const QString& text, const QString& button,
                                 std::function<void()> action)
{
    m_title->setText(title);
    m_text->setText(text);
    m_button->setText(button);
    m_button->setVisible(!button.isEmpty());
    m_action = std::move(action);
    setCurrentIndex(1);
}

void addTab(QTabWidget& tabs, const QString& id, QWidget* page, const QString& title)
{
    tabs.tabBar()->setTabData(tabs.addTab(page, title), id);
}

int tabWithId(const QTabWidget& tabs, const QString& id)
{
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabBar()->tabData(index) == id)
            return index;
    }
    return -1;
}

} // namespace tickmark
