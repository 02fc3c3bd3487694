#include "ui/data/StatementsTab.h"

#include "core/import/words/Periods.h"
#include "core/import/words/Units.h"
#include "core/support/Text.h"
#include "ui/data/FigureGrid.h"
#include "ui/data/Figures.h"
#include "ui/widgets/Forms.h"

#include <QAction>
#include <QCheckBox>

namespace tickmark {

StatementsTab::StatementsTab(Shell& shell)
    : Page(shell), m_companies(new CompanyChoice("dataCompany", 28)),
      m_periods(makeChoice("dataPeriods", tr("Periods"))), m_unit(new QComboBox),
      m_showsEmpty(new QCheckBox(tr("Show empty lines"))), m_view(new FigureGrid), m_model(m_view->figures()),
      m_origin(makeLabel({}, TextRole::Muted))
{
    m_unit->setAccessibleName(tr("Unit"));
    for (const double unit : {1.0, 1e3, 1e6})
        m_unit->addItem(tr("In %1").arg(importing::scaleName(unit)), unit);
    m_origin->setObjectName("origin");
    auto* addYear = new QPushButton(tr("Add a year…"));
    auto* addCompany = new QPushButton(tr("Add a company…"));
    addYear->setObjectName("addYear");

    auto* bar = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_companies, m_periods, m_unit, m_showsEmpty})
        bar->addWidget(widget);
    bar->addStretch();
    bar->addWidget(addYear);
    bar->addWidget(addCompany);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 10, 0, 0);
    layout->addLayout(bar);
    layout->addWidget(new Card({}, m_view), 1);
    layout->addWidget(m_origin);

    connect(m_companies, &QComboBox::activated, this, [this](int index) {
        m_company = m_companies->itemText(index);
        m_newYears.clear();
        chooseUnit();
        showCompany();
    });
    connect(m_unit, &QComboBox::activated, this, &StatementsTab::showCompany);
    m_periods->setMinimumContentsLength(14);
    connect(m_periods, &QComboBox::activated, this, &StatementsTab::showCompany);
    connect(m_showsEmpty, &QCheckBox::clicked, this, &StatementsTab::showCompany);
    connect(addYear, &QPushButton::clicked, this, &StatementsTab::askForYear);
    connect(addCompany, &QPushButton::clicked, this, &StatementsTab::askForCompany);
    connect(&workspace(), &Workspace::opened, this, [this] {
        m_company.clear();
        m_newYears.clear();
    });
    connect(m_model, &StatementModel::typed, this, [this](const Correction& correction) {
        performCorrection(workspace(), tr("Type a figure"), correction);
    });
    connect(m_model, &StatementModel::refused, this, [&shell](const QString& text) {
        shell.showError({.problem = tr("\"%1\" is not a figure for this line.").arg(text),
                         .remedy = tr("Write it like %1. A label takes 0 or 1, and an empty cell is unknown.")
                                       .arg(formatNumber(1234.5, 1))});
    });
    addGridActions();
}

void StatementsTab::addGridActions()
{
    QAction* explain = m_view->addAction(tr("Give a reason for the typed figure…"), this, [this] {
        const Correction cell = *m_model->correctionAt(m_view->currentIndex());
        askForText(
            this, tr("Reason"), tr("Why was the figure typed?"), {},
            [this, entry = cell](const QString& reason) mutable {
                const Panel& panel = project().panel();
                entry.value =
                    panel.find(entry.kind, entry.id)
                        ->values[panel.findRow(int(panel.companies().indexOf(entry.company)), entry.year)];
                entry.reason = reason;
                performCorrection(workspace(), tr("Give a reason"), entry);
            });
    });
    QAction* withdraw = m_view->addAction(tr("Go back to the imported figure"), this, [this] {
        Correction entry = *m_model->correctionAt(m_view->currentIndex());
        entry.isWithdrawal = true;
        performCorrection(workspace(), tr("Go back to the imported figure"), entry);
    });
    const auto follow = [this, explain, withdraw] {
        const QModelIndex index = m_view->currentIndex();
        for (QAction* action : {explain, withdraw})
            action->setEnabled(m_model->originAt(index) == Origin::Typed);
        const QString origin = m_model->explain(index);
        m_origin->setText(
            origin.isEmpty()
                ? tr("Select a figure to see its source, or type over it. Derived figures are in "
                     "italics, typed ones blue, and those on which sources differ amber.")
                : origin);
    };
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, follow);
    connect(m_model, &QAbstractItemModel::modelReset, this, follow);
}

void StatementsTab::listPeriods()
{
    const DatasetPtr& actual = project().data;
    const int chosen = m_periods->currentIndex();
    const auto partsOf = [](const DatasetPtr& whole) { return whole ? whole->partYears() : nullptr; };
    const std::vector<std::pair<QString, DatasetPtr>> kinds{
        {tr("Years"), actual},
        {tr("Parts of years"), actual->partYears()},
        {tr("Budget"), actual->budget()},
        {tr("Budget in parts"), partsOf(actual->budget())},
        {tr("Forecast"), actual->forecast()},
        {tr("Forecast in parts"), partsOf(actual->forecast())}};
    m_periods->clear();
    m_datasets.clear();
    for (const auto& [name, dataset] : kinds) {
        if (dataset && (dataset == actual || dataset->panel().rowCount() > 0)) {
            m_periods->addItem(name);
            m_datasets.push_back(dataset);
        }
    }
    const int usual = actual->panel().rowCount() == 0 && m_periods->count() > 1 ? 1 : 0;
    m_periods->setCurrentIndex(chosen > 0 && chosen < m_periods->count() ? chosen : usual);
    m_periods->setVisible(m_periods->count() > 1);
}

void StatementsTab::refresh()
{
    listPeriods();
    const QStringList companies = project().data->companiesWithActuals();
    m_companies->setCompanies(companies);
    if (!companies.contains(m_company) && m_newYears.empty()) {
        m_company = companies.value(0);
        chooseUnit();
    }
    showCompany();
}

void StatementsTab::chooseUnit()
{
    const Panel& panel = project().panel();
    const int company = int(panel.companies().indexOf(m_company));
    double largest = 0;
    for (const char* id : {"total_assets", "revenue"}) {
        if (const Column* column = panel.item(id); column && company >= 0) {
            for (const int row : panel.rowsOf(company))
                largest = std::fmax(largest, column->values[row]);
        }
    }
    constexpr double leastInThousands = 1e7;
    constexpr double leastInMillions = 1e10;
    m_unit->setCurrentIndex(int(largest >= leastInThousands) + int(largest >= leastInMillions));
}

void StatementsTab::showCompany()
{
    m_companies->showCompany(m_company);
    const int kind = m_periods->currentIndex();
    m_view->setScope({.data = kind > 0 ? m_datasets[kind] : project().data,
                      .company = m_company,
                      .newYears = kind > 0 ? std::set<int>() : m_newYears,
                      .showsEmpty = m_showsEmpty->isChecked(),
                      .unit = m_unit->currentData().toDouble(),
                      .isEditable = kind <= 0});
}

void StatementsTab::showRow(int row)
{
    m_periods->setCurrentIndex(0);
    m_company = project().panel().companyOf(row);
    m_newYears.clear();
    chooseUnit();
    showCompany();
    const int first = project().panel().rowsOf(project().panel().row(row).company).front();
    m_view->setCurrentIndex(m_model->index(1, row - first + 1));
}

void StatementsTab::askForYear()
{
    if (m_company.isEmpty())
        return askForCompany();
    const int last = m_model->years().empty() ? noYear : m_model->years().back();
    askForText(this, tr("Add a year"), tr("Fiscal year:"),
               QString::number(last != noYear ? last + 1 : QDate::currentDate().year() - 1),
               [this](const QString& text) {
                   const int year = importing::readPeriod(text).fiscalYear();
                   if (year == noYear)
                       return shell().showError({.problem = tr("\"%1\" is not a year.").arg(text),
                                                 .remedy = tr("Write it as 2024.")});
                   m_newYears.insert(year);
                   m_periods->setCurrentIndex(0);
                   m_showsEmpty->setChecked(true);
                   showCompany();
                   const auto place = std::ranges::find(m_model->years(), year) - m_model->years().begin();
                   m_view->setCurrentIndex(m_model->index(1, int(place) + 1));
                   m_view->setFocus();
               });
}

void StatementsTab::askForCompany()
{
    askForText(this, tr("Add a company"), tr("Name:"), {}, [this](const QString& name) {
        if (name.trimmed().isEmpty())
            return;
        const QStringList& companies = project().panel().companies();
        const auto known = std::ranges::find(companies, companyKey(name), companyKey);
        m_company = known == companies.end() ? name.trimmed() : *known;
        m_newYears.clear();
        showCompany();
        askForYear();
    });
}

} // namespace tickmark
