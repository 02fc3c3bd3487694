#include "core/operations/TextChanges.h"

#include "core/operations/DataChanges.h"
#include "core/statements/Documents.h"
#include "core/support/Text.h"

namespace tickmark {

Change setWordLists(std::vector<WordList> lists)
{
    return addSources({std::make_shared<Source>(
        Source{.name = tr("Edited word lists"),
               .kind = SourceKind::Texts,
               .importedAt = QDateTime::currentDateTimeUtc(),
               .texts = std::make_shared<SourceTexts>(SourceTexts{.wordLists = std::move(lists)})})});
}

QString describeAttachment(const Panel& panel)
{
    const std::vector<PlacedDocument>& all = panel.documents().all();
    const auto count = [&](Placement placement) {
        return double(std::ranges::count(all, placement, &PlacedDocument::placement));
    };
    if (all.empty())
        return {};
    QStringList parts{tr("Documents attached to company-years: %1 of %2.")
                          .arg(formatNumber(count(Placement::Attached)), formatNumber(double(all.size())))};
    for (const Placement placement :
         {Placement::UnknownCompany, Placement::NoPeriod, Placement::Stub, Placement::Repeat}) {
        if (count(placement) > 0)
            parts << QString("%1: %2.").arg(placementName(placement), formatNumber(count(placement)));
    }
    return parts.join(' ');
}

} // namespace tickmark
