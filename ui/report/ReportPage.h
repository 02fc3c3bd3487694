#pragma once

#include "core/operations/LatestJob.h"
#include "ui/Page.h"
#include "ui/report/PdfJob.h"

class QComboBox;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace tickmark {

class ContentOrAdvice;
class SectionList;

/// Chooses a report, arranges it, shows its pages, and exports or prints it.
class ReportPage : public Page
{
    Q_OBJECT

public:
    explicit ReportPage(Shell& shell);

    void showRun(int id) override;
    void showWorkPaper(const QString& company, int year);

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* buildChoices();
    QLayout* buildHeader();
    void listSubjects();
    void takeSubject();
    void listYears();
    void compose();
    void preview();
    void showPages(const std::vector<QImage>& pages, const QString& note = {});
    void storeArrangement();
    void askForLogo();
    void print();

    ContentOrAdvice* m_content;
    QComboBox* m_kind;
    QComboBox* m_which;
    QComboBox* m_year;
    QLineEdit* m_firm;
    QPushButton* m_logo;
    QPushButton* m_workbook;
    SectionList* m_sections;
    QVBoxLayout* m_pages;

    ReportSubject m_subject;
    std::vector<Scope> m_scopes; ///< What `m_year` offers.
    std::optional<Document> m_draft;
    DrawnPtr m_drawn;
    LatestJob m_job;
    std::unique_ptr<QObject> m_drawing; ///< The context of the charts being recorded.
    Delay m_settling{this, 700};        ///< Runs from a change to the sections until it is stored.
};

} // namespace tickmark
