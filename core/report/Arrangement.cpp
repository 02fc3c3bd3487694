#include "core/report/Arrangement.h"

#include "core/support/Json.h"
#include "core/support/Text.h"

#include <algorithm>
#include <map>

namespace tickmark {
namespace {

const Heading* mainHeading(const Block& block)
{
    const auto* heading = std::get_if<Heading>(&block);
    return heading && !heading->sectionId.isEmpty() ? heading : nullptr;
}

template <typename Enum>
Enum readEnum(const QJsonValue& json, Enum last)
{
    return Enum(std::clamp(json.toInt(), 0, int(last)));
}

QJsonObject axisJson(const Axis& axis)
{
    return {{"title", axis.title},
            {"format", int(axis.format)},
            {"range", axis.range ? QJsonArray{axis.range->low, axis.range->high} : QJsonValue()},
            {"categories", QJsonArray::fromStringList(axis.categories)},
            {"hidden", axis.isHidden}};
}

Axis readAxis(const QJsonValue& json)
{
    Axis axis{json["title"].toString(), readEnum(json["format"], Axis::Format::Year), std::nullopt,
              readTexts(json["categories"]), json["hidden"].toBool()};
    if (json["range"].isArray())
        axis.range = {json["range"][0].toDouble(), json["range"][1].toDouble()};
    return axis;
}

QJsonObject seriesJson(const Series& series)
{
    QJsonObject json{{"kind", int(series.kind)},
                     {"name", series.name},
                     {"x", numbersJson(series.x)},
                     {"y", numbersJson(series.y)},
                     {"y_high", numbersJson(series.yHigh)},
                     {"tone", int(series.tone)},
                     {"colour", series.colour},
                     {"labels", QJsonArray::fromStringList(series.labels)},
                     {"starts", numbersJson(series.starts)}};
    if (series.barWidth != Series().barWidth)
        json["bar_width"] = series.barWidth;
    return json;
}

Series readSeries(const QJsonValue& json)
{
    Series series{readEnum(json["kind"], Series::Kind::Shade),
                  json["name"].toString(),
                  readNumbers(json["x"]),
                  readNumbers(json["y"]),
                  readNumbers(json["y_high"]),
                  readEnum(json["tone"], Tone::Concern),
                  std::max(0, json["colour"].toInt()),
                  readTexts(json["labels"]),
                  readNumbers(json["starts"]),
                  std::clamp(json["bar_width"].toDouble(Series().barWidth), 0.0, 1.0)};
    for (std::vector<double>* values : {&series.y, &series.yHigh, &series.starts}) {
        if (!values->empty() || values == &series.y)
            values->resize(series.x.size(), missing);
    }
    if (series.kind == Series::Kind::Shade)
        series.yHigh.resize(series.x.size(), missing);
    return series;
}

} // namespace

QHash<QString, QString> sectionTitles(const Document& document)
{
    QHash<QString, QString> titles;
    for (const Block& block : document.blocks) {
        if (const Heading* heading = mainHeading(block))
            titles.insert(heading->sectionId, heading->text);
    }
    return titles;
}

Arrangement arrangementFor(const Document& document, const Arrangement& stored)
{
    const QHash<QString, QString> titles = sectionTitles(document);
    Arrangement choices = stored;
    std::erase_if(choices, [&](const SectionChoice& choice) { return !titles.contains(choice.id); });
    auto next = choices.begin();
    for (const Block& block : document.blocks) {
        const Heading* heading = mainHeading(block);
        if (!heading)
            continue;
        auto found = std::ranges::find(choices, heading->sectionId, &SectionChoice::id);
        if (found == choices.end())
            found = choices.insert(next, {.id = heading->sectionId, .isIncluded = !heading->isOptional});
        next = std::next(found);
    }
    return choices;
}

Document arranged(Document document, const Arrangement& stored)
{
    const Arrangement choices = arrangementFor(document, stored);
    std::map<QString, Blocks> sections;
    Blocks* filling = &document.blocks;
    for (Block& block : std::exchange(document.blocks, {})) {
        if (const Heading* heading = mainHeading(block))
            filling = &sections[heading->sectionId];
        filling->push_back(std::move(block));
    }
    for (const SectionChoice& choice : choices) {
        Blocks& blocks = sections[choice.id];
        if (!choice.isIncluded)
            continue;
        std::ranges::move(std::exchange(blocks, {}), std::back_inserter(document.blocks));
        if (const QString commentary = choice.commentary.trimmed(); !commentary.isEmpty())
            document.blocks.insert(document.blocks.end(),
                                   {Heading{tr("Commentary"), 2}, Paragraph{commentary}});
    }
    return document;
}

void addSection(Document& document, const Heading& heading, const Blocks& blocks)
{
    if (blocks.empty())
        return;
    document.blocks.push_back(heading);
    document.blocks.insert(document.blocks.end(), blocks.begin(), blocks.end());
}

void addWarnings(Blocks& blocks, const QStringList& warnings)
{
    for (const QString& warning : warnings)
        blocks.emplace_back(Paragraph{warning, Tone::Caution});
}

QJsonArray arrangementJson(const Arrangement& arrangement)
{
    return arrayOf(arrangement, [](const SectionChoice& choice) {
        return QJsonObject{
            {"id", choice.id}, {"included", choice.isIncluded}, {"commentary", choice.commentary}};
    });
}

Arrangement readArrangement(const QJsonArray& json)
{
    return listOf(json, [](const QJsonValue& choice) {
        return SectionChoice{choice["id"].toString(), choice["included"].toBool(true),
                             choice["commentary"].toString()};
    });
}

QJsonObject chartJson(const Chart& chart)
{
    const auto guideJson = [](const Guide& guide) {
        return QJsonObject{{"upright", guide.orientation == Qt::Vertical},
                           {"value", guide.value},
                           {"label", guide.label},
                           {"tone", int(guide.tone)}};
    };
    return {{"title", chart.title},
            {"x", axisJson(chart.x)},
            {"y", axisJson(chart.y)},
            {"series", arrayOf(chart.series, seriesJson)},
            {"guides", arrayOf(chart.guides, guideJson)},
            {"legend", int(chart.legend)},
            {"stamp", chart.stamp}};
}

Chart readChart(const QJsonObject& json)
{
    const auto readGuide = [](const QJsonValue& guide) {
        return Guide{guide["upright"].toBool() ? Qt::Vertical : Qt::Horizontal, guide["value"].toDouble(),
                     guide["label"].toString(), readEnum(guide["tone"], Tone::Concern)};
    };
    return {json["title"].toString(),
            readAxis(json["x"]),
            readAxis(json["y"]),
            listOf(json["series"], readSeries),
            listOf(json["guides"], readGuide),
            readEnum(json["legend"], Chart::Legend::LowerRight),
            json["stamp"].toString()};
}

} // namespace tickmark
