#pragma once

#include "core/evaluation/Leaderboard.h"
#include "core/report/Document.h"

namespace tickmark {

/// A row for each standing, in order.
[[nodiscard]] Table leaderboardTable(const Comparison& comparison);
/// What the leaderboard shows, in a sentence or two.
[[nodiscard]] QString leaderboardFinding(const Comparison& comparison);

[[nodiscard]] QString verdictName(Verdict verdict);
[[nodiscard]] Table confusionTable(const Confusion& confusion, const QString& positiveName);
/// A name and a value a row: precision, recall and the rest.
[[nodiscard]] Table measuresTable(const Confusion& confusion);

[[nodiscard]] Table topShareTable(const Predictions& predictions);

enum class Grouping { Fold, Year, Industry };
/// No rows where there is only one group.
[[nodiscard]] Table groupTable(const Predictions& predictions, Grouping grouping, const Threshold& threshold);

[[nodiscard]] Table importanceTable(const Run& run, int mostRows);
[[nodiscard]] Table correlationTable(const QStringList& names,
                                     const std::vector<std::vector<double>>& matrix);
[[nodiscard]] Table funnelTable(const Run& run);
/// The label, the split and the seed.
[[nodiscard]] QString describeProtocol(const Protocol& protocol);
[[nodiscard]] Table protocolTable(const Run& run);
/// A strong row for each stage, and under it a row for each of its settings.
[[nodiscard]] Table settingsTable(const Recipe& recipe);

/// A year, or a dash where the row has none.
[[nodiscard]] QString yearText(int year);
[[nodiscard]] QString companyYearText(const QString& company, int year);

} // namespace tickmark
