#include "core/report/RunTables.h"
#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/Figures.h"
#include "ui/data/ListTab.h"

namespace tickmark {
namespace {

bool isInLikeTerms(const Revision& revision)
{
    return revision.kind != Revision::Kind::OtherCurrency && revision.kind != Revision::Kind::UnknownUnit;
}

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
            return revision.columnKind != ColumnKind::Indicator && isInLikeTerms(revision);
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
                const bool isComparable = isInLikeTerms(each);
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

} // namespace

Page* makeRevisionsTab(Shell& shell)
{
    return new RevisionsTab(shell);
}

} // namespace tickmark
