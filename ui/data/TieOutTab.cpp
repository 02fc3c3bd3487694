#include "core/operations/LatestJob.h"
#include "core/report/RunTables.h"
#include "core/statements/TieOut.h"
#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/Figures.h"
#include "ui/data/ListTab.h"

namespace tickmark {
namespace {

struct TieOutList
{
    QString note;
    std::vector<TieOut> checks; ///< Differences first.
};

TieOutList listTieOuts(const Dataset& data)
{
    constexpr int mostListed = 2000;
    const TieOutTally tally = tieOutAll(data);
    if (tally.checked == 0)
        return {tr("Nothing can be checked: no total is given together with its parts.")};
    const bool listsAll = tally.checked <= mostListed;
    const QString note =
        listsAll ? tr("%1 of %2 checks agree, allowing for rounding. Differences are listed first.")
                 : tr("%1 of %2 checks agree, allowing for rounding. Only differences are listed.");
    TieOutList list{note.arg(formatNumber(double(tally.checked - std::ssize(tally.failures))),
                             formatNumber(tally.checked)),
                    tally.failures};
    for (int row = 0; listsAll && row < data.panel().rowCount(); ++row)
        std::ranges::copy_if(tieOuts(data, row), std::back_inserter(list.checks), &TieOut::ties);
    return list;
}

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
        m_job.start<TieOutList>(
            {}, [dataset](Progress) { return listTieOuts(*dataset); },
            [this, dataset](Result<TieOutList> listed) {
                if (listed)
                    present(dataset, std::move(*listed));
            });
    }

    void present(const DatasetPtr& dataset, TieOutList listed)
    {
        m_results = std::make_shared<std::vector<TieOut>>(std::move(listed.checks));
        list(
            listed.note,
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

} // namespace

Page* makeTieOutTab(Shell& shell, std::function<void(int)> showRow)
{
    return new TieOutTab(shell, std::move(showRow));
}

} // namespace tickmark
