#pragma once

#include "core/evaluation/Run.h"
#include "core/operations/Workspace.h"
#include "core/report/Arrangement.h"

namespace tickmark {

/// What was last ticked on the Models page.
struct ModelChoices
{
    Protocol protocol;
    QStringList indicators; ///< Empty for the data's defaults.
    QStringList methods;
};

struct PinnedChart
{
    QString sectionId;
    QString company; ///< Whose figures it shows; empty for a chart of the whole project.
    Chart chart;
};

/// What the user decided about reports.
struct ReportChoices
{
    Letterhead letterhead;
    std::vector<PinnedChart> pinned;
    QMap<QString, Arrangement> arrangements; ///< By the key of a report's subject.
};

/// What the pages remember.
struct Choices
{
    std::optional<ModelChoices> models;
    ReportChoices reports;
};

[[nodiscard]] const Choices& choicesOf(const Project& project);
Result<std::shared_ptr<const Choices>> readChoices(Database& database);

[[nodiscard]] Change storeModelChoices(const ModelChoices& choices);
/// Applies `change` to the choices as the file holds them at that moment, so that two windows' edits add up.
[[nodiscard]] Edit editReportChoices(const QString& title, std::function<void(ReportChoices&)> change);

} // namespace tickmark
