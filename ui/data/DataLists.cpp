#include "ui/data/DataLists.h"

#include "core/import/Units.h"
#include "core/operations/DataChanges.h"
#include "core/operations/LatestJob.h"
#include "core/report/RunTables.h"
#include "core/statements/TieOut.h"
#include "core/support/Text.h"
#include "ui/data/Figures.h"
#include "ui/widgets/TableView.h"
#include "ui/widgets/Widgets.h"

#include <QMenu>

namespace tickmark {
namespace {

QString lineName(ColumnKind kind, const QString& id)
{
    return kind == ColumnKind::Item ? findLineItem(id)->name : id;
}

QString timeText(const QDateTime& time)
{
    return QLocale().toString(time.toLocalTime(), QLocale::ShortFormat);
}

/// A sentence and buttons over a table.
class ListTab : public Page
{
public:
    ListTab(Shell& shell, const QString& name, const QString& title)
        : Page(shell), m_note(makeLabel({}, TextRole::Muted)), m_buttons(new QHBoxLayout),
          m_view(new TableView(name, title)), m_model(new TableModel(this))
    {
        m_view->setModel(m_model);
        m_view->setSelectionMode(QAbstractItemView::SingleSelection);
        m_buttons->addWidget(m_note, 1);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 10, 0, 0);
        layout->addLayout(m_buttons);
        layout->addWidget(new Card({}, m_view), 1);
    }

protected:
    /// A button that acts on the selected row, and is disabled where `applies` says that it cannot.
    QPushButton* addRowButton(const QString& text, const QString& name, std::function<bool(int)> applies)
    {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        const auto update = [this, button, applies = std::move(applies)] {
            button->setEnabled(row() >= 0 && applies(row()));
        };
        connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, button, update);
        connect(m_model, &QAbstractItemModel::modelReset, button, update);
        m_buttons->addWidget(button);
        return button;
    }

    void list(const QString& note, const Table& shape, size_t count, TableModel::RowMaker rowMaker,
              int stretched)
    {
        const int kept = int(count) == m_model->rowCount() ? row() : -1;
        m_note->setText(note);
        m_model->setRows(shape, int(count), std::move(rowMaker));
        m_view->selectRow(kept);
        m_view->fitColumns(stretched);
    }

    [[nodiscard]] int row() const { return m_view->currentIndex().row(); }
    [[nodiscard]] TableView* view() const { return m_view; }
    [[nodiscard]] QHBoxLayout* buttons() const { return m_buttons; }

private:
    QLabel* m_note;
    QHBoxLayout* m_buttons;
    TableView* m_view;
    TableModel* m_model;
};

class TieOutTab : public ListTab
{
public:
    TieOutTab(Shell& shell, std::function<void(int)> showRow)
        : ListTab(shell, "tieOuts", tr("Tie-out checks")), m_job(shell.workspace())
    {
        connect(view(), &QAbstractItemView::activated, this,
                [this, show = std::move(showRow)](const QModelIndex& index) {
                    show(m_results->at(index.row()).row);
                });
    }

private:
    void refresh() override
    {
        list(tr("Checking…"), {}, 0, {}, 0);
        const DatasetPtr dataset = project().data;
        m_job.start<TieOutTally>(
            {}, [dataset](Progress) { return tieOutAll(*dataset); },
            [this, dataset](Result<TieOutTally> tally) {
                if (tally)
                    present(dataset, *tally);
            });
    }

    void present(const DatasetPtr& dataset, const TieOutTally& tally)
    {
        constexpr int mostListed = 2000;
        m_results = std::make_shared<std::vector<TieOut>>(tally.failures);
        for (int row = 0; tally.checked <= mostListed && row < dataset->panel().rowCount(); ++row)
            std::ranges::copy_if(tieOuts(*dataset, row), std::back_inserter(*m_results), &TieOut::ties);
        const QString note =
            tally.checked == 0
                ? tr("Nothing can be checked: no total is given together with its parts.")
                : (tally.checked <= mostListed
                       ? tr("%1 of %2 checks agree, allowing for rounding. Differences are listed first.")
                       : tr("%1 of %2 checks agree, allowing for rounding. Only differences are listed."))
                      .arg(formatNumber(double(tally.checked - std::ssize(tally.failures))),
                           formatNumber(tally.checked));
        list(
            note,
            {.header = {tr("Company"), tr("Year"), tr("Check"), tr("Result"), tr("Stated"), tr("Computed"),
                        tr("Difference"), tr("Rounding allows")},
             .textColumns = 4},
            m_results->size(),
            [dataset, results = m_results](int row) {
                const TieOut& each = (*results)[row];
                return std::vector<Cell>{{dataset->panel().companyOf(each.row)},
                                         {yearText(dataset->panel().row(each.row).year)},
                                         {each.name},
                                         each.ties() ? Cell{tr("✓ Agrees"), Tone::Good}
                                                     : Cell{tr("Differs"), Tone::Concern},
                                         {figureText(each.stated)},
                                         {figureText(each.computed)},
                                         {formatNumber(each.difference())},
                                         {figureText(each.tolerance), Tone::Muted}};
            },
            2);
    }

    LatestJob m_job;
    std::shared_ptr<std::vector<TieOut>> m_results;
};

double figureInUse(const Dataset& dataset, const Revision& revision)
{
    return dataset.panel().find(revision.columnKind, revision.id)->values[revision.row];
}

/// Once a source's figure is chosen, its row offers the default as the other figure.
class RevisionsTab : public ListTab
{
public:
    explicit RevisionsTab(Shell& shell) : ListTab(shell, "revisions", tr("Figures on which sources differ"))
    {
        const auto isUsable = [this](int index) {
            const Revision& revision = project().data->revisions()[index];
            return revision.columnKind != ColumnKind::Indicator &&
                   revision.kind != Revision::Kind::OtherCurrency;
        };
        connect(addRowButton(tr("Use the other figure"), "useOther", isUsable), &QPushButton::clicked, this,
                [this] {
                    const Dataset& dataset = *project().data;
                    const Revision& revision = dataset.revisions()[row()];
                    const bool isChosen = figureInUse(dataset, revision) == revision.other;
                    performCorrection(
                        workspace(), tr("Use the other figure"),
                        {.company = dataset.panel().companyOf(revision.row),
                         .year = dataset.panel().row(revision.row).year,
                         .kind = revision.columnKind,
                         .id = revision.id,
                         .value = revision.other,
                         .isWithdrawal = isChosen,
                         .reason = isChosen ? tr("Back to the default")
                                            : tr("Chosen from %1").arg(dataset.describeOther(revision))});
                });
    }

private:
    void refresh() override
    {
        const DatasetPtr dataset = project().data;
        list(
            dataset->revisions().empty() ? tr("No two sources differ on a figure.")
                                         : tr("Where sources differ, both figures are kept. The first report "
                                              "of a year is used, in its newest file."),
            {.header = {tr("Company"), tr("Year"), tr("Line"), tr("The other figure was"), tr("From"),
                        tr("In use"), tr("Other"), tr("Difference")},
             .textColumns = 5},
            dataset->revisions().size(),
            [dataset](int index) {
                const Revision& each = dataset->revisions()[index];
                const Panel& panel = dataset->panel();
                const double used = figureInUse(*dataset, each);
                const bool isComparable = each.kind != Revision::Kind::OtherCurrency;
                const bool isChosen = isComparable && used == each.other;
                const double other = isChosen ? each.preferred : each.other;
                const Tone tone = each.kind == Revision::Kind::Replaced ? Tone::Plain : Tone::Caution;
                return std::vector<Cell>{
                    {panel.companyOf(each.row)},
                    {yearText(panel.row(each.row).year)},
                    {lineName(each.columnKind, each.id)},
                    isChosen ? Cell{tr("Set aside by you"), Tone::Accent}
                             : Cell{revisionName(each.kind), tone},
                    {isChosen ? tr("The default figure") : dataset->describeOther(each), Tone::Muted},
                    {figureText(used)},
                    {figureText(other)},
                    {figureText(isComparable ? other - used : missing)}};
            },
            4);
    }
};

class LabelsTab : public ListTab
{
public:
    explicit LabelsTab(Shell& shell) : ListTab(shell, "labels", tr("Labels"))
    {
        auto* add = new QPushButton(tr("Import labels or industries…"));
        connect(add, &QPushButton::clicked, this, [&shell] { shell.importFiles(); });
        buttons()->addWidget(add);
    }

private:
    void refresh() override
    {
        std::vector<std::vector<Cell>> rows;
        for (const Column* label : project().panel().columns(ColumnKind::Label)) {
            const auto positives = double(std::ranges::count(label->values, 1.0));
            const auto negatives = double(std::ranges::count(label->values, 0.0));
            rows.push_back({{label->id},
                            {label->levels.value(1)},
                            {formatNumber(positives)},
                            {formatNumber(negatives)},
                            {formatNumber(double(label->values.size()) - positives - negatives)},
                            {formatPercent(positives / (positives + negatives))}});
        }
        list(
            rows.empty()
                ? tr("There are no labels. Models need them; ratios and published scores do not. Import a "
                     "list of companies and years.")
                : tr("A company-year with an unknown label is scored, but never trained on or counted."),
            {.header = {tr("Label"), tr("Positive class"), tr("Positive"), tr("Negative"), tr("Unknown"),
                        tr("Share positive")},
             .textColumns = 2},
            rows.size(), [rows](int row) { return rows[row]; }, 0);
    }
};

class SourcesTab : public ListTab
{
public:
    explicit SourcesTab(Shell& shell) : ListTab(shell, "sources", tr("Sources"))
    {
        auto* units = new QMenu(this);
        for (const double scale : importing::usualScales()) {
            units->addAction(importing::scaleName(scale), this, [this, scale] {
                edit(tr("Set the unit of %1"), [&](auto& sources) {
                    sources[row()] = std::make_shared<Source>(sources[row()]->rescaled(scale));
                });
            });
        }
        addRowButton(tr("Set the unit"), "setUnit", [this](int row) {
            return hasAmounts(*project().data->sources()[row]);
        })->setMenu(units);
        connect(addRowButton(tr("Remove"), "removeSource", [](int) { return true; }), &QPushButton::clicked,
                this, [this] {
                    edit(tr("Remove %1"), [&](auto& sources) { sources.erase(sources.begin() + row()); });
                });
    }

private:
    static bool hasAmounts(const Source& source)
    {
        return std::ranges::any_of(
            source.columns, [](const SourceColumn& each) { return each.column.kind == ColumnKind::Item; });
    }

    void edit(const QString& title, const std::function<void(std::vector<SourcePtr>&)>& change)
    {
        const std::vector<SourcePtr>& before = project().data->sources();
        std::vector<SourcePtr> after = before;
        change(after);
        workspace().perform({title.arg(before[row()]->name), setSources(after), setSources(before)});
    }

    void refresh() override
    {
        const DatasetPtr dataset = project().data;
        list(
            tr("Each file is kept as it was read, oldest first. Removing one can be undone."),
            {.header = {tr("File"), tr("Imported"), tr("Unit"), tr("SHA-256"), tr("Companies"), tr("Rows"),
                        tr("Rows not matched")},
             .textColumns = 4},
            dataset->sources().size(),
            [dataset](int row) {
                const Source& each = *dataset->sources()[row];
                const auto unmatched = double(dataset->lineage().unmatchedRows[row].size());
                return std::vector<Cell>{
                    {each.name},
                    {timeText(each.importedAt)},
                    each.isScaleConfirmed
                        ? Cell{hasAmounts(each) ? importing::scaleName(each.scale) : QString()}
                        : Cell{tr("Not stated"), Tone::Caution},
                    {each.sha256.left(16), Tone::Muted},
                    {formatNumber(double(each.companies.size()))},
                    {formatNumber(double(each.rows.size()))},
                    unmatched > 0 ? Cell{formatNumber(unmatched), Tone::Caution} : Cell()};
            },
            0);
    }
};

class LogTab : public ListTab
{
public:
    explicit LogTab(Shell& shell) : ListTab(shell, "log", tr("Typed figures")) {}

private:
    void refresh() override
    {
        const DatasetPtr dataset = project().data;
        list(
            tr("Every typed figure, newest first. The last entry for a figure counts, whatever is imported "
               "later."),
            {.header = {tr("When"), tr("Company"), tr("Year"), tr("Line"), tr("Reason"), tr("Before"),
                        tr("After")},
             .textColumns = 5},
            dataset->corrections().size(),
            [dataset](int row) {
                const Correction& each = dataset->corrections().rbegin()[row];
                return std::vector<Cell>{{timeText(each.madeAt)},
                                         {each.company},
                                         {yearText(each.year)},
                                         {lineName(each.kind, each.id)},
                                         {each.reason},
                                         {figureText(each.before)},
                                         {each.isWithdrawal ? tr("As imported") : figureText(each.value)}};
            },
            4);
    }
};

} // namespace

Page* makeTieOutTab(Shell& shell, std::function<void(int)> showRow)
{
    return new TieOutTab(shell, std::move(showRow));
}

Page* makeRevisionsTab(Shell& shell)
{
    return new RevisionsTab(shell);
}

Page* makeLabelsTab(Shell& shell)
{
    return new LabelsTab(shell);
}

Page* makeSourcesTab(Shell& shell)
{
    return new SourcesTab(shell);
}

Page* makeLogTab(Shell& shell)
{
    return new LogTab(shell);
}

} // namespace tickmark
