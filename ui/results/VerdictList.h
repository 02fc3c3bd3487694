#pragma once

#include "core/evaluation/Run.h"

#include <QWidget>

class QComboBox;

namespace tickmark {

class ExplanationView;
class Shell;
class TableModel;
class TableView;

/// The company-years in one cell of the confusion matrix, and why the chosen one got its score.
class VerdictList : public QWidget
{
    Q_OBJECT

public:
    explicit VerdictList(Shell& shell);

    void show(const RunPtr& run, const Threshold& threshold);
    void choose(Verdict verdict);

private:
    void list();
    void explain(int place);

    Shell& m_shell;
    QComboBox* m_verdict;
    TableView* m_table;
    TableModel* m_model;
    ExplanationView* m_explanation;
    RunPtr m_run;
    Threshold m_threshold;
    std::vector<int> m_rows;
};

} // namespace tickmark
