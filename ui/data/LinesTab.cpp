#include "core/operations/BookChanges.h"
#include "core/statements/Books.h"
#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/Figures.h"
#include "ui/data/ListTab.h"
#include "ui/widgets/Forms.h"
#include "ui/widgets/ItemPicker.h"

namespace tickmark {
namespace {

constexpr size_t mostPeriodsShown = 4;

/// The client's own lines, each with the line item that it goes into.
class LinesTab : public ListTab
{
public:
    explicit LinesTab(Shell& shell)
        : ListTab(shell, "lines", tr("The client's lines")),
          m_companies(new CompanyChoice("linesCompany", 20)),
          m_item(new ItemPicker({importing::Role::of(nullptr)}))
    {
        m_item->setObjectName("lineItem");
        m_item->setAccessibleName(tr("Line item"));
        m_item->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_item->setMinimumContentsLength(24);
        buttons()->insertWidget(0, m_companies);
        buttons()->addWidget(m_item);
        QPushButton* accept =
            addRowButton(tr("Accept the suggestion"), "acceptSuggestion",
                         [this](int index) { return m_lines[index].suggestion != nullptr; });
        connect(accept, &QPushButton::clicked, this, [this] { remap(m_lines[row()].suggestion); });
        connect(m_item, &QComboBox::activated, this,
                [this] { remap(findLineItem(m_item->currentData().toString())); });
        connect(view()->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] { showItem(); });
        connect(m_companies, &QComboBox::activated, this, [this](int index) {
            m_company = m_companies->itemText(index);
            showLines();
        });
    }

private:
    void remap(const LineItem* item)
    {
        const BookLine& line = m_lines[row()];
        if (const Result<Edit> edit = remapLine(project(), m_company, line.statement, line.caption, item))
            workspace().perform(*edit);
        else
            shell().showError(edit.error());
    }

    void showItem()
    {
        m_item->setEnabled(row() >= 0);
        m_item->setCurrentIndex(row() < 0 ? -1
                                          : m_item->findData(importing::Role::of(m_lines[row()].item).id()));
    }

    void refresh() override
    {
        const QStringList companies = project().data->companiesWithActuals();
        m_companies->setCompanies(companies);
        m_company = companies.contains(m_company) ? m_company : companies.value(0);
        showLines();
    }

    void showLines()
    {
        m_companies->showCompany(m_company);
        const bool hasYears = project().panel().findCompany(m_company) >= 0;
        const Dataset& dataset =
            hasYears || !project().data->partYears() ? *project().data : *project().data->partYears();
        std::vector<int> rows;
        if (const int company = dataset.panel().findCompany(m_company); company >= 0)
            std::ranges::copy(dataset.panel().rowsOf(company), std::back_inserter(rows));
        m_lines = booksOf(dataset, rows);
        const size_t first = rows.size() - std::min(rows.size(), mostPeriodsShown);
        Table shape{.header = {tr("Statement"), tr("Line"), tr("Goes into")}, .textColumns = 3};
        for (const int each : std::span(rows).subspan(first))
            shape.header << periodName(dataset.panel().row(each));
        list(
            tr("Select a line to choose its item."), shape, m_lines.size(),
            [lines = m_lines, first](int index) { return cellsOf(lines[index], first); }, 1);
        showItem();
    }

    static std::vector<Cell> cellsOf(const BookLine& line, size_t firstEntry)
    {
        Cell item{line.item ? line.item->name : QString(), line.isChosen ? Tone::Accent : Tone::Plain};
        if (line.suggestion)
            item = {tr("%1 (perhaps %2)").arg(item.text, line.suggestion->name).trimmed(), Tone::Caution};
        const QString code = line.caption.startsWith(line.code) ? QString() : line.code + ' ';
        std::vector<Cell> cells{
            {statementName(line.statement), Tone::Muted},
            {QString(2 * line.depth, ' ') + code + line.caption, Tone::Plain, line.isTotal},
            item};
        for (const BookLine::Entry& entry : std::span(line.entries).subspan(firstEntry))
            cells.push_back(
                {isMissing(entry.value) ? QString() : figureText(entry.value), Tone::Plain, line.isTotal});
        return cells;
    }

    CompanyChoice* m_companies;
    ItemPicker* m_item;
    QString m_company;
    std::vector<BookLine> m_lines;
};

} // namespace

Page* makeLinesTab(Shell& shell)
{
    return new LinesTab(shell);
}

} // namespace tickmark
