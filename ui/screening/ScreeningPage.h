#pragma once

#include "core/operations/LatestJob.h"
#include "core/operations/Scoring.h"
#include "ui/Page.h"

class QComboBox;
class QLabel;

namespace tickmark {

class ContentOrAdvice;
class ExplanationView;
class TableModel;
class TableView;

/// Companies ranked by a fitted model, or by how unusual they are, each with its reasons.
class ScreeningPage : public Page
{
    Q_OBJECT

public:
    explicit ScreeningPage(Shell& shell);

    void showRun(int id) override;
    void showModelFile(const QString& path);

protected:
    void refresh() override;

private:
    struct Ranked
    {
        ScreeningPtr screening;
        std::shared_ptr<const Shortlist> list;
    };

    QLayout* buildHeader();
    void listChoices();
    void rank();
    void showRanked(const Result<Ranked>& ranked);
    void explain(int place);
    void saveList();
    void savePdf();

    ContentOrAdvice* m_content;
    QComboBox* m_scorerBox;
    QComboBox* m_scopeBox;
    QLabel* m_about;
    QLabel* m_warnings;
    TableView* m_table;
    TableModel* m_model;
    ExplanationView* m_explanation;

    std::optional<Scorer> m_scorer; ///< Empty until there is a project to choose for.
    std::vector<Scorer> m_scorers;
    Scope m_scope;
    AnalysisData m_analysis;
    Ranked m_ranked;
    LatestJob m_job;
};

} // namespace tickmark
