#pragma once

#include "core/import/Import.h"
#include "ui/widgets/TableView.h"

#include <QTabWidget>

class QComboBox;
class QPushButton;

namespace tickmark::importing {

/// A file's cells as a spreadsheet shows them, or its tagged facts, tinted by what was made of them.
class SheetView : public QWidget
{
    Q_OBJECT

public:
    SheetView();

    void present(const ImportPlan& plan);
    void reveal(Spot spot);

private:
    void showSheet(int index);
    void showFacts();

    ImportPlan m_plan;
    QComboBox* m_sheets;
    TableView* m_view;
    TableModel* m_model;
};

/// The mappings, the periods and the skipped rows of a plan. The first two can be corrected.
class ImportLogView : public QTabWidget
{
    Q_OBJECT

public:
    ImportLogView();

    void present(const ImportPlan& plan);

signals:
    void rolesChosen(const tickmark::importing::Roles& roles);
    void periodChosen(const QString& heading, const QString& reading);
    void spotSelected(tickmark::importing::Spot spot);

private:
    ImportPlan m_plan;
    TableView* m_mappings;
    TableView* m_periods;
    TableView* m_skips;
    QPushButton* m_accept;
};

} // namespace tickmark::importing
