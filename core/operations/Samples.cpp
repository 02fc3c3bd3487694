#include "core/operations/Samples.h"

#include "core/operations/DataChanges.h"
#include "core/simulation/SimulatedTexts.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace tickmark {
namespace {

QJsonArray realCases()
{
    return jsonResource("samples/cases.json").array();
}

Source sourceOf(const QJsonObject& entry)
{
    Source source{.name = entry["source"].toString(), .companies = {entry["company"].toString()}};
    for (const auto& year : entry["years"].toArray())
        source.rows.push_back({.year = year.toInt(), .months = 12});
    source.scale = entry["scale"].toDouble();
    source.columns.push_back(
        {{ColumnKind::Currency, "currency", std::vector<double>(source.rows.size()), {"USD"}}});
    for (const auto& each : entry["lines"].toArray()) {
        const QJsonArray line = each.toArray(); // the item, where it is printed, then a figure for each year
        SourceColumn column{.column = {ColumnKind::Item, line[0].toString()}, .places = {line[1].toString()}};
        const double scale = findLineItem(column.column.id)->measure == Measure::Money ? source.scale : 1;
        for (int row = 0; row < std::ssize(source.rows); ++row)
            column.column.values.push_back(scaled(line[row + 2].toDouble(missing), scale));
        source.columns.push_back(std::move(column));
    }
    return source;
}

Result<Source> makeSample(const QString& id, const MarketSettings& market, Progress progress)
{
    if (id == "market") {
        TRY_ASSIGN(Source source, simulateMarket(market, progress));
        source.texts = simulateTexts(source, market.seed);
        return source;
    }
    for (const auto& entry : realCases()) {
        if (entry.toObject()["id"] == id)
            return sourceOf(entry.toObject());
    }
    QStringList ids;
    for (const Sample& sample : samples())
        ids << sample.id;
    return Error{.problem = tr("There is no sample \"%1\".").arg(id),
                 .remedy = tr("Choose from %1.").arg(ids.join(", "))};
}

} // namespace

std::vector<Sample> samples()
{
    std::vector<Sample> all{
        {"market", tr("Simulated market"),
         tr("600 invented companies over ten years. A few book fraud, some fail, and some "
            "only look odd.")}};
    for (const auto& each : realCases()) {
        const QJsonObject entry = each.toObject();
        all.push_back(
            {entry["id"].toString(), translatedText(entry, "title"), translatedText(entry, "description")});
    }
    return all;
}

Change addSample(const QString& id, const MarketSettings& market)
{
    return [id, market](Project& project, Database& database, Progress progress) -> Result<void> {
        TRY_ASSIGN(Source source, makeSample(id, market, progress.part(0.5)));
        source.importedAt = QDateTime::currentDateTime();
        return addSources({std::make_shared<Source>(std::move(source))})(project, database,
                                                                         progress.part(0.5));
    };
}

} // namespace tickmark
