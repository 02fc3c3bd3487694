#include "ui/classroom/ClassKitDialog.h"

#include "core/operations/ClassFiles.h"
#include "ui/Page.h"
#include "ui/report/PdfJob.h"
#include "ui/start/RecentProjects.h"
#include "ui/widgets/Forms.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QSpinBox>

namespace tickmark {
namespace {

void writeKit(Shell& shell, const MarketSettings& settings, const QString& folder)
{
    const ClassFiles files(folder);
    shell.workspace().start<ClassKit>(
        tr("Making the exercise"),
        [files, settings](Progress progress) { return writeClassProjects(files, settings, progress); },
        shell.widget(),
        [&shell, files](const Result<ClassKit>& kit) {
            if (!kit) {
                shell.showError(kit.error());
                return;
            }
            // Opening a project cancels the jobs under way, so the documents follow it.
            shell.workspace().open(files.teacherProject,
                                   [&shell, files, handout = kit->handout, key = kit->key] {
                                       exportInBackground(shell, handout, files.handout);
                                       exportInBackground(shell, key, files.key);
                                       showNextPage(shell);
                                   });
        });
}

} // namespace

void askForClassKit(Shell& shell)
{
    auto* dialog = new FormDialog(shell.widget(), tr("Make an exercise"));
    dialog->addNote(tr("This writes a folder with your project and an answer key, and inside it one for the "
                       "students, with a handout and a project that holds no answers."));
    const auto addNumber = [&](const QString& label, const char* name, int least, int most, int value) {
        auto* box = new QSpinBox;
        box->setObjectName(name);
        box->setRange(least, most);
        box->setValue(value);
        return dialog->addField(label, box);
    };
    const MarketSettings usual;
    QSpinBox* companies = addNumber(tr("&Companies"), "companies", 10, 40'000, 200);
    QSpinBox* years = addNumber(tr("&Years"), "years", 2, MarketSettings::yearLimit, usual.years);
    auto* rate = new DecimalBox;
    rate->setRange(0.1, 50);
    rate->setDecimals(1);
    rate->setSuffix(QLocale().percent());
    rate->setValue(100 * usual.schemeRate);
    dialog->addField(tr("Yearly chance of starting a &fraud"), rate);
    std::vector<QCheckBox*> ticks;
    for (const SchemeKind kind : usual.schemes) {
        ticks.push_back(new QCheckBox(schemes()[int(kind)].name));
        ticks.back()->setChecked(true);
        dialog->addField(ticks.size() == 1 ? tr("Schemes") : QString(), ticks.back());
    }
    auto* seed = new QLineEdit(QString::number(secretSeed())); // too long for a spin box
    seed->setObjectName("seed");
    dialog->addField(tr("&Seed"), seed);
    dialog->confirmButton()->setText(tr("Make it…"));
    dialog->ask([=, &shell]() -> Result<void> {
        bool isNumber = false;
        const quint64 seedNumber = seed->text().toULongLong(&isNumber);
        if (!isNumber || seedNumber > MarketSettings::seedLimit)
            return Error{.problem = tr("The seed must be a whole number of up to fifteen digits.")};
        MarketSettings settings{.companies = companies->value(),
                                .years = years->value(),
                                .seed = seedNumber,
                                .schemeRate = rate->value() / 100};
        std::erase_if(settings.schemes, [&](SchemeKind kind) { return !ticks[int(kind)]->isChecked(); });
        if (settings.schemes.empty())
            return Error{.problem = tr("Tick at least one scheme.")};
        askWhereToSave(shell.widget(), tr("Name the new folder"), tr("Exercise"), {},
                       [&shell, settings](const QString& folder) { writeKit(shell, settings, folder); });
        return {};
    });
}

} // namespace tickmark
