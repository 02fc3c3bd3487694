#include "core/import/words/Units.h"
#include "core/operations/DataChanges.h"
#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/ListTab.h"

#include <QMenu>

namespace tickmark {
namespace {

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

} // namespace

Page* makeSourcesTab(Shell& shell)
{
    return new SourcesTab(shell);
}

} // namespace tickmark
