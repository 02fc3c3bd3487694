#pragma once

#include "app/cli/Command.h"
#include "core/evaluation/AnalysisData.h"
#include "core/evaluation/Run.h"

namespace tickmark::cli {

/// --split, --seed, --indicators, --target and --threads, which every command that tests a method takes.
[[nodiscard]] QList<QCommandLineOption> protocolOptions();
/// Reads those that the command takes. --train-on makes the split a hold-out.
Outcome readProtocolOptions(const QCommandLineParser& parser, RunRequest& request);
[[nodiscard]] QCommandLineOption trainOnOption();
/// The project that --train-on names, if it is given.
Result<std::optional<AnalysisData>> trainingData(const QCommandLineParser& parser);

/// Does `work`, with its progress on standard error where that is a terminal.
Outcome withProgress(const std::function<Outcome(Progress)>& work);

void printJson(const QJsonObject& json);
void printWarnings(const QStringList& warnings);

} // namespace tickmark::cli
