#include "core/support/Text.h"
#include "ui/data/DataTabs.h"
#include "ui/data/ListTab.h"

namespace tickmark {
namespace {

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

} // namespace

Page* makeLabelsTab(Shell& shell)
{
    return new LabelsTab(shell);
}

} // namespace tickmark
