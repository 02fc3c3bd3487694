#include "core/learning/Parameters.h"

#include "core/support/Text.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace tickmark {
namespace {

using Value = Settings::Value;

Result<Value> readValue(const IntegerRange& range, const QJsonValue& json)
{
    const double value = json.isUndefined() ? range.initial : json.toDouble(NAN);
    if (value >= range.min && value <= range.max && value == std::floor(value))
        return int(value);
    return Error{.problem =
                     tr("The value must be a whole number from %1 to %2.").arg(range.min).arg(range.max)};
}

Result<Value> readValue(const RealRange& range, const QJsonValue& json)
{
    const double value = json.isUndefined() ? range.initial : json.toDouble(NAN);
    if (value >= range.min && value <= range.max)
        return value;
    return Error{.problem = tr("The value must be a number from %1 to %2.").arg(range.min).arg(range.max)};
}

Result<Value> readValue(const Choice& choice, const QJsonValue& json)
{
    QStringList keys;
    for (const Choice::Option& option : choice.options)
        keys << option.key;
    const QString key = json.isUndefined() ? keys.first() : json.toString();
    if (keys.contains(key))
        return key;
    return Error{.problem = tr("The value must be one of: %1.").arg(keys.join(", "))};
}

Result<Value> readValue(const Toggle& toggle, const QJsonValue& json)
{
    if (json.isUndefined() || json.isBool())
        return json.toBool(toggle.initial);
    return Error{.problem = tr("The value must be true or false.")};
}

} // namespace

Result<Settings> Settings::read(const std::vector<ParameterSpec>& specs, const QJsonObject& json)
{
    Settings settings;
    QStringList keys;
    for (const ParameterSpec& spec : specs) {
        const Result<Value> value =
            std::visit([&](const auto& domain) { return readValue(domain, json[spec.key]); }, spec.domain);
        if (!value)
            return value.error().within(spec.key);
        settings.m_values.emplace(spec.key, *value);
        keys << spec.key;
    }
    for (const QString& key : json.keys()) {
        if (!keys.contains(key))
            return Error{key, tr("There is no such setting."),
                         keys.isEmpty() ? tr("Remove it.")
                                        : tr("The settings are: %1.").arg(keys.join(", "))};
    }
    return settings;
}

QJsonObject Settings::toJson() const
{
    QJsonObject json;
    for (const auto& [key, value] : m_values)
        json[key] = std::visit([](const auto& held) { return QJsonValue(held); }, value);
    return json;
}

QString Settings::describe(const ParameterSpec& spec) const
{
    if (const auto* offered = std::get_if<Choice>(&spec.domain))
        return std::ranges::find(offered->options, choice(spec.key), &Choice::Option::key)->label;
    if (std::holds_alternative<Toggle>(spec.domain))
        return isOn(spec.key) ? tr("yes") : tr("no");
    if (std::holds_alternative<IntegerRange>(spec.domain))
        return formatNumber(integer(spec.key));
    return QLocale().toString(real(spec.key), 'g', QLocale::FloatingPointShortest);
}

} // namespace tickmark
