#pragma once

#include "core/evaluation/Run.h"
#include "core/project/Database.h"

#include <map>

namespace tickmark {

/// Stands for the fold of the model that was fitted on every labelled row.
inline constexpr int finalFoldId = -1;

/// Oldest first. Their models stay in the file until asked for.
Result<std::vector<RunPtr>> readRuns(Database& database);

/// Gives the run's id: its own if it has one, and otherwise one that was never used.
Result<int> insertRun(Database& database, const Run& run);
/// Writes the parts that can change: name, threshold and importance.
Result<void> updateRun(Database& database, const Run& run);
Result<void> deleteRun(Database& database, int id);

/// A run's models as files, by fold.
using ModelBytes = std::map<int, QByteArray>;
Result<void> writeModels(Database& database, int run, const ModelBytes& models);
Result<ModelBytes> readModels(Database& database, int run);
Result<Model> readModel(Database& database, int run, int fold);

/// Each fold's own threshold, under its number.
[[nodiscard]] QJsonObject foldThresholdsJson(const Threshold& threshold);
[[nodiscard]] QJsonObject protocolJson(const Protocol& protocol);
Result<Protocol> readProtocol(const QJsonObject& json);

} // namespace tickmark
