#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>

#include <functional>

class QScrollArea;
class QTabWidget;

namespace tickmark {

enum class TextRole { Body, Title, Heading, Figure, Muted, Problem, Notice };

/// A label that shows its text as it is, never as markup. Body, Muted, Problem and Notice wrap.
QLabel* makeLabel(const QString& text = {}, TextRole role = TextRole::Body);
/// The one button on a page that takes the work forward.
QPushButton* makePrimaryButton(const QString& text, const QString& objectName = {});
/// A tooltip that shows `text` as it is, wrapped.
[[nodiscard]] QString plainToolTip(const QString& text);

/// A column with the margins and spacing of a page.
QVBoxLayout* pageLayout(QWidget* page);
/// `content` with the gap that sets a card off from the tabs above it.
QWidget* belowTabs(QWidget* content);

/// Adds a tab under an id by which lessons find it, however its title is worded.
void addTab(QTabWidget& tabs, const QString& id, QWidget* page, const QString& title);
/// -1 where there is none.
[[nodiscard]] int tabWithId(const QTabWidget& tabs, const QString& id);
/// Lets `content` scroll up and down.
QScrollArea* scrolling(QWidget* content);
/// Deletes all that a layout holds.
void clearLayout(QLayout* layout);

/// Makes the Tab key reach a layout's controls right after `before`. Those added late would come last.
void placeInTabOrder(const QLayout& layout, QWidget* before);

/// Asks where to save, without blocking, and calls `chosen` with a path that ends in one of the filter's
/// suffixes.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter,
                    std::function<void(const QString&)> chosen);

/// Asks for one file that exists, without blocking.
void askWhatToOpen(QWidget* parent, const QString& title, const QString& filter,
                   std::function<void(const QString&)> chosen);

/// Asks for a line of text, without blocking. `given` is not called on Cancel.
void askForText(QWidget* parent, const QString& title, const QString& label, const QString& initial,
                std::function<void(const QString&)> given);

void showMessage(QWidget* parent, const QString& text, bool isWarning = false);

/// A bordered panel with an optional heading.
class Card : public QFrame
{
public:
    explicit Card(const QString& title = {}, QWidget* content = nullptr);

    [[nodiscard]] QVBoxLayout* body() const { return m_body; }
    /// The heading's row; widgets added to it stand at the right.
    [[nodiscard]] QHBoxLayout* header() const { return m_header; }
    void setTitle(const QString& title);

private:
    QLabel* m_title;
    QHBoxLayout* m_header;
    QVBoxLayout* m_body;
};

/// Fills a page with its content or, while there is nothing to show, with what to do next and the button for
/// it.
class ContentOrAdvice : public QStackedWidget
{
public:
    explicit ContentOrAdvice(QWidget* page);

    /// Lay the page's widgets out on this.
    [[nodiscard]] QWidget* content() const { return widget(0); }
    void showContent() { setCurrentIndex(0); }
    void showAdvice(const QString& title, const QString& text, const QString& button,
                    std::function<void()> action);

private:
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_button;
    std::function<void()> m_action;
};

} // namespace tickmark
