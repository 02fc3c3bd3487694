// Takes the manual's pictures from the real window, into the folder that it is given.
#include "core/operations/RunChanges.h"
#include "core/operations/RunQueue.h"
#include "tests/support/Checks.h"
#include "tests/support/WindowDriver.h"

#include <QApplication>
#include <QDir>

using namespace tickmark;
using namespace tickmark::testing;

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    const QDir folder(QApplication::arguments().value(1));
    WindowDriver user;
    MainWindow& window = user.window();
    window.resize(1366, 768);
    const auto take = [&](PageId page) {
        window.showPage(page);
        user.settle();
        if (!window.grab().save(folder.filePath(allPages()[int(page)].key + ".png")))
            qFatal("The picture could not be saved");
    };
    take(PageId::Start);
    user.click("sample-enron");
    take(PageId::Company);
    take(PageId::Report);

    window.showPage(PageId::Start);
    user.click("sample-market");
    take(PageId::Models);
    RunBatch batch;
    for (const char* id : {"logistic", "svm", "forest"})
        batch.requests.push_back({must(findMethod(id))});
    startRuns(window.workspace(), batch, [](int) {});
    user.settle();
    take(PageId::Results);
    take(PageId::Screening);
    return 0;
}
