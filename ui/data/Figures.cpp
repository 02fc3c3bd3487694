#include "ui/data/Figures.h"

#include "core/operations/DataChanges.h"
#include "core/support/Text.h"

namespace tickmark {

QString figureText(double value)
{
    return std::abs(value) >= 1000 || value == std::floor(value) ? formatNumber(value) : formatBrief(value);
}

void performCorrection(Workspace& workspace, const QString& title, const Correction& correction)
{
    workspace.perform({title, addCorrections({correction}),
                       addCorrections(reversalOf({correction}, *workspace.project().data))});
}

} // namespace tickmark
