#include "ui/import/ImportDialog.h"

#include "core/import/Summary.h"
#include "core/operations/DataChanges.h"
#include "ui/import/OptionsForm.h"
#include "ui/import/PlanViews.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSplitter>
#include <QStandardPaths>
#include <QTextDocument>

namespace tickmark::importing {
namespace {

/// Loads and reads the files that need it.
Result<std::vector<ImportFile>> readFiles(std::vector<ImportFile> files, const Project& project,
                                          Progress progress)
{
    TRY_ASSIGN(const RememberedRoles remembered, rememberedRoles(project));
    const Progress share = progress.part(0.5 / double(files.size()));
    for (ImportFile& file : files) {
        if (!file.inputs.empty() || !file.plans.empty())
            continue;
        auto inputs = file.path.isEmpty() ? loadBytes(file.name, file.pasted, file.text, share)
                                          : loadFile(file.path, file.text, share);
        if (inputs)
            file.inputs = *inputs;
        else
            file.plans = {{.problem = inputs.error()}};
    }
    for (ImportFile& file : files) {
        ImportOptions options = file.options;
        options.mayNameAfterFile = files.size() == 1 && file.inputs.size() == 1 && !file.path.isEmpty() &&
                                   project.data->sources().empty();
        for (size_t input = file.plans.size(); input < file.inputs.size(); ++input)
            file.plans.push_back(planForClient(file.inputs[input], options, remembered,
                                               share.part(1.0 / double(file.inputs.size()))));
        if (options.company.isEmpty())
            file.statedCompany = companyKey(file.plans.front().log.company);
    }
    return files;
}

QString unusedProjectPath(const QString& fileName)
{
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    const QString stem = QDir(QFileInfo::exists(documents) ? documents : QDir::homePath())
                             .filePath(QFileInfo(fileName).completeBaseName());
    QString path = stem + ".tickmark";
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = QString("%1 %2.tickmark").arg(stem, QString::number(number));
    return QDir::toNativeSeparators(path);
}

void reportMerge(Shell& shell, int newSources)
{
    shell.showPage(PageId::Data);
    shell.workspace().start<QStringList>(
        {},
        [data = shell.workspace().project().data, newSources](Progress) {
            return describeMerge(*data, newSources);
        },
        shell.widget(),
        [&shell](Result<QStringList> lines) {
            if (lines)
                shell.showNote((QStringList{ImportDialog::tr("Imported.")} + *lines).join(' '));
        });
}

} // namespace

ImportDialog::ImportDialog(Shell& shell, std::vector<ImportFile> files)
    : QDialog(shell.widget()), m_shell(shell), m_files(std::move(files)), m_fileList(new QComboBox),
      m_sheet(new SheetView),
      m_form(new OptionsForm(shell.workspace().project().panel().companies().mid(0, 1000))),
      m_log(new ImportLogView), m_summary(makeLabel()), m_warnings(makeLabel({}, TextRole::Notice)),
      m_problem(makeLabel({}, TextRole::Problem))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Import"));
    m_fileList->setObjectName("files");
    m_fileList->setAccessibleName(tr("File"));
    m_fileList->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_summary->setObjectName("summary");
    m_problem->setObjectName("problem");
    m_warnings->hide();
    m_problem->hide();

    auto* file = new Card(tr("The file"), m_sheet);
    file->header()->addWidget(m_fileList, 4);
    auto* reading = new Card(tr("Our reading"));
    reading->body()->addWidget(m_form);
    reading->body()->addWidget(m_log, 1);
    auto* sides = new QSplitter;
    sides->addWidget(file);
    sides->addWidget(reading);
    sides->setChildrenCollapsible(false);
    sides->setSizes({9000, 11000});

    QVBoxLayout* layout = pageLayout(this);
    layout->addWidget(sides, 1);
    for (QLabel* label : {m_summary, m_warnings, m_problem})
        layout->addWidget(label);
    layout->addLayout(buildFooter());
    resize(shell.widget()->size().boundedTo({1500, 900}) * 0.95);

    connect(m_fileList, &QComboBox::activated, this, &ImportDialog::showPlan);
    connect(m_form, &OptionsForm::edited, this, &ImportDialog::takeOptions);
    connect(m_log, &ImportLogView::spotSelected, m_sheet, &SheetView::reveal);
    connect(m_log, &ImportLogView::rolesChosen, this, [this](const Roles& roles) {
        correct([&](ImportFile& each) {
            for (const auto& [key, role] : roles)
                each.options.roles[key] = role;
        });
    });
    connect(m_log, &ImportLogView::periodChosen, this, [this](const QString& heading, const QString& period) {
        correct([&](ImportFile& each) { each.options.periods[heading] = period; });
    });
    read();
}

QLayout* ImportDialog::buildFooter()
{
    const Project& project = m_shell.workspace().project();
    m_remember = new QCheckBox(tr("Remember my mapping for this client"));
    m_remember->setChecked(true);
    m_destination = new QComboBox;
    m_destination->setObjectName("destination");
    m_destination->setAccessibleName(tr("Project"));
    m_destination->addItem(tr("Into a new project:"));
    // Real figures are never mixed with simulated ones.
    if (m_shell.workspace().isOpen() && !project.data->isSimulated()) {
        m_destination->addItem(tr("Into %1").arg(project.name()));
        m_destination->setCurrentIndex(1);
    }
    m_projectPath = new QLineEdit(unusedProjectPath(m_files.front().name));
    m_projectPath->setObjectName("projectPath");
    m_projectPath->setAccessibleName(tr("The new project's file"));
    auto* browse = new QPushButton(tr("Choose…"));
    auto* cancel = new QPushButton(tr("Cancel"));
    m_import = makePrimaryButton(tr("&Import"), "confirmImport");

    auto* footer = new QHBoxLayout;
    footer->addWidget(m_destination);
    footer->addWidget(m_projectPath, 3);
    footer->addWidget(browse);
    footer->addStretch(1);
    footer->addWidget(m_remember);
    footer->addWidget(cancel);
    footer->addWidget(m_import);
    // Enter ends the editing of a field, and must not also import.
    for (QPushButton* button : {browse, cancel, m_import})
        button->setAutoDefault(false);

    const auto showPath = [this, browse] {
        m_projectPath->setHidden(!isNewProject());
        browse->setHidden(!isNewProject());
    };
    m_projectPath->setParent(this);
    browse->setParent(this);
    showPath();
    connect(m_destination, &QComboBox::currentIndexChanged, this, [this, showPath] {
        showPath();
        for (ImportFile& file : m_files)
            file.plans.clear();
        read();
    });
    connect(browse, &QPushButton::clicked, this, [this] {
        askWhereToSave(this, tr("The new project"), QFileInfo(m_projectPath->text()).fileName(),
                       tr("Tickmark projects (*.tickmark)"), [this](const QString& path) {
                           m_projectPath->setText(QDir::toNativeSeparators(path));
                       });
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_import, &QPushButton::clicked, this, &QDialog::accept);
    return footer;
}

bool ImportDialog::isNewProject() const
{
    return m_destination->currentIndex() == 0;
}

void ImportDialog::correct(const std::function<void(ImportFile&)>& change)
{
    if (m_listed.empty())
        return;
    ImportFile& file = m_files[m_listed[m_fileList->currentIndex()].first];
    change(file);
    file.plans.clear();
    read();
}

void ImportDialog::takeOptions(const ImportOptions& options, const TextOptions& text)
{
    correct([&](ImportFile& file) {
        // Files that come together are one company's, in one unit, unless they say otherwise.
        for (ImportFile& other : m_files) {
            const bool isAlike = other.statedCompany.isEmpty() || other.statedCompany == file.statedCompany;
            if (&other == &file || !isAlike)
                continue;
            if (options.company != file.options.company && other.options.company == file.options.company) {
                other.options.company = options.company;
                other.plans.clear();
            }
            if (options.forcedScale != file.options.forcedScale) {
                other.options.scale = options.forcedScale;
                other.plans.clear();
            }
        }
        if (std::exchange(file.text, text) != text)
            file.inputs.clear();
        const ImportOptions before = std::exchange(file.options, options);
        file.options.scale = before.scale;
        file.options.roles = before.roles;
        file.options.periods = before.periods;
    });
}

void ImportDialog::read()
{
    m_import->setEnabled(false);
    m_summary->setText(tr("Reading…"));
    m_job.start<std::vector<ImportFile>>(
        tr("Reading the files"),
        [files = m_files, project = isNewProject() ? Project() : m_shell.workspace().project()](
            Progress progress) { return readFiles(files, project, progress); },
        [this](Result<std::vector<ImportFile>> files) {
            if (files) {
                m_files = std::move(*files);
                listPlans();
            } else if (!files.error().isCancellation) {
                m_summary->setText(files.error().message());
            }
        });
}

std::vector<ImportPlan> ImportDialog::plans() const
{
    std::vector<ImportPlan> all;
    for (const ImportFile& file : m_files)
        all.insert(all.end(), file.plans.begin(), file.plans.end());
    return all;
}

void ImportDialog::listPlans()
{
    const int shown = m_fileList->currentIndex();
    int firstProblem = -1;
    m_fileList->clear();
    m_listed.clear();
    for (size_t file = 0; file < m_files.size(); ++file) {
        for (size_t index = 0; const ImportPlan& plan : m_files[file].plans) {
            const QString name = plan.input ? plan.input->name : m_files[file].name;
            firstProblem = plan.problem && firstProblem < 0 ? m_fileList->count() : firstProblem;
            m_fileList->addItem(plan.problem ? tr("%1 – needs attention").arg(name) : name);
            m_listed.emplace_back(file, index++);
        }
    }
    m_fileList->setCurrentIndex(std::clamp(shown < 0 ? firstProblem : shown, 0, m_fileList->count() - 1));
    m_import->setEnabled(firstProblem < 0);
    m_import->setText(m_listed.size() > 1 ? tr("&Import %1 files").arg(m_listed.size()) : tr("&Import"));
    showPlan();
}

void ImportDialog::showPlan()
{
    const auto [index, part] = m_listed[m_fileList->currentIndex()];
    const ImportFile& file = m_files[index];
    if (part >= file.plans.size())
        return;
    const ImportPlan& plan = file.plans[part];
    m_sheet->present(plan);
    m_form->present(plan, file.options, file.text);
    m_log->present(plan);

    const std::vector<ImportPlan> all = plans();
    const auto waiting =
        std::ranges::find_if(all, [](const ImportPlan& each) { return each.problem.has_value(); });
    const std::optional<Error> problem =
        plan.problem || waiting == all.end() ? plan.problem : waiting->problem;
    m_summary->setText(plan.problem ? QString() : summarise(plan));
    constexpr size_t mostWarningsShown = 4;
    QStringList warnings;
    for (const Warning& warning : warningsOf(plan))
        warnings << warning.message();
    m_warnings->setText(warnings.mid(0, mostWarningsShown).join('\n'));
    m_warnings->setToolTip(Qt::convertFromPlainText(warnings.join('\n')));
    m_problem->setText(problem ? problem->message() : QString());
    for (QLabel* label : {m_summary, m_warnings, m_problem})
        label->setHidden(label->text().isEmpty());
}

void ImportDialog::accept()
{
    const std::vector<ImportPlan> all = plans();
    int sources = 0;
    for (const ImportPlan& plan : all)
        sources += int(plan.sources.size());
    Workspace& workspace = m_shell.workspace();
    const Edit edit{tr("Import %1").arg(m_files.front().name), applyPlans(all, m_remember->isChecked()),
                    setSources(workspace.project().data->sources())};
    const auto written = [&shell = m_shell, sources] { reportMerge(shell, sources); };
    if (isNewProject()) {
        const QString typed = QDir::fromNativeSeparators(m_projectPath->text().trimmed());
        const QFileInfo file(typed.endsWith(".tickmark") ? typed : typed + ".tickmark");
        if (typed.isEmpty() || file.exists() || !QFileInfo(file.absolutePath()).isWritable()) {
            m_problem->setText(
                tr("The new project needs a name that is not taken, in a folder that you may write to."));
            return m_problem->show();
        }
        workspace.create(file.absoluteFilePath(), edit, written);
    } else {
        workspace.perform(edit, written);
    }
    QDialog::accept();
}

} // namespace tickmark::importing
