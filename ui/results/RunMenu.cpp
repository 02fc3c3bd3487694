#include "ui/results/RunMenu.h"

#include "core/operations/RunChanges.h"
#include "core/operations/RunExport.h"
#include "core/operations/RunQueue.h"
#include "ui/Page.h"
#include "ui/widgets/Widgets.h"

#include <QMenu>

namespace tickmark {
namespace {

void rename(Shell& shell, const RunPtr& run)
{
    askForText(shell.widget(), tr("Rename the run"), tr("Name:"), run->name,
               [&shell, run](const QString& name) {
                   if (!name.trimmed().isEmpty())
                       shell.workspace().perform(renameRun(*run, name.simplified()));
               });
}

void repeat(Shell& shell, const RunPtr& run, bool shufflesLabels)
{
    RunRequest request = run->request;
    request.protocol.shufflesLabels |= shufflesLabels;
    startRuns(shell.workspace(), {{request}}, [&shell](int id) { shell.showRun(PageId::Results, id); });
}

void savePredictions(Shell& shell, const RunPtr& run)
{
    askWhereToSave(shell.widget(), tr("Save the predictions"), run->name, tr("CSV table (*.csv)"),
                   [&shell, run](const QString& path) {
                       saveInBackground(shell, path,
                                        [run](Progress) { return predictionsCsv(*run->predictions); });
                   });
}

void saveModel(Shell& shell, const RunPtr& run)
{
    const auto bytes = [project = shell.workspace().project(), run](Progress) -> Result<QByteArray> {
        TRY_ASSIGN(const Model model, loadModel(project, run->id));
        return model.toBytes();
    };
    askWhereToSave(shell.widget(), tr("Save the model"), run->name, tr("Tickmark model (*.tickmodel)"),
                   [&shell, bytes](const QString& path) { saveInBackground(shell, path, bytes); });
}

} // namespace

QPushButton* makeRunMenu(Shell& shell, const std::function<RunPtr()>& chosen)
{
    auto* button = new QPushButton(tr("This run"));
    auto* menu = new QMenu(button);
    const auto add = [&](const QString& text, const std::function<void(Shell&, const RunPtr&)>& act) {
        menu->addAction(text, button, [&shell, chosen, act] {
            if (const RunPtr run = chosen())
                act(shell, run);
        });
    };
    add(tr("Rename…"), rename);
    add(tr("Run again"), [](Shell& owner, const RunPtr& run) { repeat(owner, run, false); });
    add(tr("Check with shuffled labels"), [](Shell& owner, const RunPtr& run) { repeat(owner, run, true); });
    menu->addSeparator();
    add(tr("Screen companies with it"),
        [](Shell& owner, const RunPtr& run) { owner.showRun(PageId::Screening, run->id); });
    add(tr("Save the model…"), saveModel);
    add(tr("Save the predictions…"), savePredictions);
    menu->addSeparator();
    add(tr("Delete"), [](Shell& owner, const RunPtr& run) { owner.workspace().perform(removeRun(run)); });
    button->setMenu(menu);
    return button;
}

} // namespace tickmark
