#include "core/operations/LatestJob.h"
#include "core/operations/RunChanges.h"
#include "core/report/StudyReport.h"
#include "ui/models/ProtocolForm.h"
#include "ui/report/PdfJob.h"
#include "ui/studies/StudyTabs.h"
#include "ui/widgets/BlockView.h"

#include <QListWidget>

namespace tickmark {
namespace {

class StudiesTab : public Page
{
public:
    explicit StudiesTab(Shell& shell) : Page(shell), m_job(shell.workspace())
    {
        m_list->setObjectName("studies");
        m_list->setAccessibleName(tr("Studies"));
        m_list->setWordWrap(true);
        m_view->setObjectName("studyView");
        m_export->setObjectName("exportStudy");
        auto* open = new QPushButton(tr("Open a study…"));
        auto* header = new QHBoxLayout;
        header->addWidget(makeLabel(tr("Studies"), TextRole::Title), 1);
        for (QPushButton* button : {open, m_export, m_run})
            header->addWidget(button);
        auto* choices = new QVBoxLayout;
        choices->addWidget(new Card(tr("Paper"), m_list), 1);
        choices->addWidget(m_protocol);
        auto* columns = new QHBoxLayout;
        columns->addLayout(choices, 2);
        columns->addWidget(m_view, 5);
        QVBoxLayout* layout = pageLayout(m_content->content());
        layout->addLayout(header);
        layout->addLayout(columns, 1);

        connect(m_list, &QListWidget::currentRowChanged, this, [this] { showChosen(); });
        connect(m_run, &QPushButton::clicked, this, [this] { run(); });
        connect(m_export, &QPushButton::clicked, this, [this] { exportChosen(); });
        connect(open, &QPushButton::clicked, this, [this] {
            askWhatToOpen(this, tr("Open a study"), tr("Study files (*.json)"), [this](const QString& path) {
                if (const Result<Study> study = findStudy(path)) {
                    offer(*study);
                    m_list->setCurrentRow(m_list->count() - 1);
                } else {
                    this->shell().showError(study.error());
                }
            });
        });
    }

protected:
    void refresh() override
    {
        if (std::exchange(m_analysis, analysisDataOf(project())) == analysisDataOf(project()))
            return;
        if (m_entries.empty()) {
            for (const Study& study : builtInStudies())
                offer(study);
        }
        for (Entry& entry : m_entries)
            entry.isStale = entry.report.has_value();
        if (std::exchange(m_path, project().path) != project().path) {
            m_job.cancel();
            m_running = -1;
            for (Entry& entry : m_entries)
                entry = {entry.study};
        }
        if (!project().panel().first(ColumnKind::Label)) {
            m_content->showAdvice(tr("A study needs labels"),
                                  tr("A study runs a paper's own comparison on company-years that are "
                                     "marked, such as fraud or clean."),
                                  tr("Import files…"), [this] { shell().importFiles(); });
            return;
        }
        m_protocol->show(project().panel(),
                         std::exchange(m_hasProtocol, true) ? m_protocol->protocol() : Protocol());
        m_list->setCurrentRow(std::max(0, m_list->currentRow()));
        m_content->showContent();
        showChosen();
    }

private:
    struct Entry
    {
        Study study;
        std::optional<Document> report;
        QString problem;
        bool isStale = false;
    };

    void offer(const Study& study)
    {
        m_entries.push_back({study});
        m_list->addItem(study.name);
    }

    void showChosen()
    {
        const Entry& entry = m_entries[m_list->currentRow()];
        Blocks blocks = entry.report ? entry.report->blocks : studyPlan(entry.study);
        const auto putFirst = [&](const QString& text, Tone tone) {
            blocks.insert(blocks.begin(), Paragraph{text, tone});
        };
        if (entry.report)
            putFirst(entry.report->subtitle, Tone::Muted);
        if (m_running == m_list->currentRow())
            putFirst(tr("The study is running. Its progress and Cancel are at the foot of the window."),
                     Tone::Caution);
        else if (!entry.problem.isEmpty())
            putFirst(entry.problem, Tone::Concern);
        else if (entry.isStale)
            putFirst(tr("The data has changed since this study ran."), Tone::Caution);
        m_view->setBlocks(blocks);
        m_export->setEnabled(entry.report.has_value());
        m_run->setEnabled(m_running < 0);
    }

    void run()
    {
        m_running = m_list->currentRow();
        const Study& study = m_entries[m_running].study;
        const auto work = [study, project = project(), protocol = m_protocol->protocol(),
                           otherPath = m_protocol->trainingProject()](Progress progress) -> Result<Document> {
            std::optional<AnalysisData> other;
            if (protocol.split.kind == Split::Kind::HoldOut && !otherPath.isEmpty()) {
                TRY_ASSIGN(const Project training, openProject(otherPath));
                other = analysisDataOf(training);
            }
            TRY_ASSIGN(const StudyResult result,
                       runStudy(study, analysisDataOf(project), {.protocol = protocol}, progress, other));
            return studyReport(project.name(), result);
        };
        m_job.start<Document>(
            tr("Study: %1").arg(study.name), work, [this, used = m_analysis](Result<Document> report) {
                Entry& entry = m_entries[std::exchange(m_running, -1)];
                entry.problem =
                    report || report.error().isCancellation ? QString() : report.error().message();
                if (report) {
                    entry.report = std::move(*report);
                    entry.isStale = used != m_analysis;
                    shell().showNote(tr("The study is finished."));
                }
                showChosen();
            });
        showChosen();
    }

    void exportChosen()
    {
        const Entry& entry = m_entries[m_list->currentRow()];
        askWhereToSave(this, tr("Export PDF"), entry.study.id, tr("PDF (*.pdf)"),
                       [this, report = *entry.report](const QString& path) {
                           exportInBackground(shell(), report, path);
                       });
    }

    ContentOrAdvice* m_content = new ContentOrAdvice(this);
    QListWidget* m_list = new QListWidget;
    ProtocolForm* m_protocol = new ProtocolForm;
    BlockView* m_view = new BlockView;
    QPushButton* m_export = new QPushButton(tr("Export PDF…"));
    QPushButton* m_run = makePrimaryButton(tr("&Run the study"), "runStudy");

    std::vector<Entry> m_entries;
    int m_running = -1;
    bool m_hasProtocol = false;
    QString m_path;
    AnalysisData m_analysis;
    LatestJob m_job;
};

} // namespace

Page* makeStudiesTab(Shell& shell)
{
    return new StudiesTab(shell);
}

} // namespace tickmark
