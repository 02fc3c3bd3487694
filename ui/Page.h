#pragma once

#include "core/operations/Workspace.h"

#include <QTimer>
#include <QWidget>

namespace tickmark {

enum class PageId { Start, Data, Company, Models, Results, Screening, Report, Classroom };

struct PageFacts
{
    PageId id;
    QString key; ///< As lesson files name it.
    QString title;
    QString manualPage;
};

/// In the order of PageId.
[[nodiscard]] const std::vector<PageFacts>& allPages();
[[nodiscard]] PageId pageNamed(const QString& key);

struct Lesson;

/// What a page may ask of the window around it.
class Shell
{
public:
    virtual ~Shell() = default;

    virtual Workspace& workspace() = 0;
    /// The parent for dialogs.
    virtual QWidget* widget() = 0;
    virtual void showPage(PageId page) = 0;
    /// Opens the Company page on a row of the panel and, if one is named, on an indicator's working.
    virtual void showCompany(int row, const QString& indicator = {}) = 0;
    /// Opens the Report page on a company's work paper.
    virtual void showWorkPaper(const QString& company, int year) = 0;
    /// Asks for files and imports them.
    virtual void importFiles() = 0;
    /// Turns to a page, and to a run on it.
    virtual void showRun(PageId page, int run) = 0;
    virtual void startLesson(const Lesson& lesson) = 0;
    /// Shows the project with its companies numbered and with no labels, runs or findings, or else whole
    /// again.
    virtual void hideNames(bool isHidden) = 0;
    /// A cancellation is not shown.
    virtual void showError(const Error& error) = 0;
    /// A passing line at the foot of the window.
    virtual void showNote(const QString& text) = 0;
};

/// Work of the GUI thread that is put off for a moment, as until the user stops typing.
class Delay : public QTimer
{
    Q_OBJECT

public:
    Delay(QObject* parent, int milliseconds) : QTimer(parent)
    {
        setSingleShot(true);
        setInterval(milliseconds);
    }
};

/// Whether no job, edit or Delay is left.
[[nodiscard]] bool isSettled(Shell& shell);

/// The window that a widget or its dialog belongs to; null where there is none.
[[nodiscard]] Shell* shellOf(const QWidget* widget);

/// Makes a file's bytes and writes them on a worker, and then says so. A failure leaves an existing file as
/// it was.
void saveInBackground(Shell& shell, const QString& path, std::function<Result<QByteArray>(Progress)> bytes);

/// One page of the sidebar. It is built when first shown, and does no work while hidden.
class Page : public QWidget
{
    Q_OBJECT

public:
    explicit Page(Shell& shell);

    virtual void showRun(int /*id*/) {}
    /// Brings a row of the panel into view, on a page that can.
    virtual void showRow(int /*row*/) {}

protected:
    /// The project has changed, or another is open, and the page is in view. Also called on first showing.
    virtual void refresh() = 0;

    [[nodiscard]] Shell& shell() const { return m_shell; }
    [[nodiscard]] Workspace& workspace() const { return m_shell.workspace(); }
    [[nodiscard]] const Project& project() const { return workspace().project(); }

    void showEvent(QShowEvent* event) override;

private:
    Shell& m_shell;
    bool m_isStale = true;
};

} // namespace tickmark
