#pragma once

#include "ui/Page.h"

#include <QMainWindow>

class QLabel;
class QListWidget;
class QStackedWidget;

namespace tickmark {

class JobBar;
class LessonBar;

/// The sidebar, the pages, the menus and the job bar.
class MainWindow : public QMainWindow, public Shell
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Opens a project, or imports other files.
    void openFiles(const QStringList& paths);
    [[nodiscard]] PageId currentPage() const;

    Workspace& workspace() override { return m_workspace; }
    QWidget* widget() override { return this; }
    void showPage(PageId id) override;
    void showCompany(int row, const QString& indicator = {}) override;
    void showWorkPaper(const QString& company, int year) override;
    void importFiles() override;
    void showRun(PageId id, int run) override;
    void startLesson(const Lesson& lesson) override;
    void hideNames(bool isHidden) override;
    void showError(const Error& error) override;
    void showNote(const QString& text) override;

protected:
    void closeEvent(QCloseEvent* event) override;
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* buildSidebar();
    void showProjectName();
    Page* page(PageId id);

    Workspace m_workspace;
    QListWidget* m_pageList;
    QStackedWidget* m_stack;
    JobBar* m_jobBar;
    LessonBar* m_lessonBar;
    QLabel* m_projectName;
    QLabel* m_simulated;
    std::map<PageId, Page*> m_pages;
};

} // namespace tickmark
