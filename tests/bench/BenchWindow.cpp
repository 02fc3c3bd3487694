// Times the window on a labelled table, and the longest stall of its event loop in each piece of work.
//     BenchWindow TABLE [SPLIT]
#include "core/operations/Reporting.h"
#include "core/operations/RunChanges.h"
#include "core/operations/RunQueue.h"
#include "tests/support/Checks.h"
#include "tests/support/WindowDriver.h"
#include "ui/report/PdfJob.h"

#include <QApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QTableView>

#include <cstdio>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

double milliseconds(const QElapsedTimer& clock)
{
    return double(clock.nsecsElapsed()) / 1e6;
}

void report(const QString& name, double total, double stall = missing)
{
    std::printf("%-44s %9.1f ms %s\n", qPrintable(name), total,
                isMissing(stall) ? "" : qPrintable(QString("   longest stall %1 ms").arg(stall, 0, 'f', 0)));
    std::fflush(stdout);
}

/// From `start` until the window has come to rest.
void timeWork(WindowDriver& user, const QString& name, const std::function<void()>& start)
{
    QElapsedTimer whole;
    QElapsedTimer turn;
    double stall = 0;
    QEventLoop loop;
    QTimer tick;
    QObject::connect(&tick, &QTimer::timeout, [&] {
        stall = std::max(stall, milliseconds(turn));
        if (isSettled(user.window()))
            loop.quit();
        turn.start();
    });
    whole.start();
    turn.start();
    tick.start(2);
    start();
    loop.exec();
    QCoreApplication::processEvents();
    report(name, milliseconds(whole), std::max(stall, milliseconds(turn)));
}

/// The median time from a move to the finished drawing.
void timeMoves(const QString& name, QAbstractSlider& slider)
{
    std::vector<double> times;
    for (int step = 1; step <= 41; ++step) {
        QElapsedTimer clock;
        clock.start();
        slider.setValue(int(qint64(slider.maximum()) * step / 42));
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
        times.push_back(milliseconds(clock));
    }
    std::ranges::sort(times);
    report(name, times[times.size() / 2]);
}

} // namespace

int main(int argc, char* argv[])
{
    QElapsedTimer clock;
    clock.start();
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    WindowDriver user;
    MainWindow& window = user.window();
    Workspace& workspace = window.workspace();
    report("From main() to a drawn window", milliseconds(clock));

    const QString path = user.path("bench.tickmark");
    timeWork(user, "Preview the import", [&] { window.openFiles({arguments.value(1)}); });
    user.find<QLineEdit>("projectPath").setText(path);
    timeWork(user, "Import", [&] { user.find<QPushButton>("confirmImport").click(); });
    timeWork(user, "Open the project", [&] { workspace.open(path); });
    for (const PageId page : {PageId::Data, PageId::Company, PageId::Models})
        timeWork(user, "Show " + allPages()[int(page)].title, [&] { window.showPage(page); });

    const Protocol protocol{.split = must(Split::parse(arguments.value(2, "companies")))};
    timeWork(user, "Run forest, and show its results", [&] {
        startRuns(workspace, {{{must(findMethod("forest")), {}, protocol}}},
                  [&](int id) { window.showRun(PageId::Results, id); });
    });
    timeMoves("Move the threshold", user.find<QSlider>("threshold"));
    user.settle();
    timeWork(user, "List a cell's companies",
             [&] { user.find<QTabWidget>("resultTabs").setCurrentIndex(1); });
    timeWork(user, "Screen", [&] { window.showPage(PageId::Screening); });
    timeMoves("Scroll the ranked list", *user.find<QTableView>("ranked").verticalScrollBar());
    timeWork(user, "Preview the report", [&] { window.showPage(PageId::Report); });
    window.showPage(PageId::Start);
    const Document document = must(finishedReport(user.project(), {.run = user.project().runs.back()->id}));
    timeWork(user, "Export the report", [&] { exportInBackground(window, document, user.path("run.pdf")); });
    return 0;
}
