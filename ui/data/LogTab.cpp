#include "core/report/RunTables.h"
#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/Figures.h"
#include "ui/data/ListTab.h"

namespace tickmark {
namespace {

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

Page* makeLogTab(Shell& shell)
{
    return new LogTab(shell);
}

} // namespace tickmark
