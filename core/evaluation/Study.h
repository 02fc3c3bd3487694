#pragma once

#include "core/evaluation/Leaderboard.h"
#include "core/evaluation/Runner.h"

namespace tickmark {

/// A paper's own comparison: methods that are tested on shared splits, and how to lay them out.
/// docs/method-files.md describes the file.
struct Study
{
    static constexpr int format = 1;

    /// What an arm may need the project to hold.
    enum class Need { Indicators, Text, Filings, Posts };

    struct Arm
    {
        Method method;          ///< With the arm's id and name.
        QStringList indicators; ///< Its own, which the data must give; empty takes the study's.
        std::vector<Need> needs;
        bool showsViews = false;
    };

    enum class Layout { Measures, Errors, Industries, Grid };

    /// Some of the arms, set against the first of them.
    struct Contrast
    {
        QString title;
        QString note;
        Layout layout = Layout::Measures;
        std::vector<int> arms;
        QStringList columns; ///< Of a grid, whose arms come row after row.
    };

    QString id;
    QString name;
    QString description;
    std::vector<Arm> arms; ///< The first is the paper's own method.
    std::vector<Contrast> contrasts;
    std::vector<int> laterYears; ///< The arms that are tested once more, on the last fifth of the years.

    static Result<Study> fromJson(const QJsonObject& json);
};

/// In the order in which they are offered.
[[nodiscard]] const std::vector<Study>& builtInStudies();
/// A built-in study by its id, or else a study file.
Result<Study> findStudy(const QString& idOrPath);

struct StudyResult
{
    Study study;
    /// Of the arms that ran, with the paper's method as the chosen run. A run's id is its arm's place plus 1.
    Comparison comparison;
    QStringList omissions; ///< By arm: why the data could not support it, or nothing.
    /// The study of its `laterYears` arms. Null where it has none, the split is not by companies, or the data
    /// cannot support it.
    std::shared_ptr<const StudyResult> laterYears;
    QString laterYearsOmission; ///< Why the data cannot, if so.

    /// Null for an arm that did not run.
    [[nodiscard]] const Standing* standingOf(int arm) const;
    /// On the pooled test rows, at the threshold that the arm learned in training.
    [[nodiscard]] Confusion confusionOf(const Standing& standing) const;
    [[nodiscard]] QStringList warnings() const;
};

/// Of `shared`, only the protocol and the indicators are read; those replace the study's. `other` is the
/// project to train on in a hold-out. Fails at once where the data cannot support the paper's own method.
Result<StudyResult> runStudy(const Study& study, const AnalysisData& analysis, const RunRequest& shared,
                             Progress progress = {}, const std::optional<AnalysisData>& other = {});

} // namespace tickmark
