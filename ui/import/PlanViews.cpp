#include "ui/import/PlanViews.h"

#include "core/import/Summary.h"
#include "core/support/Text.h"
#include "ui/widgets/ItemPicker.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace tickmark::importing {
namespace {

constexpr int choiceColumn = 1;

/// A table whose second column takes the user's choice, which goes to `chosen` and not into the table.
class ChoiceModel : public TableModel
{
public:
    using Chosen = std::function<void(int row, const QString& choice)>;

    ChoiceModel(QObject* parent, Chosen chosen) : TableModel(parent), m_chosen(std::move(chosen)) {}

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return TableModel::flags(index).setFlag(Qt::ItemIsEditable,
                                                m_chosen && index.column() == choiceColumn);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        return TableModel::data(index, role == Qt::EditRole ? Qt::DisplayRole : role);
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override
    {
        m_chosen(index.row(), value.toString());
        return true;
    }

private:
    Chosen m_chosen;
};

/// Offers the roles in a list that typing narrows.
class RoleDelegate : public QStyledItemDelegate
{
public:
    RoleDelegate(QObject* parent, const ImportLog& log) : QStyledItemDelegate(parent), m_log(log) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&,
                          const QModelIndex& index) const override
    {
        std::vector<Role> first;
        for (const Suggestion& suggestion : m_log.mappings[index.row()].suggestions)
            first.push_back(Role::of(suggestion.item));
        std::ranges::copy_if(columnRoles(), std::back_inserter(first), [&](const Role& role) {
            return m_log.layout == Layout::Table || role.kind == Role::Kind::Ignore ||
                   role.kind == Role::Kind::Unmatched;
        });
        auto* box = new ItemPicker(first, parent);
        connect(box, &QComboBox::activated, this, [self = const_cast<RoleDelegate*>(this), box] {
            emit self->commitData(box);
            emit self->closeEditor(box);
        });
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        auto* box = static_cast<QComboBox*>(editor);
        box->setCurrentIndex(box->findText(index.data().toString()));
        box->lineEdit()->selectAll();
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override
    {
        const auto* box = static_cast<QComboBox*>(editor);
        if (const int found = box->findText(box->currentText());
            found >= 0 && box->currentText() != index.data().toString())
            model->setData(index, box->itemData(found));
    }

private:
    const ImportLog& m_log;
};

/// Shows each row's number, as a spreadsheet does.
class SheetModel : public TableModel
{
public:
    using TableModel::TableModel;

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Horizontal)
            return TableModel::headerData(section, orientation, role);
        return headerCellData(QString::number(section + 1), true, role);
    }
};

Tone toneOf(const Mapping& mapping)
{
    if (mapping.role.kind == Role::Kind::Ignore || mapping.role.kind == Role::Kind::Unmatched)
        return Tone::Muted;
    if (mapping.role.kind == Role::Kind::Indicator)
        return Tone::Plain;
    return mapping.certainty == Certainty::Likely ? Tone::Caution : Tone::Accent;
}

/// Fills a view, and leaves the user where they were in it.
void refill(TableView* view, const QStringList& header, size_t count, TableModel::RowMaker rowMaker)
{
    const int position = view->verticalScrollBar()->value();
    const int row = view->currentIndex().row();
    static_cast<TableModel*>(view->model())
        ->setRows({.header = header, .textColumns = int(header.size())}, int(count), std::move(rowMaker));
    view->fitColumns(int(header.size()) - 1);
    for (int column = 0; column + 1 < header.size(); ++column)
        view->setColumnWidth(column, std::min(view->columnWidth(column), view->fontMetrics().height() * 12));
    view->setCurrentIndex(view->model()->index(row, choiceColumn));
    view->verticalScrollBar()->setValue(position);
}

} // namespace

SheetView::SheetView()
    : m_sheets(new QComboBox), m_view(new TableView("sheet", tr("Cells of the file"))),
      m_model(new SheetModel(this))
{
    m_sheets->setAccessibleName(tr("Sheet"));
    m_sheets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_view->setModel(m_model);
    m_view->setShowGrid(true);
    m_view->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_view->verticalHeader()->show();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_sheets);
    layout->addWidget(m_view);
    connect(m_sheets, &QComboBox::activated, this, &SheetView::showSheet);
}

void SheetView::present(const ImportPlan& plan)
{
    const bool isSameInput = plan.input == m_plan.input;
    const int position = m_view->verticalScrollBar()->value();
    m_model->setTable({});
    m_plan = plan;
    if (!isSameInput)
        m_sheets->clear();
    for (size_t sheet = 0; plan.input && !isSameInput && sheet < plan.input->sheets.size(); ++sheet) {
        m_sheets->addItem(plan.input->sheets[sheet].name());
        if (!plan.log.mappings.empty() && plan.log.mappings.front().spot.grid == &plan.input->sheets[sheet])
            m_sheets->setCurrentIndex(int(sheet));
    }
    m_sheets->setVisible(m_sheets->count() > 1);
    if (m_sheets->count() > 0)
        showSheet(m_sheets->currentIndex());
    else if (plan.input && plan.input->facts)
        showFacts();
    m_view->verticalScrollBar()->setValue(isSameInput ? position : 0);
}

void SheetView::showSheet(int index)
{
    const Grid* grid = &m_plan.input->sheets[index];
    QHash<std::pair<int, int>, Tone> tones;
    const auto mark = [&](Spot spot, Tone tone) {
        if (spot.grid == grid)
            tones.insert({spot.row, spot.column}, tone);
    };
    for (const Mapping& mapping : m_plan.log.mappings)
        mark(mapping.spot, toneOf(mapping));
    for (const PeriodReading& period : m_plan.log.periods)
        mark(period.spot, period.whySkipped.isEmpty() ? Tone::Good : Tone::Muted);
    for (const Skip& skip : m_plan.log.skips)
        mark(skip.spot, Tone::Muted);
    Table shape{.textColumns = 1};
    for (int column = 0; column < grid->columnCount(); ++column)
        shape.header += columnLetters(column);
    m_model->setRows(shape, grid->rowCount(), [grid, tones](int row) {
        const Tone whole = tones.value({row, -1}, tones.value({-1, -1}, Tone::Plain));
        std::vector<Cell> cells;
        for (int column = 0; column < grid->widthOf(row); ++column)
            cells.push_back({grid->textAt(row, column).left(300), tones.value({row, column}, whole)});
        return cells;
    });
    for (int column = 0; column < std::min(grid->columnCount(), 60); ++column) {
        m_view->resizeColumnToContents(column);
        m_view->setColumnWidth(
            column, std::min(m_view->columnWidth(column) + 8, fontMetrics().height() * (column ? 9 : 15)));
    }
}

void SheetView::showFacts()
{
    const FactSet* set = &*m_plan.input->facts;
    QHash<QString, Tone> tones;
    for (const Mapping& mapping : m_plan.log.mappings)
        tones.insert(mapping.caption, toneOf(mapping));
    Table shape{.header = {tr("Concept"), tr("To"), tr("Days"), tr("Value")}, .textColumns = 2};
    if (set->reports.size() > 1)
        shape.header << tr("Company") << tr("Report");
    m_model->setRows(shape, int(set->facts.size()), [set, tones](int row) {
        const Fact& fact = set->facts[row];
        const QString& tag = set->tags.all()[fact.tag];
        return std::vector<Cell>{{tag.section(':', -1), tones.value(tag, Tone::Muted)},
                                 {fact.end.toString(Qt::ISODate)},
                                 {fact.days > 0 ? QString::number(fact.days) : QString()},
                                 {QLocale().toString(fact.value, 'f', QLocale::FloatingPointShortest)},
                                 {set->reports[fact.report].company},
                                 {set->reports[fact.report].name}};
    });
    m_view->resizeColumnsToContents();
    m_view->setColumnWidth(0, fontMetrics().height() * 13);
}

void SheetView::reveal(Spot spot)
{
    if (!spot.grid)
        return;
    if (const int index = int(spot.grid - m_plan.input->sheets.data()); index != m_sheets->currentIndex()) {
        m_sheets->setCurrentIndex(index);
        showSheet(index);
    }
    m_view->setCurrentIndex(m_model->index(std::max(0, spot.row), std::max(0, spot.column)));
}

ImportLogView::ImportLogView()
{
    const auto addView = [this](const QString& name, const QString& title, auto list,
                                ChoiceModel::Chosen chosen) {
        auto* view = new TableView(name, title);
        view->setModel(new ChoiceModel(view, std::move(chosen)));
        view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                              QAbstractItemView::AnyKeyPressed);
        connect(view, &QAbstractItemView::clicked, view, [view](const QModelIndex& index) {
            if (index.flags().testFlag(Qt::ItemIsEditable))
                view->edit(index);
        });
        connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                [this, list](const QModelIndex& index) {
                    if (index.isValid())
                        emit spotSelected((m_plan.log.*list)[index.row()].spot);
                });
        addTab(view, {});
        return view;
    };
    m_mappings = addView(
        "mappings", tr("Lines and columns"), &ImportLog::mappings, [this](int row, const QString& id) {
            emit rolesChosen({{m_plan.log.mappings[row].key, Role::fromId(id).value_or(Role())}});
        });
    m_mappings->setItemDelegateForColumn(choiceColumn, new RoleDelegate(this, m_plan.log));
    m_accept = new QPushButton;
    m_accept->setObjectName("acceptSuggestions");
    m_accept->setAutoDefault(false);
    setCornerWidget(m_accept);
    connect(m_accept, &QPushButton::clicked, this,
            [this] { emit rolesChosen(firstSuggestions(m_plan.log)); });
    m_periods = addView("periods", tr("Periods"), &ImportLog::periods, [this](int row, const QString& text) {
        const PeriodReading& found = m_plan.log.periods[row];
        if (text != (found.whySkipped.isEmpty() ? periodText(found.period) : QString()))
            emit periodChosen(found.heading, readPeriod(text).isKnown() ? text : "skip");
    });
    m_periods->setToolTip(
        tr("Type a year or a date to import a column as that year. Empty the cell to skip it."));
    m_skips = addView("skips", tr("Skipped rows"), &ImportLog::skips, {});
}

void ImportLogView::present(const ImportPlan& plan)
{
    const auto log = std::make_shared<const ImportLog>(plan.log);
    m_plan = plan;
    refill(m_mappings, {tr("In the file"), tr("Read as"), tr("Match"), tr("Note")}, log->mappings.size(),
           [log](int row) {
               const Mapping& each = log->mappings[row];
               return std::vector<Cell>{
                   {each.caption},
                   {each.role.name(), toneOf(each)},
                   {certaintyName(each.certainty), Tone::Muted},
                   {noteOn(each), each.suggestions.empty() ? Tone::Muted : Tone::Caution}};
           });
    refill(m_periods, {tr("Heading"), tr("Read as"), tr("Note")}, log->periods.size(), [log](int row) {
        const PeriodReading& each = log->periods[row];
        const bool isUsed = each.whySkipped.isEmpty();
        return std::vector<Cell>{
            {each.heading},
            {isUsed ? periodText(each.period) : QString(), isUsed ? Tone::Good : Tone::Plain},
            {isUsed ? basisName(each.basis) + ", " + describe(each.spot)
                    : tr("Skipped: %1").arg(each.whySkipped),
             Tone::Muted}};
    });
    refill(m_skips, {tr("Place"), tr("Reason")}, log->skips.size(), [log](int row) {
        return std::vector<Cell>{{log->skips[row].place}, {log->skips[row].reason}};
    });
    const QString lines = log->layout == Layout::Table ? tr("Columns (%1)") : tr("Lines (%1)");
    setTabText(0, lines.arg(formatNumber(double(log->mappings.size()))));
    setTabText(
        1, tr("Periods (%1)").arg(std::ranges::count(log->periods, QString(), &PeriodReading::whySkipped)));
    setTabText(2, tr("Skipped (%1)").arg(formatNumber(log->skipCount)));
    setTabVisible(1, !log->periods.empty());
    const size_t suggestions = firstSuggestions(*log).size();
    m_accept->setText(tr("Accept all suggestions (%1)").arg(suggestions));
    m_accept->setVisible(suggestions > 0);
}

} // namespace tickmark::importing
