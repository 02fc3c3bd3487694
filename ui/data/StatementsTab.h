#pragma once

#include "ui/Page.h"

#include <set>

class QCheckBox;
class QComboBox;
class QLabel;

namespace tickmark {

class CompanyChoice;
class FigureGrid;
class StatementModel;

/// A company's statements as a grid in which figures are read, traced and typed.
class StatementsTab : public Page
{
    Q_OBJECT

public:
    explicit StatementsTab(Shell& shell);

    void showRow(int row) override;

private:
    void refresh() override;
    void addGridActions();
    void listPeriods();
    void showCompany();
    void chooseUnit();
    void askForYear();
    void askForCompany();

    CompanyChoice* m_companies;
    QComboBox* m_periods;
    std::vector<DatasetPtr> m_datasets; ///< For each entry of that list.
    QComboBox* m_unit;
    QCheckBox* m_showsEmpty;
    FigureGrid* m_view;
    StatementModel* m_model;
    QLabel* m_origin;
    QString m_company;
    std::set<int> m_newYears;
};

} // namespace tickmark
