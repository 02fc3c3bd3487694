#pragma once

#include "core/evaluation/Screening.h"
#include "core/operations/Project.h"
#include "core/report/ModelReport.h"

namespace tickmark {

/// What ranks the companies.
struct Scorer
{
    enum class Kind { Anomaly, Distress, Run, File };
    Kind kind = Kind::Anomaly;
    int run = 0;
    QString path;

    bool operator==(const Scorer&) const = default;
};

/// A run scores each row that it tested with that fold's model, and the rest with its final one.
/// These all read the project's file: call them on a worker.
Result<Screening> screenProject(const Project& project, const Scorer& scorer, Scope scope,
                                Progress progress = {});

/// Why a run gave one of its predictions. Fails where the figures have changed since.
Result<Explanation> explainPrediction(const Project& project, const Run& run, int prediction);

Result<IndicatorInsight> indicatorInsight(const Project& project, const Run& run, Progress progress = {});

/// Those that suit the project, the likeliest choice first.
[[nodiscard]] std::vector<Scorer> scorersOf(const Project& project);
[[nodiscard]] QString describeScorer(const Project& project, const Scorer& scorer);

/// company,fiscal_year,score for every row, in the panel's order. The scope should be every year.
[[nodiscard]] QByteArray scoresCsv(const Screening& screening);
/// The same in order of rank, with the cautions and reasons after them.
[[nodiscard]] QByteArray shortlistCsv(const Screening& screening, const Shortlist& list);

/// The panel's row for a prediction, or -1 where the project no longer holds it.
[[nodiscard]] int panelRowOf(const Panel& panel, const Predictions& predictions, int prediction);

} // namespace tickmark
