#pragma once

#include "core/evaluation/AnalysisData.h"
#include "core/evaluation/Run.h"

namespace tickmark {

/// A company-year of the simulated market that makes a point.
enum class Example { Misstated, Ordinary, HonestGrower };

/// Sets a control, which is known by its object name: a tab or a choice by its text, a number, or a click.
struct ControlSetting
{
    QString name;
    QJsonValue value;
};

/// The parts are carried out in this order.
struct LessonStep
{
    QString title;
    QString look;
    QString ask;
    QString answer;
    bool hidesNames = false;
    std::vector<RunRequest> runs; ///< The page turns to the last.
    QString page;                 ///< Its id; empty stays where it is.
    std::optional<Example> example;
    QString topic; ///< Of the example, the working to open.
    bool showsWrongWay = false;
    std::vector<ControlSetting> controls;
};

/// A file under resources/lessons.
struct Lesson
{
    QString id;
    QString title;
    QString description;
    bool isOfPaper = false;
    int companies = 0; ///< Of its simulated market.
    std::vector<LessonStep> steps;

    /// Why this build cannot play it, if so.
    [[nodiscard]] QString unavailability() const;
};

[[nodiscard]] const std::vector<Lesson>& lessons();

/// A method that a built-in file gives by its id, or writes out.
[[nodiscard]] Method methodIn(const QJsonValue& json);

/// A panel row, chosen by its label and its Beneish score. -1 where the data has no such case.
[[nodiscard]] int findExample(const AnalysisData& analysis, Example example);

} // namespace tickmark
