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

Result<Study::Arm> readArm(const QJsonObject& json, const QJsonObject& study)
{
    TRY(checkKeys(json, {"id", "name", "method", "steps", "learner", "search", "by_industry", "without",
                         "settings", "indicators", "views"}));
    QJsonObject method;
    if (json.contains("method")) {
        TRY_ASSIGN(const Method base, findMethod(json["method"].toString()));
        method = base.toJson();
    }
    for (const char* key : {"id", "name", "steps", "learner", "search", "by_industry"}) {
        if (json.contains(key))
            method[key] = json[key];
    }
    method["indicators"] = study["indicators"];
    for (const QString& id : readTexts(json["without"]))
        TRY(removePart(method, id));
    changeSettings(method, study["settings"].toObject());
    const QStringList parts = changeSettings(method, json["settings"].toObject());
    for (const QString& id : json["settings"].toObject().keys()) {
        if (!parts.contains(id))
            return noSuchPart(id);
    }
    TRY_ASSIGN(Method read, Method::fromJson(method));
    return Study::Arm{std::move(read), readTexts(json["indicators"]), json["views"].toBool()};
}

Result<Study::Contrast> readContrast(const QJsonObject& json, const QStringList& armIds)
{
    TRY(checkKeys(json, {"title", "note", "layout", "arms"}));
    const QStringList layouts{"measures", "errors", "industries"};
    const qsizetype layout = layouts.indexOf(json["layout"].toString(layouts.first()));
    if (layout < 0)
        return Error{"layout", tr("The value must be one of: %1.").arg(layouts.join(", "))};
    Study::Contrast contrast{json["title"].toString(tr("Comparison")), json["note"].toString(),
                             Study::Layout(layout)};
    for (const QString& id : json.contains("arms") ? readTexts(json["arms"]) : armIds) {
        if (!armIds.contains(id))
            return Error{.problem = tr("There is no arm \"%1\".").arg(id),
                         .remedy = tr("The arms are: %1.").arg(armIds.join(", "))};
        contrast.arms.push_back(int(armIds.indexOf(id)));
    }
    return contrast;
}

void translate(Study& study)
{
    std::vector<QString*> texts{&study.name, &study.description};
    for (Study::Arm& arm : study.arms)
        texts.push_back(&arm.method.name);
    for (Study::Contrast& contrast : study.contrasts)
        texts.insert(texts.end(), {&contrast.title, &contrast.note});
    for (QString* text : texts)
        *text = tr(text->toUtf8());
}

Result<RunPtr> runArm(const Study& study, int index, const Evidence& evidence, RunRequest request,
                      Progress progress, const std::optional<Evidence>& other)
{
    const Study::Arm& arm = study.arms[index];
    request.method = arm.method;
    if (!arm.indicators.isEmpty())
        request.indicators = arm.indicators;
    TRY_ASSIGN(const Experiment experiment,
               prepareExperiment(evidence, std::move(request), progress.part(0.02), other));
    TRY_ASSIGN(TestedRun tested, testMethod(experiment, progress.part(0.98)));
    tested.run.id = index + 1;
    return std::make_shared<const Run>(std::move(tested.run));
}

} // namespace

Result<Study> Study::fromJson(const QJsonObject& json)
{
    if (json["format"].toInt(format) > format)
        return Error{.problem = tr("The study was saved by a newer Tickmark."),
                     .remedy = tr("Update Tickmark to use it.")};
    TRY(checkKeys(json,
                  {"format", "id", "name", "description", "indicators", "settings", "arms", "comparisons"}));
    Study study{json["id"].toString("custom"), json["name"].toString(tr("My study")),
                json["description"].toString()};
    QStringList ids;
    for (const auto& entry : json["arms"].toArray()) {
        Result<Arm> arm = readArm(entry.toObject(), json);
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
        TRY_ASSIGN(study.contrasts.emplace_back(), readContrast(entry.toObject(), ids));
    }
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

const Standing* StudyResult::standingOf(int arm) const
{
    const auto found = std::ranges::find(*comparison.board, arm + 1, &Standing::runId);
    return found == comparison.board->end() ? nullptr : &*found;
}

Confusion StudyResult::confusionOf(const Standing& standing) const
{
    return standing.pooled.confusionAt(comparison.runOf(standing)->threshold);
}

QStringList StudyResult::warnings() const
{
    QStringList all;
    for (int arm = 0; arm < omissions.size(); ++arm) {
        if (!omissions[arm].isEmpty())
            all << tr("%1 was left out. %2").arg(study.arms[arm].method.name, omissions[arm]);
    }
    for (const RunPtr& run : comparison.runs) {
        for (const QString& warning : run->warnings) {
            QStringList names;
            for (const RunPtr& each : comparison.runs) {
                if (each->warnings.contains(warning))
                    names << each->name;
            }
            all << (names.size() == std::ssize(comparison.runs)
                        ? warning
                        : tr("%1: %2").arg(names.join("; "), warning));
        }
    }
    all.removeDuplicates();
    return all;
}

Result<StudyResult> runStudy(const Study& study, const Evidence& evidence, const RunRequest& shared,
                             Progress progress, const std::optional<Evidence>& other)
{
    double effort = 0;
    for (const Study::Arm& arm : study.arms)
        effort += arm.method.recipe.effort();
    StudyResult result{study};
    std::vector<RunPtr> runs;
    for (int index = 0; index < std::ssize(study.arms); ++index) {
        const Progress part = progress.part(study.arms[index].method.recipe.effort() / effort);
        const Result<RunPtr> run = runArm(study, index, evidence, shared, part, other);
        TRY(progress.check());
        if (!run && index == 0)
            return run.error();
        if (run)
            runs.push_back(*run);
        else
            part.advance();
        result.omissions << (run ? QString() : Error{{}, run.error().problem, run.error().remedy}.message());
    }
    result.comparison = compareRuns(runs, runs.front());
    return result;
}

} // namespace tickmark
