#include "core/operations/IndicatorExport.h"

#include "core/indicators/ModelInputs.h"
#include "core/indicators/PeerStatistics.h"
#include "core/indicators/Reading.h"

namespace tickmark {
namespace {

Result<QStringList> idsToExport(const Panel& panel, const Catalogue& catalogue, const QStringList& setsOrIds)
{
    QStringList ids;
    for (const QString& word : setsOrIds) {
        if (catalogue.find(word) || panel.find(ColumnKind::Indicator, word))
            ids << word;
        else if (const IndicatorSet* set = catalogue.findSet(word))
            ids << set->members;
        else
            return unknownIndicator(word, panel, catalogue);
    }
    if (setsOrIds.isEmpty()) {
        for (const Column* column : panel.columns(ColumnKind::Indicator))
            ids << column->id;
        for (const Indicator& indicator : catalogue.indicators()) {
            if (indicator.isCustom ||
                (indicator.kind <= IndicatorKind::Score && panel.first(ColumnKind::Item)))
                ids << indicator.id;
        }
    }
    ids.removeDuplicates();
    return ids;
}

} // namespace

Result<void> exportIndicators(const Project& project, const Panel& panel, const QStringList& setsOrIds,
                              CsvWriter& csv, const std::function<void(CsvWriter&)>& endRow)
{

    Catalogue catalogue = *project.catalogue;
    TRY_ASSIGN(const QStringList ids, idsToExport(panel, catalogue, setsOrIds));
    std::vector<NodeId> nodes;
    for (const QString& id : ids)
        nodes.push_back(panel.find(ColumnKind::Indicator, id) ? catalogue.readyMade(id)
                                                              : catalogue.at(id).node);

    const PeerStatistics peers(panel, catalogue.graph(), nodes);
    FormulaResults results(panel, catalogue.graph(), nodes, &peers);
    std::map<Gap, QString> sentences;
    for (std::vector<int>& batch : rowBatches(panel)) {
        results.compute(std::move(batch));
        for (int position = 0; position < results.size(); ++position) {
            const CompanyPeriod& period = panel.row(results.rows()[position]);
            for (int index = 0; index < ids.size(); ++index) {
                const auto [sentence, isNew] =
                    sentences.try_emplace(findGap(results, {nodes[index], position}));
                if (isNew)
                    sentence->second = describeGap(sentence->first, catalogue);
                csv << panel.companyOf(results.rows()[position]);
                if (period.isPartYear)
                    csv << period.end.toString(Qt::ISODate) << double(period.months);
                else
                    csv << yearField(period.year);
                csv << ids[index] << results.value(nodes[index], position) << sentence->second;
                endRow(csv);
            }
        }
    }
    return {};
}

} // namespace tickmark
