#include "core/operations/LatestJob.h"
#include "core/operations/RunChanges.h"
#include "core/operations/StudyExport.h"
#include "core/report/StudyReport.h"
#include "ui/methods/MethodEditor.h"
#include "ui/report/PdfJob.h"
#include "ui/studies/StudyTabs.h"
#include "ui/widgets/BlockView.h"
#include "ui/widgets/TableView.h"
#include "ui/widgets/Widgets.h"

namespace tickmark {
namespace {

using GradingPtr = std::shared_ptr<const Grading>;

class GradesTab : public Page
{
public:
    explicit GradesTab(Shell& shell) : Page(shell), m_job(shell.workspace())
    {
        m_table->setToolTip(tr("Double-click a row to open the company."));
        m_table->setModel(m_model);
        auto* settings = new QPushButton(tr("Settings…"));
        auto* header = new QHBoxLayout;
        header->addWidget(makeLabel(tr("Grades"), TextRole::Title), 1);
        for (QPushButton* button : {settings, m_save, m_export})
            header->addWidget(button);
        auto* columns = new QHBoxLayout;
        columns->addWidget(new Card(tr("Riskiest first"), m_table), 2);
        columns->addWidget(m_view, 3);
        QVBoxLayout* layout = pageLayout(m_content->content());
        layout->addLayout(header);
        layout->addLayout(columns, 1);

        connect(settings, &QPushButton::clicked, this, [this] {
            editMethod(this, m_method, [this](Method edited) {
                m_method = std::move(edited);
                grade();
            });
        });
        connect(m_save, &QPushButton::clicked, this, [this] {
            askWhereToSave(this, tr("Save the list"), tr("Grades"), tr("CSV table (*.csv)"),
                           [this, shown = m_grading](const QString& path) {
                               saveInBackground(this->shell(), path,
                                                [shown](Progress) { return gradesCsv(*shown); });
                           });
        });
        connect(m_export, &QPushButton::clicked, this, [this] {
            askWhereToSave(this, tr("Export PDF"), tr("Grades"), tr("PDF (*.pdf)"),
                           [this, shown = m_grading](const QString& path) {
                               exportInBackground(this->shell(), gradingReport(project().name(), *shown),
                                                  path);
                           });
        });
        connect(m_table, &QTableView::activated, this, [this](const QModelIndex& index) {
            this->shell().showCompany(m_grading->rows[m_grading->order[index.row()]]);
        });
    }

protected:
    void refresh() override
    {
        if (std::exchange(m_analysis, analysisDataOf(project())) == analysisDataOf(project()))
            return;
        m_job.cancel();
        if (project().panel().rowCount() > 0)
            grade();
        else
            m_content->showAdvice(tr("Nothing to grade yet"),
                                  tr("Import the statements of several companies."), tr("Import files…"),
                                  [this] { shell().importFiles(); });
    }

private:
    void grade()
    {
        m_content->showContent();
        showGrading(nullptr, {Paragraph{tr("Working…"), Tone::Muted}});
        const auto work = [analysis = m_analysis, method = m_method](Progress progress) {
            return gradeProject(analysis, {method}, progress);
        };
        m_job.start<Grading>(tr("Grading"), work, [this](Result<Grading> grading) {
            if (grading) {
                const Blocks blocks = gradingBlocks(*grading);
                showGrading(std::make_shared<Grading>(std::move(*grading)), blocks);
            } else if (grading.error().isCancellation) {
                m_content->showAdvice(tr("Grading was cancelled"), {}, tr("Grade the companies"),
                                      [this] { grade(); });
            } else {
                showGrading(nullptr, {Paragraph{grading.error().message(), Tone::Concern}});
            }
        });
    }

    void showGrading(const GradingPtr& grading, const Blocks& blocks)
    {
        m_grading = grading;
        m_model->setRows(gradeListShape(), grading ? int(grading->rows.size()) : 0,
                         [grading](int rank) { return gradeListRow(*grading, rank); });
        m_table->fitColumns();
        m_view->setBlocks(blocks);
        m_save->setEnabled(grading != nullptr);
        m_export->setEnabled(grading != nullptr);
    }

    ContentOrAdvice* m_content = new ContentOrAdvice(this);
    TableView* m_table = new TableView("grades", tr("Graded company-years"));
    TableModel* m_model = new TableModel(this);
    BlockView* m_view = new BlockView;
    QPushButton* m_save = new QPushButton(tr("Save the list…"));
    QPushButton* m_export = makePrimaryButton(tr("Export PDF…"), "exportGrades");

    Method m_method = gradingMethod();
    AnalysisData m_analysis;
    GradingPtr m_grading;
    LatestJob m_job;
};

} // namespace

Page* makeGradesTab(Shell& shell)
{
    return new GradesTab(shell);
}

} // namespace tickmark
