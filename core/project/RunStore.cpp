#include "core/project/RunStore.h"

#include "core/support/Json.h"

#include <QJsonDocument>

#include <algorithm>

namespace tickmark {
namespace {

template <typename Json>
QString textOf(const Json& json)
{
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

QJsonObject exhibitJson(const Exhibit& exhibit)
{
    const auto traceJson = [](const Exhibit::Trace& trace) {
        return QJsonObject{{"name", trace.name}, {"x", numbersJson(trace.x)}, {"y", numbersJson(trace.y)}};
    };
    const auto boxJson = [](const Exhibit::TreeBox& box) {
        return QJsonObject{{"number", box.number},
                           {"indicator", box.indicator},
                           {"threshold", box.threshold},
                           {"rows", box.rows},
                           {"positive_share", box.positiveShare}};
    };
    return {{"kind", int(exhibit.kind)},
            {"title", exhibit.title},
            {"caption", exhibit.caption},
            {"x_title", exhibit.xTitle},
            {"y_title", exhibit.yTitle},
            {"names", QJsonArray::fromStringList(exhibit.names)},
            {"traces", arrayOf(exhibit.traces, traceJson)},
            {"boxes", arrayOf(exhibit.boxes, boxJson)},
            {"id", exhibit.id}};
}

Exhibit readExhibit(const QJsonValue& json)
{
    const auto readTrace = [](const QJsonValue& trace) {
        return Exhibit::Trace{trace["name"].toString(), readNumbers(trace["x"]), readNumbers(trace["y"])};
    };
    const auto readBox = [](const QJsonValue& box) {
        return Exhibit::TreeBox{box["number"].toInt(), box["indicator"].toString(),
                                box["threshold"].toDouble(), box["rows"].toInt(),
                                box["positive_share"].toDouble()};
    };
    return {.kind = Exhibit::Kind(json["kind"].toInt()),
            .title = json["title"].toString(),
            .caption = json["caption"].toString(),
            .xTitle = json["x_title"].toString(),
            .yTitle = json["y_title"].toString(),
            .names = readTexts(json["names"]),
            .traces = listOf(json["traces"], readTrace),
            .boxes = listOf(json["boxes"], readBox),
            .id = json["id"].toString()};
}

bool isDrawable(const Exhibit& exhibit)
{
    using Kind = Exhibit::Kind;
    const bool isPlot = exhibit.kind == Kind::Lines || exhibit.kind == Kind::Points;
    const auto isWhole = [&](const Exhibit::Trace& trace) {
        return trace.y.size() == (isPlot ? trace.x.size() : size_t(exhibit.names.size()));
    };
    return (exhibit.kind == Kind::Tree || !exhibit.traces.empty()) &&
           std::ranges::all_of(exhibit.traces, isWhole);
}

QString importanceText(const std::vector<Importance>& importance)
{
    return textOf(arrayOf(importance, [](const Importance& each) {
        return QJsonObject{
            {"id", each.id}, {"fall", each.fall}, {"spread", each.spread}, {"kept", each.keptShare}};
    }));
}

std::vector<Importance> readImportance(const QByteArray& text)
{
    return listOf(QJsonDocument::fromJson(text).array(), [](const QJsonValue& each) {
        return Importance{each["id"].toString(), each["fall"].toDouble(missing),
                          each["spread"].toDouble(missing), each["kept"].toDouble(missing)};
    });
}

QJsonObject summaryJson(const Run& run)
{
    const auto stageJson = [](const FunnelStage& stage) {
        return QJsonObject{{"name", stage.name}, {"rows", stage.rows}, {"positives", stage.positives}};
    };
    return {{"made_at", run.madeAt.toOffsetFromUtc(run.madeAt.offsetFromUtc()).toString(Qt::ISODate)},
            {"version", run.version},
            {"method", run.request.method.toJson()},
            {"protocol", protocolJson(run.request.protocol)},
            {"indicators", QJsonArray::fromStringList(run.request.indicators)},
            {"indicator_names", QJsonArray::fromStringList(run.indicatorNames)},
            {"positive", run.positiveName},
            {"simulated", run.isSimulated},
            {"data_hash", run.dataHash},
            {"funnel", arrayOf(run.funnel, stageJson)},
            {"warnings", QJsonArray::fromStringList(run.warnings)},
            {"best_threshold", run.bestThreshold.risk},
            {"fold_thresholds", foldThresholdsJson(run.bestThreshold)},
            {"exhibits", arrayOf(run.exhibits, exhibitJson)},
            {"seconds", run.seconds}};
}

Result<Run> readSummary(const QJsonObject& json)
{
    const auto readStage = [](const QJsonValue& stage) {
        return FunnelStage{stage["name"].toString(), stage["rows"].toInt(), stage["positives"].toInt()};
    };
    Run run{.madeAt = QDateTime::fromString(json["made_at"].toString(), Qt::ISODate),
            .version = json["version"].toString(),
            .request = {.indicators = readTexts(json["indicators"])},
            .indicatorNames = readTexts(json["indicator_names"]),
            .positiveName = json["positive"].toString(),
            .isSimulated = json["simulated"].toBool(),
            .dataHash = json["data_hash"].toString(),
            .funnel = listOf(json["funnel"], readStage),
            .warnings = readTexts(json["warnings"]),
            .bestThreshold = {json["best_threshold"].toDouble(missing)},
            .exhibits = listOf(json["exhibits"], readExhibit),
            .seconds = json["seconds"].toDouble()};
    const QJsonObject byFold = json["fold_thresholds"].toObject();
    for (const QString& fold : byFold.keys())
        run.bestThreshold.byFold[fold.toInt()] = byFold[fold].toDouble(missing);
    std::erase_if(run.exhibits, std::not_fn(isDrawable));
    TRY_ASSIGN(run.request.method, Method::fromJson(json["method"].toObject()));
    TRY_ASSIGN(run.request.protocol, readProtocol(json["protocol"].toObject()));
    return run;
}

QByteArray predictionBytes(const Run& run)
{
    const Predictions& rows = *run.predictions;
    ArchiveWriter archive;
    archive << rows.companyNames << rows.industryNames << rows.companies << rows.years << rows.industries
            << rows.folds << rows.labels << rows.scores << rows.firstRound << quint32(run.baselines->size());
    for (const Baseline& baseline : *run.baselines)
        archive << baseline.name << baseline.scores;
    return archive.bytes();
}

/// False where the bytes are not sound.
bool readPredictions(ArchiveReader archive, Run& run)
{
    Predictions rows;
    quint32 count = 0;
    archive >> rows.companyNames >> rows.industryNames >> rows.companies >> rows.years >> rows.industries >>
        rows.folds >> rows.labels >> rows.scores >> rows.firstRound >> count;
    const auto fits = [&](const auto& values, double low, double high) {
        return std::ssize(values) == rows.size() &&
               std::ranges::all_of(values, [&](double value) { return value >= low && value <= high; });
    };
    std::vector<Baseline> baselines;
    for (; count > 0 && archive.isIntact(); --count) {
        Baseline& baseline = baselines.emplace_back();
        archive >> baseline.name >> baseline.scores;
        if (baseline.scores.size() != rows.scores.size())
            return false;
    }
    if (!archive.isIntact() || rows.firstRound < 1 || rows.firstRound > rows.size() ||
        !fits(rows.companies, 0, double(rows.companyNames.size() - 1)) || !fits(rows.years, 0, 9999) ||
        !fits(rows.industries, -1, double(rows.industryNames.size() - 1)) || !fits(rows.folds, 0, INT_MAX) ||
        !fits(rows.labels, -1, 1) || !fits(rows.scores, 0, 1))
        return false;
    const std::span firstLabels = std::span(rows.labels).first(rows.firstRound);
    if (std::ranges::count(firstLabels, 0) == 0 || std::ranges::count(firstLabels, 1) == 0)
        return false;
    run.signature = rows.signature();
    run.predictions = std::make_shared<Predictions>(std::move(rows));
    run.baselines = std::make_shared<std::vector<Baseline>>(std::move(baselines));
    return true;
}

} // namespace

QJsonObject foldThresholdsJson(const Threshold& threshold)
{
    QJsonObject json;
    for (const auto& [fold, risk] : threshold.byFold.asKeyValueRange())
        json[QString::number(fold)] = risk;
    return json;
}

QJsonObject protocolJson(const Protocol& protocol)
{
    return {{"target", protocol.target},
            {"split", protocol.split.code()},
            {"seed", qint64(protocol.seed)},
            {"shuffled", protocol.shufflesLabels}};
}

Result<Protocol> readProtocol(const QJsonObject& json)
{
    TRY_ASSIGN(const Split split, Split::parse(json["split"].toString()));
    return Protocol{json["target"].toString(), split, quint32(json["seed"].toInteger()),
                    json["shuffled"].toBool()};
}

Result<std::vector<RunPtr>> readRuns(Database& database)
{
    std::vector<RunPtr> runs;
    const auto readRun = [&](const SqlRow& row) -> Result<void> {
        Result<Run> run = readSummary(QJsonDocument::fromJson(row.blob(4)).object());
        if (!run || run->funnel.empty() || !readPredictions(ArchiveReader(row.blob(5)), *run))
            return database.damaged(tr("run %1").arg(row.integer(0)));
        run->id = int(row.integer(0));
        run->name = row.text(1);
        run->threshold = row.real(2) == run->bestThreshold.risk ? run->bestThreshold : Threshold{row.real(2)};
        run->importance = readImportance(row.blob(3));
        runs.push_back(std::make_shared<Run>(std::move(*run)));
        return {};
    };
    TRY(database.run("SELECT id, name, threshold, importance, summary, content FROM runs "
                     "LEFT JOIN run_predictions ON run = id ORDER BY id",
                     {}, readRun));
    return runs;
}

Result<int> insertRun(Database& database, const Run& run)
{
    TRY_ASSIGN(const qint64 id, database.insert("INSERT INTO runs VALUES (NULLIF(?, 0), ?, ?, ?, ?)",
                                                {run.id, run.name, run.threshold.risk,
                                                 importanceText(run.importance), textOf(summaryJson(run))}));
    TRY(database.run("INSERT INTO run_predictions VALUES (?, ?)", {id, predictionBytes(run)}));
    return int(id);
}

Result<void> updateRun(Database& database, const Run& run)
{
    return database.run("UPDATE runs SET name = ?, threshold = ?, importance = ? WHERE id = ?",
                        {run.name, run.threshold.risk, importanceText(run.importance), run.id});
}

Result<void> deleteRun(Database& database, int id)
{
    return database.run("DELETE FROM runs WHERE id = ?", {id});
}

Result<void> writeModels(Database& database, int run, const ModelBytes& models)
{
    for (const auto& [fold, bytes] : models)
        TRY(database.run("INSERT OR REPLACE INTO run_models VALUES (?, ?, ?)", {run, fold, bytes}));
    return {};
}

Result<ModelBytes> readModels(Database& database, int run)
{
    ModelBytes models;
    TRY(database.run("SELECT fold, content FROM run_models WHERE run = ?", {run}, [&](const SqlRow& row) {
        models[int(row.integer(0))] = row.blob(1);
        return Result<void>();
    }));
    return models;
}

Result<Model> readModel(Database& database, int run, int fold)
{
    Result<Model> model = Error{tr("run %1").arg(run), tr("The run was stopped before its model was fitted."),
                                tr("Run it again.")};
    TRY(database.run("SELECT content FROM run_models WHERE run = ? AND fold = ?", {run, fold},
                     [&](const SqlRow& row) {
                         model = Model::fromBytes(row.blob(0));
                         return Result<void>();
                     }));
    return model;
}

} // namespace tickmark
