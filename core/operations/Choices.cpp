#include "core/operations/Choices.h"

#include "core/project/ProjectFile.h"

#include <QJsonDocument>

namespace tickmark {

Change storeChoice(const QString& key, const QJsonValue& value)
{
    return [key, value](Project& project, Database& database, Progress) -> Result<void> {
        // Another program may have written other keys since this one read them.
        TRY_ASSIGN(project.choices, readChoices(database));
        project.choices.insert(key, value.isNull() ? QJsonValue::Undefined : value);
        return writeSetting(database, "choices",
                            QJsonDocument(project.choices).toJson(QJsonDocument::Compact));
    };
}

Edit editChoice(const Project& project, const QString& title, const QString& key, const QJsonValue& value)
{
    return {title, storeChoice(key, value), storeChoice(key, project.choices[key])};
}

Result<QJsonObject> readChoices(Database& database)
{
    TRY_ASSIGN(const QByteArray text, readSetting(database, "choices"));
    const QJsonDocument json = QJsonDocument::fromJson(text);
    if (!text.isEmpty() && !json.isObject())
        return database.damaged("choices");
    return json.object();
}

} // namespace tickmark
