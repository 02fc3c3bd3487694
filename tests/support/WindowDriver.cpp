#include "tests/support/WindowDriver.h"

#include "tests/support/Checks.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace tickmark::testing {

WindowDriver::WindowDriver()
{
    qputenv("XDG_DATA_HOME", path("data").toLocal8Bit());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("settings"));
    QCoreApplication::setOrganizationName("Tickmark");
    m_window = std::make_unique<MainWindow>();
    m_window->show();
    settle();
}

void WindowDriver::settle() const
{
    int quietTurns = 0;
    const auto isQuiet = [&] {
        quietTurns = isSettled(*m_window) ? quietTurns + 1 : 0;
        return quietTurns > 2;
    };
    if (!QTest::qWaitFor(isQuiet, 280'000))
        qFatal("The window never came to rest");
}

void WindowDriver::click(const QString& button) const
{
    QTest::mouseClick(&find<QPushButton>(button), Qt::LeftButton);
    settle();
}

void WindowDriver::chooseFile(const QString& path) const
{
    find<QLineEdit>("fileNameEdit").setText(path);
    static_cast<QDialog&>(find<QFileDialog>()).accept();
    settle();
}

QString WindowDriver::takeMessage() const
{
    auto& box = find<QMessageBox>();
    box.accept();
    return box.text();
}

QString pdfText(const QString& path)
{
    return QString::fromUtf8(runProgram("pdftotext", {"-layout", path, "-"}).out).simplified();
}

} // namespace tickmark::testing
