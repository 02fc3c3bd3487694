#pragma once

#include "core/operations/LatestJob.h"
#include "ui/company/ReviewTab.h"

class QComboBox;
class QLabel;
class QPushButton;
class QTabWidget;

namespace tickmark {

class CompanyChoice;
class ContentOrAdvice;
class WorkingPanel;

/// The auditor's context: one company in one year, in tabs, with the working of any number at the side.
class CompanyPage : public Page, public ReviewHost
{
    Q_OBJECT

public:
    explicit CompanyPage(Shell& shell);

    void showRow(int row) override;
    /// Opens the working of an indicator, a score or an analytic, as soon as the company is shown.
    void showTopic(const QString& topic);
    /// Null while the page has no company to show.
    [[nodiscard]] const ReviewPtr& review() const { return m_review; }

    Shell& windowShell() override { return shell(); }
    void showWorking(Working working) override;
    void explain(const QString& topic) override;

protected:
    void refresh() override;

private:
    QLayout* buildHeader();
    QPushButton* buildPaperButton();
    void addTabs();
    void prepare();
    void showReview();
    void showHeader();
    void showWantedTopic();
    void choose(const QString& company, std::optional<int> year);

    ContentOrAdvice* m_stack;
    CompanyChoice* m_companies;
    QComboBox* m_years;
    QLabel* m_details;
    QPushButton* m_materiality;
    QWidget* m_unitNotice;
    QTabWidget* m_tabs;
    ReviewTab* m_whatIf = nullptr;
    ReviewTab* m_text = nullptr;
    ReviewTab* m_months = nullptr;
    WorkingPanel* m_working;

    DatasetPtr m_data; ///< With the catalogue, what the context is made from, or is being made from.
    CataloguePtr m_catalogue;
    LatestJob m_preparing{workspace()};
    ReviewContextPtr m_context;
    QStringList m_names; ///< Of the companies that it can review.
    ReviewPtr m_review;
    QString m_company; ///< By name and year, so that the choice outlasts an import.
    std::optional<int> m_year;
    QString m_wantedTopic;
};

} // namespace tickmark
