#include "core/import/RoleChoices.h"

namespace tickmark::importing {
namespace {

QString looseKey(const QString& text)
{
    QString key = text.normalized(QString::NormalizationForm_KC).toCaseFolded();
    return key.removeIf([](QChar letter) { return letter.isSpace() || letter == '_'; });
}

} // namespace

QString roleKey(const QString& caption, std::optional<Statement> statement)
{
    return statement ? caption + " @" + statementIds()[int(*statement)] : caption;
}

bool isSameRoleKey(const QString& first, const QString& second)
{
    return looseKey(first) == looseKey(second);
}

std::optional<Role> chosenRole(const Roles& roles, const QString& caption, std::optional<Statement> statement)
{
    for (const QString& key : {roleKey(caption, statement), caption}) {
        if (const auto exact = roles.find(key); exact != roles.end())
            return exact->second;
        for (const auto& [written, role] : roles) {
            if (isSameRoleKey(written, key))
                return role;
        }
    }
    return std::nullopt;
}

} // namespace tickmark::importing
