#include "core/operations/MethodChanges.h"

#include "core/project/MethodStore.h"

namespace tickmark {
namespace {

MethodPtr ownMethod(const Project& project, const QString& id)
{
    const auto found = std::ranges::find(project.methods, id, &Method::id);
    return found == project.methods.end() ? nullptr : *found;
}

Change setMethod(const QString& id, const MethodPtr& method)
{
    return [id, method](Project& project, Database& database, Progress) -> Result<void> {
        TRY(writeMethod(database, id, method));
        TRY_ASSIGN(project.methods, readMethods(database));
        return {};
    };
}

} // namespace

QString ownMethodId(const QString& name)
{
    return "my-" + name.simplified().toLower().replace(' ', '-');
}

Edit keepMethod(const Project& project, Method method)
{
    const QString id = method.id = ownMethodId(method.name);
    return {tr("Keep the method"), setMethod(id, std::make_shared<Method>(std::move(method))),
            setMethod(id, ownMethod(project, id))};
}

Edit removeMethod(const Project& project, const QString& id)
{
    return {tr("Delete the method"), setMethod(id, nullptr), setMethod(id, ownMethod(project, id))};
}

Result<Method> findMethod(const Project& project, const QString& idOrPath)
{
    const MethodPtr own = ownMethod(project, idOrPath);
    return own ? *own : findMethod(idOrPath);
}

} // namespace tickmark
