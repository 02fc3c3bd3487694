#pragma once

#include "core/learning/Component.h"

namespace tickmark {

/// Every step and learner that a method may name.
[[nodiscard]] const std::vector<const Step*>& allSteps();
[[nodiscard]] const std::vector<const Learner*>& allLearners();

/// The optional parts of a recipe.
[[nodiscard]] const Component& geneticSearch();
[[nodiscard]] const Component& industryModels();

/// A step or a learner with its settings.
template <typename Part>
struct Configured
{
    const Part* part = nullptr;
    Settings settings;

    /// Settings that `json` leaves out take their initial values. A fault in it is ours.
    static Configured of(const Part& part, const QJsonObject& json = {})
    {
        return {&part, *Settings::read(part.about().parameters, json)};
    }

    bool operator==(const Configured&) const = default;
};

/// How to get from rows to scores.
struct Recipe
{
    std::vector<Configured<Step>> steps;
    Configured<Learner> learner;
    std::optional<Settings> search;     ///< Of geneticSearch(), which tunes the learner.
    std::optional<Settings> byIndustry; ///< Of industryModels(), which fits all the rest for each industry.

    /// Fails where the parts cannot work together, as where a blank could reach one that cannot take it.
    Result<void> check() const;
    /// Fails where training rows, given without their indicators, cannot support a part.
    Result<void> checkRows(const TrainingSet& rows) const;
    /// Why this build cannot run it, if so.
    [[nodiscard]] QString unavailability() const;
    /// Its rough cost, against other recipes.
    [[nodiscard]] double effort() const;

    bool operator==(const Recipe&) const = default;
};

/// A named recipe, as a file under resources/methods or one of the user's own.
struct Method
{
    /// Rises with each new part or setting, so that an older release says why it cannot read a file.
    static constexpr int format = 2;

    QString id;
    QString name;
    QString description;
    QStringList indicators; ///< Sets or ids; empty for the data's defaults.
    Recipe recipe;

    static Result<Method> fromJson(const QJsonObject& json);
    [[nodiscard]] QJsonObject toJson() const;

    bool operator==(const Method&) const = default;
};

/// In the order in which they are offered.
[[nodiscard]] const std::vector<Method>& builtInMethods();

/// Fails where a method or study file has a field that is not `known`.
Result<void> checkKeys(const QJsonObject& json, const QStringList& known);

Result<Method> readMethodFile(const QString& path);

/// A built-in method by its id, or else a method file.
Result<Method> findMethod(const QString& idOrPath);

} // namespace tickmark
