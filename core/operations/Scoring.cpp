#include "core/operations/Scoring.h"

#include "core/indicators/RowFacts.h"
#include "core/operations/RunChanges.h"
#include "core/report/RunCharts.h"
#include "core/report/ScreeningReport.h"
#include "core/support/CsvWriter.h"
#include "core/support/Files.h"
#include "core/support/Parallel.h"

#include <QFileInfo>

#include <algorithm>

namespace tickmark {
namespace {

Result<Screening> screenWithRun(const Project& project, int id, Scope scope, Progress progress)
{
    TRY_ASSIGN(const RunPtr run, findRun(project, id));
    TRY_ASSIGN(Model last, loadModel(project, id));
    std::vector<ModelPtr> models{std::make_shared<Model>(std::move(last))};
    const Panel& panel = project.panel();
    std::vector<ScreenedRow> rows(panel.rowCount());
    if (run->request.protocol.split.kind != Split::Kind::HoldOut) {
        const Column* target = panel.find(ColumnKind::Label, run->request.protocol.target);
        for (int row = 0; target && row < panel.rowCount(); ++row)
            rows[row].wasTrainedOn = !isMissing(target->values[row]);

        const Predictions& predictions = *run->predictions;
        QHash<QString, int> companies;
        for (int company = 0; company < panel.companies().size(); ++company)
            companies.insert(panel.companies()[company], company);
        std::map<int, int> modelOfFold;
        for (int prediction = 0; prediction < predictions.firstRound; ++prediction) {
            const auto [entry, isNew] =
                modelOfFold.emplace(predictions.folds[prediction], int(models.size()));
            if (isNew) {
                TRY_ASSIGN(Model model, loadModel(project, id, entry->first));
                models.push_back(std::make_shared<Model>(std::move(model)));
            }
            const int company = companies.value(predictions.companyOf(prediction), -1);
            if (const int row = company < 0 ? -1 : panel.findRow(company, predictions.years[prediction]);
                row >= 0)
                rows[row] = {.model = entry->second};
        }
    }
    TRY_ASSIGN(Screening screening,
               screen(analysisDataOf(project), std::move(models), scope, progress, std::move(rows)));
    screening.title = run->name;
    screening.marksTrainingRows = true;
    return screening;
}

Result<Screening> screenForDistress(const Project& project, Scope scope, Progress progress)
{
    static const ModelPtr model =
        std::make_shared<Model>(*Model::fromBytes(resource("models/distress.tickmodel")));
    const RowFacts facts(project.panel());
    std::vector<ScreenedRow> rows(project.panel().rowCount());
    for (int row = 0; row < std::ssize(rows); ++row)
        rows[row].isExcluded = facts.isFinancial(row);
    return screen(analysisDataOf(project), {model}, scope, progress, std::move(rows));
}

void addRow(CsvWriter& csv, const Screening& screening, int row)
{
    const Panel& panel = screening.analysis.panel();
    csv << panel.companyOf(row) << yearField(panel.row(row).year) << screening.rows[row].score;
}

} // namespace

Result<Screening> screenProject(const Project& project, const Scorer& scorer, Scope scope, Progress progress)
{
    switch (scorer.kind) {
    case Scorer::Kind::Anomaly:
        return screenForAnomalies(analysisDataOf(project), scope, progress);
    case Scorer::Kind::Distress:
        return screenForDistress(project, scope, progress);
    case Scorer::Kind::Run:
        return screenWithRun(project, scorer.run, scope, progress);
    case Scorer::Kind::File:
        break;
    }
    TRY_ASSIGN(Model model, readModelFile(scorer.path));
    return screen(analysisDataOf(project), {std::make_shared<Model>(std::move(model))}, scope, progress);
}

Result<Explanation> explainPrediction(const Project& project, const Run& run, int prediction)
{
    const Error changed{.problem = tr("This company's figures have changed since the run."),
                        .remedy = tr("Run the method again to explain its score.")};
    const int row = panelRowOf(project.panel(), *run.predictions, prediction);
    if (row < 0)
        return changed;
    TRY_ASSIGN(const Model model, loadModel(project, run.id, run.predictions->folds[prediction]));
    Explanation explanation =
        explainRow(model, inputsFor(analysisDataOf(project), model).withRows(std::array{row}));
    const double stored = run.predictions->scores[prediction];
    if (std::abs(explanation.score - stored) > 1e-4 * stored + 1e-9)
        return changed;
    return explanation;
}

Result<IndicatorInsight> indicatorInsight(const Project& project, const Run& run, Progress progress)
{
    if (!run.isFinished() || project.panel().rowCount() == 0)
        return IndicatorInsight();
    TRY_ASSIGN(const Model model, loadModel(project, run.id));
    const Frame frame = inputsFor(analysisDataOf(project), model, progress.part(0.3));
    TRY(progress.check());
    IndicatorInsight insight;
    std::vector<int> leading;
    for (const Importance& each : run.importance) {
        const int column = int(frame.ids.indexOf(each.id));
        if (column >= 0 && leading.size() < 8 && !std::ranges::all_of(frame.column(column), isMissing)) {
            leading.push_back(column);
            insight.names << model.inputs[column].name;
        }
    }
    insight.correlations = rankCorrelations(frame.withColumns(leading));
    insight.dependences.resize(std::min<size_t>(leading.size(), 4));
    parallelFor(int(insight.dependences.size()), [&](int place) {
        if (!progress.isCancelled())
            insight.dependences[place] = dependenceOn(model, frame, leading[place]);
        progress.advance(0.7 / double(insight.dependences.size()));
    });
    TRY(progress.check());
    return insight;
}

std::vector<Scorer> scorersOf(const Project& project)
{
    std::vector<Scorer> scorers;
    for (const RunPtr& run : project.runs | std::views::reverse) {
        if (run->isFinished() && !run->request.protocol.shufflesLabels)
            scorers.push_back({Scorer::Kind::Run, run->id});
    }
    const bool hasStatements = project.panel().item("total_assets") != nullptr;
    if (hasStatements)
        scorers.push_back({Scorer::Kind::Distress});
    const bool isFew = hasStatements && project.panel().rowCount() < leastRowsForAnomalies;
    scorers.insert(scorers.end() - (hasStatements && !isFew), {Scorer::Kind::Anomaly});
    return scorers;
}

QString describeScorer(const Project& project, const Scorer& scorer)
{
    if (scorer.kind == Scorer::Kind::File)
        return QFileInfo(scorer.path).fileName();
    if (scorer.kind != Scorer::Kind::Run)
        return scorer.kind == Scorer::Kind::Anomaly ? tr("Anomaly score, with no labels")
                                                    : tr("The built-in distress model");
    const Result<RunPtr> run = findRun(project, scorer.run);
    return run ? tr("Run %1: %2").arg(QString::number(scorer.run), (*run)->name) : QString();
}

QByteArray scoresCsv(const Screening& screening)
{
    CsvWriter csv({"company", "fiscal_year", "score"});
    for (int row = 0; row < std::ssize(screening.rows); ++row) {
        addRow(csv, screening, row);
        csv.endRow();
    }
    return csv.take();
}

QByteArray shortlistCsv(const Screening& screening, const Shortlist& list)
{
    CsvWriter csv({"company", "fiscal_year", "score", "caution", "reason_1", "reason_2", "reason_3"});
    for (size_t place = 0; place < list.rows.size(); ++place) {
        addRow(csv, screening, list.rows[place]);
        csv << caveatsOf(screening.rows[list.rows[place]]);
        for (size_t reason = 0; reason < 3; ++reason) {
            const bool isKnown = place < list.reasons.size() && reason < list.reasons[place].size();
            csv << (isKnown ? describeReason(list.reasons[place][reason]) : QString());
        }
        csv.endRow();
    }
    return csv.take();
}

int panelRowOf(const Panel& panel, const Predictions& predictions, int prediction)
{
    const int company = panel.findCompany(predictions.companyOf(prediction));
    return company < 0 ? -1 : panel.findRow(company, predictions.years[prediction]);
}

} // namespace tickmark
