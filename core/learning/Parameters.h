#pragma once

#include "core/support/Result.h"

#include <QJsonObject>

#include <map>
#include <vector>

namespace tickmark {

struct IntegerRange
{
    int min = 0;
    int max = 0;
    int initial = 0;
};

struct RealRange
{
    double min = 0;
    double max = 0;
    double initial = 0;
};

/// The first option is the initial one.
struct Choice
{
    struct Option
    {
        QString key;
        QString label;
    };
    std::vector<Option> options;
};

struct Toggle
{
    bool initial = false;
};

/// The values worth trying when a search tunes a parameter.
struct SearchRange
{
    double low = 0;
    double high = 0;
    bool isLogarithmic = false;
};

/// Forms, validation, stored runs and reports all read this one description.
struct ParameterSpec
{
    QString key; ///< Stored in files; stays the same when the label changes.
    QString label;
    QString help;
    std::variant<IntegerRange, RealRange, Choice, Toggle> domain;
    std::optional<SearchRange> search;
};

/// A value within its domain for every parameter of a step or a learner.
class Settings
{
public:
    using Value = std::variant<int, double, QString, bool>;

    /// What `json` leaves out takes its initial value.
    static Result<Settings> read(const std::vector<ParameterSpec>& specs, const QJsonObject& json);
    [[nodiscard]] QJsonObject toJson() const;

    [[nodiscard]] int integer(const QString& key) const { return std::get<int>(value(key)); }
    [[nodiscard]] double real(const QString& key) const { return std::get<double>(value(key)); }
    [[nodiscard]] QString choice(const QString& key) const { return std::get<QString>(value(key)); }
    [[nodiscard]] bool isOn(const QString& key) const { return std::get<bool>(value(key)); }
    [[nodiscard]] const Value& value(const QString& key) const { return m_values.at(key); }
    void set(const QString& key, Value value) { m_values.at(key) = std::move(value); }

    /// One value in words, for people.
    [[nodiscard]] QString describe(const ParameterSpec& spec) const;

    bool operator==(const Settings&) const = default;

private:
    std::map<QString, Value> m_values;
};

} // namespace tickmark
