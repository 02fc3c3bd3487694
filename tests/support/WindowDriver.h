#pragma once

#include "ui/MainWindow.h"

#include <QTemporaryDir>

namespace tickmark::testing {

/// The real window, with settings and samples of its own, and a user's hands.
class WindowDriver
{
public:
    WindowDriver();

    [[nodiscard]] MainWindow& window() { return *m_window; }
    [[nodiscard]] const Project& project() const { return m_window->workspace().project(); }
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    /// The test stops where no such widget is in view.
    template <typename Widget>
    [[nodiscard]] Widget& find(const QString& name = {}) const
    {
        for (Widget* widget : m_window->findChildren<Widget*>(name)) {
            if (widget->isVisible())
                return *widget;
        }
        qFatal("No %s \"%s\" is in view", Widget::staticMetaObject.className(), qPrintable(name));
    }

    /// Waits until no job, edit or pending change is left.
    void settle() const;
    void click(const QString& button) const;
    /// Answers the file dialog that is open.
    void chooseFile(const QString& path) const;
    /// Closes the message that is showing, and gives its text.
    QString takeMessage() const;

private:
    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
};

/// A PDF's text, with runs of white space made single.
[[nodiscard]] QString pdfText(const QString& path);

} // namespace tickmark::testing
