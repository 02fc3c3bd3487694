#include "core/methods/Method.h"

#include "core/methods/Search.h"
#include "core/support/Files.h"

#include <QFileInfo>
#include <QJsonArray>

namespace tickmark {
namespace {

constexpr int mostSteps = 50;

Result<Settings> readSettings(const Component& part, const QJsonValue& json, const QString& place)
{
    if (!json.isUndefined() && !json.isObject())
        return Error{place, tr("The settings must be an object of names and values.")};
    const Result<Settings> settings = Settings::read(part.about().parameters, json.toObject());
    return settings ? settings : settings.error().within(place);
}

template <typename Part>
Result<Configured<Part>> readPart(const QJsonValue& json, const std::vector<const Part*>& parts)
{
    const QString id = json["id"].toString();
    QStringList ids;
    for (const Part* part : parts)
        ids << part->about().id;
    if (!ids.contains(id))
        return Error{.problem = tr("There is no step or learner \"%1\" that can stand here.").arg(id),
                     .remedy = tr("Write {\"id\": …} with one of: %1.").arg(ids.join(", "))};
    TRY(checkKeys(json.toObject(), {"id", "settings"}));
    const Part* part = parts[ids.indexOf(id)];
    TRY_ASSIGN(Settings settings, readSettings(*part, json["settings"], id));
    return Configured<Part>{part, std::move(settings)};
}

template <typename Part>
QJsonObject partJson(const Configured<Part>& configured)
{
    return {{"id", configured.part->about().id}, {"settings", configured.settings.toJson()}};
}

std::vector<const Description*> descriptionsOf(const Recipe& recipe)
{
    std::vector<const Description*> parts;
    for (const Configured<Step>& step : recipe.steps)
        parts.push_back(&step.part->about());
    parts.push_back(&recipe.learner.part->about());
    return parts;
}

} // namespace

Result<void> checkKeys(const QJsonObject& json, const QStringList& known)
{
    for (const QString& key : json.keys()) {
        if (!known.contains(key))
            return Error{key, tr("There is no such field."), tr("The fields are: %1.").arg(known.join(", "))};
    }
    return {};
}

Result<void> Recipe::check() const
{
    for (const Configured<Step>& step : steps) {
        if (step.part->about().comesFirst && &step != &steps.front())
            return Error{.problem = tr("\"%1\" must be the first step.").arg(step.part->about().name),
                         .remedy = tr("Move it to the top.")};
    }
    const Description& about = learner.part->about();
    if (search &&
        std::ranges::none_of(about.parameters, [](const auto& spec) { return spec.search.has_value(); }))
        return Error{.problem = tr("\"%1\" has no setting for a search to tune.").arg(about.name),
                     .remedy = tr("Turn the search off, or choose another learner.")};
    for (const Description* part : descriptionsOf(*this)) {
        if (part->fillsBlanks)
            break;
        if (!part->takesBlanks)
            return Error{.problem = tr("\"%1\" cannot take blanks.").arg(part->name),
                         .remedy = tr("Put the step \"fill\" before it.")};
    }
    return {};
}

Result<void> Recipe::checkRows(const TrainingSet& rows) const
{
    for (const Configured<Step>& step : steps)
        TRY(step.part->checkRows(rows, step.settings));
    if (search)
        TRY(geneticSearch().checkRows(rows, *search));
    if (byIndustry)
        TRY(industryModels().checkRows(rows, *byIndustry));
    return learner.part->checkRows(rows, learner.settings);
}

QString Recipe::unavailability() const
{
    for (const Description* part : descriptionsOf(*this)) {
        if (!part->unavailability.isEmpty())
            return part->unavailability;
    }
    return {};
}

double Recipe::effort() const
{
    double total = 0;
    for (const Description* part : descriptionsOf(*this))
        total += part->effort;
    return total + searchEffort(*this);
}

Result<Method> Method::fromJson(const QJsonObject& json)
{
    if (json["format"].toInt(format) > format)
        return Error{.problem = tr("The method was saved by a newer Tickmark."),
                     .remedy = tr("Update Tickmark to use it.")};
    TRY(checkKeys(json, {"format", "id", "name", "description", "indicators", "steps", "learner", "search",
                         "by_industry"}));
    Method method{.id = json["id"].toString("custom"),
                  .name = json["name"].toString(json["id"].toString(tr("My method"))),
                  .description = json["description"].toString()};
    for (const char* key : {"indicators", "steps"}) {
        if (json.contains(key) && (!json[key].isArray()))
            return Error{key, tr("The field must be a list in square brackets.")};
    }
    for (const auto& indicator : json["indicators"].toArray())
        method.indicators << indicator.toString();
    if (json["steps"].toArray().size() > mostSteps)
        return Error{.problem = tr("A method may have at most %1 steps.").arg(mostSteps)};
    for (const auto& entry : json["steps"].toArray()) {
        TRY_ASSIGN(Configured<Step> step, readPart(entry, allSteps()));
        method.recipe.steps.push_back(std::move(step));
    }
    TRY_ASSIGN(method.recipe.learner, readPart(json["learner"], allLearners()));
    if (json.contains("search")) {
        TRY_ASSIGN(method.recipe.search, readSettings(geneticSearch(), json["search"], "search"));
    }
    if (json.contains("by_industry")) {
        TRY_ASSIGN(method.recipe.byIndustry,
                   readSettings(industryModels(), json["by_industry"], "by_industry"));
    }
    TRY(method.recipe.check());
    return method;
}

QJsonObject Method::toJson() const
{
    QJsonArray steps;
    for (const Configured<Step>& step : recipe.steps)
        steps << partJson(step);
    QJsonObject json{{"format", format},
                     {"id", id},
                     {"name", name},
                     {"description", description},
                     {"indicators", QJsonArray::fromStringList(indicators)},
                     {"steps", steps},
                     {"learner", partJson(recipe.learner)}};
    if (recipe.search)
        json["search"] = recipe.search->toJson();
    if (recipe.byIndustry)
        json["by_industry"] = recipe.byIndustry->toJson();
    return json;
}

const std::vector<Method>& builtInMethods()
{
    static const std::vector<Method> methods = [] {
        std::vector<Method> all;
        for (const QString& name : resourcesIn("methods")) {
            Result<Method> method = Method::fromJson(jsonResource(name).object());
            if (!method)
                qFatal("%s", qUtf8Printable(method.error().within(name).message()));
            method->name = tr(method->name.toUtf8());
            method->description = tr(method->description.toUtf8());
            all.push_back(std::move(*method));
        }
        return all;
    }();
    return methods;
}

Result<Method> readMethodFile(const QString& path)
{
    TRY_ASSIGN(const QByteArray bytes, readFile(path, 1 << 20));
    const Result<QJsonDocument> json = parseJson(bytes);
    Result<Method> method = json ? Method::fromJson(json->object()) : json.error();
    return method ? method : method.error().within(QFileInfo(path).fileName());
}

Result<Method> findMethod(const QString& idOrPath)
{
    QStringList ids;
    for (const Method& method : builtInMethods()) {
        if (method.id.compare(idOrPath, Qt::CaseInsensitive) == 0)
            return method;
        ids << method.id;
    }
    if (QFileInfo::exists(idOrPath))
        return readMethodFile(idOrPath);
    return Error{.problem = tr("There is no method or method file \"%1\".").arg(idOrPath),
                 .remedy = tr("The methods are: %1.").arg(ids.join(", "))};
}

} // namespace tickmark
