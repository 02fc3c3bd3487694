#include "core/project/MethodStore.h"

#include "core/project/ProjectFile.h"

#include <QJsonDocument>

namespace tickmark {
namespace {

Result<QJsonObject> storedMethods(Database& database)
{
    TRY_ASSIGN(const QByteArray text, readSetting(database, "methods"));
    return QJsonDocument::fromJson(text).object();
}

} // namespace

Result<std::vector<MethodPtr>> readMethods(Database& database)
{
    TRY_ASSIGN(const QJsonObject stored, storedMethods(database));
    std::vector<MethodPtr> methods;
    for (const auto& json : stored) {
        if (Result<Method> method = Method::fromJson(json.toObject()))
            methods.push_back(std::make_shared<Method>(std::move(*method)));
    }
    return methods;
}

Result<void> writeMethod(Database& database, const QString& id, const MethodPtr& method)
{
    TRY_ASSIGN(QJsonObject stored, storedMethods(database));
    if (method)
        stored[id] = method->toJson();
    else
        stored.remove(id);
    return writeSetting(database, "methods", QJsonDocument(stored).toJson(QJsonDocument::Compact));
}

} // namespace tickmark
