#pragma once

#include "ui/Page.h"

class QLabel;
class QTabWidget;

namespace tickmark {

class ContentOrAdvice;
class StatementsTab;

/// What the project holds: statements, tie-out checks, changes, labels, sources and the log of typed figures.
class DataPage : public Page
{
    Q_OBJECT

public:
    explicit DataPage(Shell& shell);

    void showRow(int row) override;

private:
    void refresh() override;

    ContentOrAdvice* m_content;
    QLabel* m_summary;
    QLabel* m_notice;
    QTabWidget* m_tabs;
    StatementsTab* m_statements;
    Page* m_revisions;
};

} // namespace tickmark
