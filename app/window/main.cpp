#include "ui/MainWindow.h"

#include <QApplication>

int main(int argc, char* argv[])
{
    QApplication application(argc, argv);
    QApplication::setOrganizationName("Tickmark");
    QApplication::setApplicationName("Tickmark");
    QApplication::setApplicationVersion(TICKMARK_VERSION);

    QApplication::setDesktopFileName("tickmark");

    tickmark::MainWindow window;
    window.show();
    if (const QStringList files = QApplication::arguments().mid(1); !files.isEmpty())
        window.openFiles(files);
    return QApplication::exec();
}
