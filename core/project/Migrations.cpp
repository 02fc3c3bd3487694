#include "core/project/Migrations.h"

#include "core/project/ProjectFile.h"
#include "core/support/Files.h"

#include <QJsonArray>
#include <QJsonObject>

namespace tickmark {
namespace {

// A step describes a format that no longer changes, so it relies on no present wording or type.

/// Formats 1 and 2 knew a report's sections by their English headings, and pinned charts by their titles.
Result<void> keySectionsById(Database& database)
{
    TRY_ASSIGN(const QByteArray stored, readSetting(database, "choices"));
    QJsonObject choices = QJsonDocument::fromJson(stored).object();
    if (choices.isEmpty())
        return {};
    QHash<QString, QString> idOfHeading{{"Summary", "summary"},
                                        {"Flags by theme and year", "flags"},
                                        {"Materiality and expectations", "expectations"},
                                        {"Exceptions and findings", "findings"},
                                        {"Risks by assertion", "assertions"},
                                        {"Ratios", "ratios"},
                                        {"Published scores", "scores"},
                                        {"Statements", "statements"},
                                        {"What could not be computed", "gaps"},
                                        {"Sources and tie-out", "sources"},
                                        {"Variants and overrides", "variants"},
                                        {"Leaderboard", "leaderboard"},
                                        {"ROC curves and the threshold", "threshold"},
                                        {"Importance", "importance"},
                                        {"More curves", "curves"},
                                        {"Results by group", "groups"},
                                        {"The method", "method"},
                                        {"Data and protocol", "protocol"},
                                        {"Ranked list", "ranking"},
                                        {"The highest scores explained", "explanations"}};
    QJsonArray pinned;
    for (const QJsonValue each : choices.value("pinned").toArray()) {
        QJsonObject chart = each.toObject();
        const QString plainHeading = "Pinned: " + chart.value("title").toString();
        QString heading = plainHeading;
        for (int number = 2; idOfHeading.contains(heading); ++number)
            heading = plainHeading + QString(" (%1)").arg(number);
        chart["id"] = idOfHeading[heading] = QString("pinned-%1").arg(pinned.size() + 1);
        pinned << chart;
    }
    if (!pinned.isEmpty())
        choices["pinned"] = pinned;

    for (const QString& key : choices.keys()) {
        if (!key.startsWith("report/"))
            continue;
        QJsonArray sections;
        for (const QJsonValue each : choices.value(key).toArray()) {
            QJsonObject section = each.toObject();
            // Commentary on a chart that has since been unpinned is kept, under its old heading.
            const QString heading = section.take("title").toString();
            section["id"] = idOfHeading.value(heading, heading);
            sections << section;
        }
        choices[key] = sections;
    }
    return writeSetting(database, "choices", QJsonDocument(choices).toJson(QJsonDocument::Compact));
}

/// Until format 4, the drawing of a decision tree was packed into four traces.
QJsonObject withTreeBoxes(QJsonObject exhibit)
{
    constexpr int treeKind = 5;
    if (exhibit.value("kind") != treeKind)
        return exhibit;
    const QJsonArray traces = exhibit.take("traces").toArray();
    QJsonArray boxes;
    for (const QJsonValue indicator : exhibit.take("names").toArray()) {
        QJsonObject box{{"indicator", indicator}};
        for (int trace = 0; const char* key : {"number", "threshold", "rows", "positive_share"})
            box[key] = traces.at(trace++)["y"][boxes.size()];
        boxes << box;
    }
    exhibit["boxes"] = boxes;
    return exhibit;
}

Result<void> unpackTreeDrawings(Database& database)
{
    std::map<qint64, QJsonObject> summaries;
    TRY(database.run("SELECT id, summary FROM runs", {}, [&](const SqlRow& row) {
        summaries[row.integer(0)] = QJsonDocument::fromJson(row.blob(1)).object();
        return Result<void>();
    }));
    for (auto& [run, summary] : summaries) {
        QJsonArray exhibits;
        for (const QJsonValue exhibit : summary.value("exhibits").toArray())
            exhibits << withTreeBoxes(exhibit.toObject());
        summary["exhibits"] = exhibits;
        const QString text = QJsonDocument(summary).toJson(QJsonDocument::Compact);
        TRY(database.run("UPDATE runs SET summary = ? WHERE id = ?", {text, run}));
    }
    return {};
}

} // namespace

Result<void> migrateTo(int format, Database& database)
{
    for (const QString& script : resourcesIn("schema/" + QString::number(format)))
        TRY(database.runScript(resource(script)));
    if (format == 3)
        return keySectionsById(database);
    if (format == 4)
        return unpackTreeDrawings(database);
    return {};
}

} // namespace tickmark
