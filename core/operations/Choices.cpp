#include "core/operations/Choices.h"

#include "core/project/ProjectFile.h"
#include "core/project/RunStore.h"
#include "core/support/Json.h"

#include <QJsonDocument>

namespace tickmark {
namespace {

const QString arrangementPrefix = "report/";

Result<QJsonObject> storedJson(Database& database)
{
    TRY_ASSIGN(const QByteArray text, readSetting(database, "choices"));
    const QJsonDocument json = QJsonDocument::fromJson(text);
    if (!text.isEmpty() && !json.isObject())
        return database.damaged("choices");
    return json.object();
}

ReportChoices readReportChoices(const QJsonObject& json)
{
    const QJsonValue letterhead = json["letterhead"];
    ReportChoices choices{
        .letterhead = {letterhead["firm"].toString(),
                       QByteArray::fromBase64(letterhead["logo"].toString().toLatin1())},
        .pinned = listOf(json["pinned"], [](const QJsonValue& each) {
            return PinnedChart{each["id"].toString(), each["company"].toString(), readChart(each.toObject())};
        })};
    for (const QString& key : json.keys()) {
        if (key.startsWith(arrangementPrefix))
            choices.arrangements[key.mid(arrangementPrefix.size())] = readArrangement(json[key].toArray());
    }
    return choices;
}

void writeReportChoices(const ReportChoices& choices, QJsonObject& json)
{
    json["letterhead"] = QJsonObject{{"firm", choices.letterhead.firm},
                                     {"logo", QString::fromLatin1(choices.letterhead.logo.toBase64())}};
    json["pinned"] = arrayOf(choices.pinned, [](const PinnedChart& pinned) {
        QJsonObject chart = chartJson(pinned.chart);
        chart["id"] = pinned.sectionId;
        chart["company"] = pinned.company;
        return chart;
    });
    for (const QString& key : json.keys()) {
        if (key.startsWith(arrangementPrefix))
            json.remove(key);
    }
    for (const auto& [key, arrangement] : choices.arrangements.asKeyValueRange())
        json[arrangementPrefix + key] = arrangementJson(arrangement);
}

Change changeStoredJson(std::function<void(QJsonObject&)> change)
{
    return [change = std::move(change)](Project& project, Database& database, Progress) -> Result<void> {
        TRY_ASSIGN(QJsonObject json, storedJson(database));
        change(json);
        TRY(writeSetting(database, "choices", QJsonDocument(json).toJson(QJsonDocument::Compact)));
        TRY_ASSIGN(project.choices, readChoices(database));
        return {};
    };
}

Change changeReportChoices(std::function<void(ReportChoices&)> change)
{
    return changeStoredJson([change = std::move(change)](QJsonObject& json) {
        ReportChoices choices = readReportChoices(json);
        change(choices);
        writeReportChoices(choices, json);
    });
}

} // namespace

const Choices& choicesOf(const Project& project)
{
    static const Choices none;
    return project.choices ? *project.choices : none;
}

Result<std::shared_ptr<const Choices>> readChoices(Database& database)
{
    TRY_ASSIGN(const QJsonObject json, storedJson(database));
    Choices choices{.reports = readReportChoices(json)};
    if (const QJsonValue models = json["models"]; models.isObject()) {
        const Result<Protocol> protocol = readProtocol(models["protocol"].toObject());
        choices.models = {protocol ? *protocol : Protocol(), readTexts(models["indicators"]),
                          readTexts(models["methods"])};
    }
    return std::make_shared<const Choices>(std::move(choices));
}

Change storeModelChoices(const ModelChoices& choices)
{
    return changeStoredJson([choices](QJsonObject& json) {
        json["models"] = QJsonObject{{"protocol", protocolJson(choices.protocol)},
                                     {"indicators", QJsonArray::fromStringList(choices.indicators)},
                                     {"methods", QJsonArray::fromStringList(choices.methods)}};
    });
}

Edit editReportChoices(const QString& title, std::function<void(ReportChoices&)> change)
{
    return undoable(title, changeReportChoices, std::move(change));
}

} // namespace tickmark
