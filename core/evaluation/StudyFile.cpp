// Reading a study from its JSON.
#include "core/evaluation/Study.h"
#include "core/support/Files.h"
#include "core/support/Json.h"

#include <QFileInfo>

namespace tickmark {
namespace {

/// Changes the settings of the parts that `changes` names, in a method's JSON. Gives the names that it found.
QStringList changeSettings(QJsonObject& method, const QJsonObject& changes)
{
    QStringList found;
    const auto changed = [&](const QString& part, QJsonObject settings) {
        const QJsonObject wanted = changes[part].toObject();
        for (const QString& key : wanted.keys())
            settings[key] = wanted[key];
        found << part;
        return settings;
    };
    const auto changedPart = [&](const QJsonValue& json) {
        QJsonObject part = json.toObject();
        part["settings"] = changed(json["id"].toString(), json["settings"].toObject());
        return part;
    };
    method["steps"] = arrayOf(method.value("steps").toArray(), changedPart);
    method["learner"] = changedPart(method.value("learner"));
    for (const QString option : {"search", "by_industry"}) {
        if (method.contains(option))
            method[option] = changed(option, method.value(option).toObject());
    }
    return found;
}

Error noSuchPart(const QString& id)
{
    return {.problem = tr("The arm has no part \"%1\".").arg(id),
            .remedy = tr("Check the name, or remove it.")};
}

Result<void> removePart(QJsonObject& method, const QString& id)
{
    QJsonArray steps = method.value("steps").toArray();
    const auto step =
        std::find_if(steps.begin(), steps.end(), [&](const QJsonValue& each) { return each["id"] == id; });
    if (step != steps.end()) {
        steps.erase(step);
        method["steps"] = steps;
    } else if ((id != "search" && id != "by_industry") || method.take(id).isUndefined()) {
        return noSuchPart(id);
    }
    return {};
}

/// The place of `word` among the `choices` of a field.
Result<int> placeOf(const QString& word, const QStringList& choices, const QString& field)
{
    if (!choices.contains(word))
        return Error{field, tr("The value must be one of: %1.").arg(choices.join(", "))};
    return int(choices.indexOf(word));
}

Result<std::vector<int>> placesOfArms(const QStringList& ids, const Study& study)
{
    QStringList known;
    for (const Study::Arm& arm : study.arms)
        known << arm.method.id;
    std::vector<int> places;
    for (const QString& id : ids) {
        if (!known.contains(id))
            return Error{.problem = tr("There is no arm \"%1\".").arg(id),
                         .remedy = tr("The arms are: %1.").arg(known.join(", "))};
        places.push_back(int(known.indexOf(id)));
    }
    return places;
}

/// `study` holds the arms before this one, and `file` is its JSON.
Result<Study::Arm> readArm(const QJsonObject& json, const Study& study, const QJsonObject& file)
{
    TRY(checkKeys(json, {"id", "name", "method", "like", "steps", "learner", "search", "by_industry",
                         "without", "settings", "indicators", "needs", "views"}));
    Study::Arm arm;
    QJsonObject method;
    if (json.contains("like")) {
        TRY_ASSIGN(const std::vector<int> earlier, placesOfArms({json["like"].toString()}, study));
        arm = study.arms[earlier.front()];
        method = arm.method.toJson();
    }
    if (json.contains("method")) {
        TRY_ASSIGN(const Method base, findMethod(json["method"].toString()));
        method = base.toJson();
    }
    for (const char* key : {"id", "name", "steps", "learner", "search", "by_industry"}) {
        if (json.contains(key))
            method[key] = json[key];
    }
    method["indicators"] = file["indicators"];
    for (const QString& id : readTexts(json["without"]))
        TRY(removePart(method, id));
    if (!json.contains("like"))
        changeSettings(method, file["settings"].toObject());
    const QStringList parts = changeSettings(method, json["settings"].toObject());
    for (const QString& id : json["settings"].toObject().keys()) {
        if (!parts.contains(id))
            return noSuchPart(id);
    }
    TRY_ASSIGN(arm.method, Method::fromJson(method));
    if (json.contains("indicators"))
        arm.indicators = readTexts(json["indicators"]);
    for (const QString& word : readTexts(json["needs"])) {
        TRY_ASSIGN(const int need, placeOf(word, {"indicators", "text", "filings", "posts"}, "needs"));
        arm.needs.push_back(Study::Need(need));
    }
    arm.showsViews = json["views"].toBool();
    return arm;
}

Result<Study::Contrast> readContrast(const QJsonObject& json, const Study& study)
{
    TRY(checkKeys(json, {"title", "note", "layout", "arms", "columns"}));
    TRY_ASSIGN(const int layout, placeOf(json["layout"].toString("measures"),
                                         {"measures", "errors", "industries", "grid"}, "layout"));
    Study::Contrast contrast{json["title"].toString(tr("Comparison")), json["note"].toString(),
                             Study::Layout(layout), firstIndexes(int(study.arms.size())),
                             readTexts(json["columns"])};
    if (json.contains("arms")) {
        TRY_ASSIGN(contrast.arms, placesOfArms(readTexts(json["arms"]), study));
    }
    if (contrast.layout == Study::Layout::Grid &&
        (contrast.columns.isEmpty() || std::ssize(contrast.arms) % contrast.columns.size() != 0))
        return Error{contrast.title, tr("The arms of a grid must fill its rows."),
                     tr("Name its \"columns\", and list that many arms for each row.")};
    return contrast;
}

void translate(Study& study)
{
    std::vector<QString*> texts{&study.name, &study.description};
    for (Study::Arm& arm : study.arms)
        texts.push_back(&arm.method.name);
    for (Study::Contrast& contrast : study.contrasts) {
        texts.insert(texts.end(), {&contrast.title, &contrast.note});
        for (QString& column : contrast.columns)
            texts.push_back(&column);
    }
    for (QString* text : texts)
        *text = tr(text->toUtf8());
}

} // namespace

Result<Study> Study::fromJson(const QJsonObject& json)
{
    if (json["format"].toInt(format) > format)
        return Error{.problem = tr("The study was saved by a newer Tickmark."),
                     .remedy = tr("Update Tickmark to use it.")};
    TRY(checkKeys(json, {"format", "id", "name", "description", "indicators", "settings", "arms",
                         "comparisons", "later_years"}));
    Study study{json["id"].toString("custom"), json["name"].toString(tr("My study")),
                json["description"].toString()};
    QStringList ids;
    for (const auto& entry : json["arms"].toArray()) {
        Result<Arm> arm = readArm(entry.toObject(), study, json);
        if (!arm)
            return arm.error().within(tr("arm %1").arg(ids.size() + 1));
        if (ids.contains(arm->method.id))
            return Error{arm->method.id, tr("Two arms have this id."), tr("Give each its own.")};
        ids << arm->method.id;
        study.arms.push_back(std::move(*arm));
    }
    if (ids.size() < 2)
        return Error{.problem = tr("A study needs at least two arms."),
                     .remedy = tr("List them under \"arms\".")};
    for (const auto& entry : json["comparisons"].toArray()) {
        TRY_ASSIGN(study.contrasts.emplace_back(), readContrast(entry.toObject(), study));
    }
    TRY_ASSIGN(study.laterYears, placesOfArms(readTexts(json["later_years"]), study));
    return study;
}

const std::vector<Study>& builtInStudies()
{
    static const std::vector<Study> studies = [] {
        std::vector<Study> all;
        for (const QString& name : resourcesIn("studies")) {
            Result<Study> study = Study::fromJson(jsonResource(name).object());
            if (!study)
                qFatal("%s", qUtf8Printable(study.error().within(name).message()));
            translate(all.emplace_back(std::move(*study)));
        }
        return all;
    }();
    return studies;
}

Result<Study> findStudy(const QString& idOrPath)
{
    QStringList ids;
    for (const Study& study : builtInStudies()) {
        if (study.id == idOrPath)
            return study;
        ids << study.id;
    }
    if (!QFileInfo::exists(idOrPath))
        return Error{.problem = tr("There is no study or study file \"%1\".").arg(idOrPath),
                     .remedy = tr("The studies are: %1.").arg(ids.join(", "))};
    TRY_ASSIGN(const QByteArray bytes, readFile(idOrPath, 1 << 20));
    const Result<QJsonDocument> json = parseJson(bytes);
    Result<Study> study = json ? Study::fromJson(json->object()) : json.error();
    return study ? study : study.error().within(QFileInfo(idOrPath).fileName());
}

} // namespace tickmark
