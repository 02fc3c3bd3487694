// Times the Company page from a change of company, or a step of the what-if slider, to the finished redraw.
//
//     BenchCompanyPage [PROJECT]      With no project, a simulated market of about 77,000 rows is used.

#include "core/operations/Samples.h"
#include "core/support/Random.h"
#include "ui/MainWindow.h"
#include "ui/company/CompanyPage.h"

#include <QApplication>
#include <QComboBox>
#include <QSettings>
#include <QSlider>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>

using namespace tickmark;

namespace {

constexpr int steps = 60;
constexpr double limit = 50;

/// Prints the times of `step`, and gives their 95th percentile in milliseconds.
double measure(const QString& name, const std::function<void(int)>& step)
{
    std::vector<double> times;
    for (int index = 0; index < steps; ++index) {
        QElapsedTimer clock;
        clock.start();
        step(index);
        for (int turn = 0; turn < 4; ++turn) // layout, queued replots, then painting
            QCoreApplication::processEvents();
        times.push_back(double(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    std::printf("%-32s %8.1f %8.1f %8.1f\n", qPrintable(name), quantile(times, 0.5), quantile(times, 0.95),
                times.back());
    return quantile(times, 0.95);
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    const QTemporaryDir folder;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
    MainWindow window;
    window.resize(1366, 730);
    window.show();
    const auto settle = [&] { return QTest::qWaitFor([&] { return window.workspace().isIdle(); }, 600000); };
    if (argc > 1)
        window.workspace().open(QApplication::arguments()[1]);
    else
        window.workspace().create(folder.filePath("market.tickmark"),
                                  {{}, addSample("market", {.companies = 7850})});
    if (!settle() || !window.workspace().isOpen())
        qFatal("The project could not be opened.");

    QElapsedTimer clock;
    clock.start();
    window.showPage(PageId::Company);
    if (!settle())
        return 1;
    std::printf("%d rows; first shown after %lld ms\n%-32s %8s %8s %8s\n",
                window.workspace().project().panel().rowCount(), clock.elapsed(), "milliseconds", "median",
                "95%", "worst");

    auto* tabs = window.findChild<QTabWidget*>("companyTabs");
    auto* companies = window.findChild<CompanyPage*>()->findChild<QComboBox*>("company");
    double slowest = 0;
    Random random(1);
    for (int tab = 0; tab < tabs->count(); ++tab) {
        tabs->setCurrentIndex(tab);
        QTest::qWait(50);
        if (!settle())
            return 1;
        slowest = std::max(slowest, measure("Change company: " + tabs->tabText(tab), [&](int) {
                               emit companies->activated(random.below(companies->count()));
                           }));
        if (auto* slider = tabs->currentWidget()->findChild<QSlider*>("whatIfSlider")) {
            emit companies->activated(0);
            slowest = std::max(
                slowest, measure("Drag the what-if", [&](int index) { slider->setValue(10 * (index + 1)); }));
        }
    }
    return slowest > limit;
}
