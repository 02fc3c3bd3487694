#include "core/indicators/ModelInputs.h"

#include "core/indicators/FormulaResults.h"
#include "core/indicators/PeerStatistics.h"
#include "core/support/Text.h"

#include <QSet>

#include <algorithm>
#include <bit>

namespace tickmark {
namespace {

/// An input that the panel holds itself.
struct PanelInput
{
    const Column* column = nullptr;
    int level = -1; ///< For a category.

    [[nodiscard]] QString id() const
    {
        return level < 0 ? column->id : column->id + '=' + column->levels[level];
    }
    [[nodiscard]] QString name() const
    {
        return level < 0 ? column->id : column->id + ": " + column->levels[level];
    }

    [[nodiscard]] std::vector<double> values() const
    {
        std::vector<double> result = column->values;
        for (double& value : result)
            value = level < 0 || isMissing(value) ? value : double(value == level);
        return result;
    }
};

std::optional<PanelInput> findPanelInput(const Panel& panel, const QString& id)
{
    if (const Column* column = panel.find(ColumnKind::Indicator, id))
        return PanelInput{column};
    for (qsizetype sign = id.indexOf('='); sign >= 0; sign = id.indexOf('=', sign + 1)) {
        const Column* column = panel.find(ColumnKind::Category, id.left(sign));
        if (column && column->levels.contains(id.mid(sign + 1)))
            return PanelInput{column, int(column->levels.indexOf(id.mid(sign + 1)))};
    }
    return std::nullopt;
}

std::vector<OfferedIndicator> offerPanelInputs(const Panel& panel)
{
    std::vector<OfferedIndicator> offered;
    for (const Column& column : panel.columns()) {
        if (column.kind != ColumnKind::Indicator && column.kind != ColumnKind::Category)
            continue;
        const int known = panel.rowCount() - int(std::ranges::count_if(column.values, isMissing));
        if (known == 0)
            continue;
        if (column.kind == ColumnKind::Indicator) {
            offered.push_back(
                {column.id, column.id, tr("Imported indicators"), tr("As it was imported."), known, true});
            continue;
        }
        for (int level = 0; level < column.levels.size(); ++level) {
            const PanelInput input{&column, level};
            if (!panel.find(ColumnKind::Indicator, input.id()))
                offered.push_back({input.id(), input.name(), tr("Imported categories"),
                                   tr("1 where the row is of this kind, otherwise 0."), known, true});
        }
    }
    return offered;
}

/// Whether an amount means the same on every row: one currency, and units all confirmed or all guessed.
bool hasOneUnit(const Panel& panel)
{
    const Column* currency = panel.first(ColumnKind::Currency);
    const auto confirmed = std::ranges::count(panel.rows(), true, &CompanyPeriod::isScaleConfirmed);
    return (!currency || currency->levels.size() <= 1) && (confirmed == 0 || confirmed == panel.rowCount());
}

bool mayBeDefault(const Indicator& indicator, const Catalogue& catalogue, bool amountsCompare)
{
    return indicator.kind <= IndicatorKind::Size && !catalogue.graph()[indicator.node].readsPeers &&
           (amountsCompare || !indicator.dependsOnCurrency());
}

/// How many values a column has, and a fingerprint of them that does not depend on the order of work.
struct Tally
{
    std::atomic<int> known = 0;
    std::atomic<quint64> fingerprint = 0;

    void add(std::span<const double> values, quint64 firstRow)
    {
        int count = 0;
        quint64 hash = firstRow;
        for (const double value : values) {
            count += !isMissing(value);
            hash = std::rotl(hash, 23) * 0x9e3779b97f4a7c15 +
                   (isMissing(value) ? 1 : std::bit_cast<quint64>(value));
        }
        known += count;
        fingerprint += hash;
    }
};

std::vector<OfferedIndicator> offer(const Panel& panel, const Catalogue& catalogue,
                                    const std::function<bool(const Indicator&)>& isWanted)
{
    std::vector<const Indicator*> wanted;
    std::vector<NodeId> nodes;
    for (const Indicator& indicator : catalogue.indicators()) {
        if (isWanted(indicator) && !findPanelInput(panel, indicator.id))
            wanted.push_back(&indicator);
    }
    std::ranges::stable_partition(wanted,
                                  [](const Indicator* each) { return each->kind != IndicatorKind::Item; });
    for (const Indicator* indicator : wanted)
        nodes.push_back(indicator->node);

    std::vector<Tally> tallies(nodes.size());
    const PeerStatistics peers(panel, catalogue.graph(), nodes);
    forEachBatch(FormulaResults(panel, catalogue.graph(), nodes, &peers), [&](const FormulaResults& results) {
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (results.mayHaveValues(nodes[index]))
                tallies[index].add(results.values(nodes[index]), results.rows().front());
        }
    });

    std::vector<OfferedIndicator> offered = offerPanelInputs(panel);
    const bool amountsCompare = hasOneUnit(panel);
    QSet<quint64> defaults;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Indicator& indicator = *wanted[index];
        if (tallies[index].known == 0)
            continue;
        const bool isDefault = mayBeDefault(indicator, catalogue, amountsCompare) &&
                               !defaults.contains(tallies[index].fingerprint);
        if (isDefault)
            defaults << tallies[index].fingerprint;
        offered.push_back({indicator.id, indicator.name, indicator.theme, indicator.explanation,
                           tallies[index].known, isDefault, catalogue.graph()[indicator.node].readsPeers});
    }
    return offered;
}

} // namespace

Error unknownIndicator(const QString& word, const Panel& panel, const Catalogue& catalogue)
{
    QStringList sets;
    for (const IndicatorSet& set : catalogue.sets())
        sets << set.id;
    QStringList known = sets;
    for (const Column* column : panel.columns(ColumnKind::Indicator))
        known << column->id;
    for (const Indicator& indicator : catalogue.indicators())
        known << indicator.id;
    return {.problem = tr("There is no indicator or set \"%1\".").arg(word),
            .remedy = suggestName(word, known, tr("The sets are %1.").arg(sets.join(", ")))};
}

std::vector<OfferedIndicator> offeredIndicators(const Panel& panel, const Catalogue& catalogue)
{
    return offer(panel, catalogue, [](const Indicator& each) { return each.kind != IndicatorKind::Part; });
}

Result<IndicatorChoice> chooseIndicators(const Panel& panel, const Catalogue& catalogue,
                                         const QStringList& setsOrIds)
{
    const auto setOf = [&](const QString& word) {
        return findPanelInput(panel, word) ? nullptr : catalogue.findSet(word);
    };
    QSet<QString> named;
    for (const QString& word : setsOrIds) {
        for (const QString& id : setOf(word) ? setOf(word)->members : QStringList{word})
            named << id;
    }
    const auto isWanted = [&](const Indicator& indicator) {
        return setsOrIds.isEmpty() ? indicator.kind <= IndicatorKind::Size : named.contains(indicator.id);
    };

    IndicatorChoice choice;
    QSet<QString> available;
    for (const OfferedIndicator& each : offer(panel, catalogue, isWanted)) {
        available << each.id;
        if (setsOrIds.isEmpty() && each.isDefault)
            choice.ids << each.id;
    }
    for (const QString& word : setsOrIds) {
        if (!setOf(word) && !catalogue.find(word) && !findPanelInput(panel, word))
            return unknownIndicator(word, panel, catalogue);
        if (!setOf(word) && !available.contains(word))
            return Error{.problem = tr("The data gives no value of the indicator \"%1\".").arg(word),
                         .remedy = tr("Leave it out, or import the figures that it needs.")};
        for (const QString& id : setOf(word) ? setOf(word)->members : QStringList{word}) {
            if (available.contains(id))
                choice.ids << id;
            else if (word != "items" && word != "ratios") // no data is expected to give all of these
                choice.unavailable << catalogue.at(id).name;
        }
    }
    choice.ids.removeDuplicates();
    choice.unavailable.removeDuplicates();
    return choice;
}

std::vector<std::vector<double>> computeIndicators(const Panel& panel, const Catalogue& catalogue,
                                                   const QStringList& ids, const std::vector<bool>* peerPool,
                                                   Progress progress)
{
    std::vector<std::vector<double>> columns(ids.size());
    std::vector<int> places;
    std::vector<NodeId> nodes;
    for (int place = 0; place < ids.size(); ++place) {
        if (const std::optional<PanelInput> input = findPanelInput(panel, ids[place])) {
            columns[place] = input->values();
        } else if (const Indicator* indicator = catalogue.find(ids[place])) {
            places.push_back(place);
            nodes.push_back(indicator->node);
        } else {
            columns[place].assign(panel.rowCount(), missing);
        }
    }
    const PeerStatistics peers(panel, catalogue.graph(), nodes, peerPool, progress.part(0.2));
    auto computed = computeColumns(panel, catalogue.graph(), nodes, &peers, progress.part(0.8));
    for (std::size_t index = 0; index < places.size(); ++index)
        columns[places[index]] = std::move(computed[index]);
    return columns;
}

QString indicatorName(const Panel& panel, const Catalogue& catalogue, const QString& id)
{
    if (const std::optional<PanelInput> input = findPanelInput(panel, id))
        return input->name();
    return catalogue.find(id) ? catalogue.at(id).name : id;
}

} // namespace tickmark
