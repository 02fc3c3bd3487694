#include "core/evaluation/Screening.h"

#include "core/evaluation/Experiment.h"
#include "core/support/Moments.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

double surprise(const std::vector<float>& known, float value)
{
    const double below = midRankShare(known, value);
    return -std::log(2 * std::min(below, 1 - below));
}

/// Marks each row by how much of it is known and in range, and takes the score from one that has too little.
void judgeRows(Screening& screening, const std::vector<int>& scored)
{
    double usual = 0;
    for (const ModelInput& input : screening.inputs)
        usual += input.knownShare;
    parallelBlocks(int(scored.size()), 4096, [&](int begin, int end) {
        for (const int row : std::span(scored).subspan(begin, end - begin)) {
            double weight = 0;
            int known = 0;
            int outside = 0;
            for (int column = 0; const ModelInput& input : screening.inputs) {
                const float value = screening.frame.column(column++)[row];
                weight += isMissing(value) ? 0 : input.knownShare;
                known += !isMissing(value);
                outside += value < input.low || value > input.high;
            }
            ScreenedRow& screened = screening.rows[row];
            screened.isSparse = 3 * weight < 2 * usual;
            screened.isOutside = 10 * outside > known;
            if (5 * weight < usual)
                screened.score = missing;
        }
    });
    const auto count = [&](auto test) {
        return double(std::ranges::count_if(scored, test, [&](int row) { return screening.rows[row]; }));
    };
    if (const double rows = count([](const ScreenedRow& each) { return isMissing(each.score); }); rows > 0)
        screening.warnings << tr("Company-years with too few known indicators get no score. There are %1.")
                                  .arg(formatNumber(rows));
    if (const double rows = count(&ScreenedRow::isOutside); rows > 0)
        screening.warnings
            << tr("Company-years that lie outside what the model was trained on have less sure "
                  "scores. There are %1.")
                   .arg(formatNumber(rows));
}

Result<void> checkInputs(Screening& screening)
{
    QStringList absent;
    double lost = 0;
    double usual = 0;
    for (int column = 0; const ModelInput& input : screening.inputs) {
        usual += input.knownShare;
        if (std::ranges::all_of(screening.frame.column(column++), isMissing) && input.knownShare > 0) {
            absent << input.name;
            lost += input.knownShare;
        }
    }
    const QString lack = tr("The project lacks %1 of the model's %2 indicators: %3.")
                             .arg(absent.size())
                             .arg(screening.inputs.size())
                             .arg(briefList(absent, 20));
    if (2 * lost > usual)
        return Error{.problem = lack,
                     .remedy =
                         tr("Import the figures that they need, or choose a model that suits this data.")};
    if (!absent.isEmpty())
        screening.warnings << (screening.lack = lack);
    return {};
}

std::vector<int> rowsWithin(const Panel& panel, Scope scope)
{
    std::vector<int> rows = firstIndexes(panel.rowCount());
    std::erase_if(rows, [&](int row) {
        if (scope.kind == Scope::Kind::LatestYear)
            return row != panel.rowsOf(panel.row(row).company).back();
        return scope.kind == Scope::Kind::OneYear && panel.row(row).year != scope.year;
    });
    return rows;
}

} // namespace

bool Screening::isSimulated() const
{
    return analysis.data->isSimulated() || (!isAnomaly() && models.front()->card.isSimulated);
}

Explanation Screening::explain(int row) const
{
    if (isMissing(rows[row].score))
        return {};
    if (!isAnomaly())
        return explainRow(*models[rows[row].model], frame.withRows(std::array{row}));
    Explanation explanation{.score = rows[row].score};
    for (int column = 0; column < frame.columnCount(); ++column) {
        if (const float value = frame.column(column)[row]; !isMissing(value))
            explanation.reasons.push_back(
                {inputs[column].id, inputs[column].name, value, surprise(sortedColumns[column], value)});
    }
    for (Reason& reason : explanation.reasons)
        reason.effect /= double(explanation.reasons.size());
    explanation.sortReasons();
    return explanation;
}

Frame inputsFor(const AnalysisData& analysis, const Model& model, Progress progress)
{
    Frame frame = frameOf(analysis, model.inputIds(), progress);
    const std::vector<ModelInput> here = describeInputs(analysis, frame.ids);
    for (size_t column = 0; column < here.size(); ++column) {
        if (here[column].formula.simplified() != model.inputs[column].formula.simplified())
            frame.columns[column] = share(std::vector(frame.rowCount(), float(missing)));
    }
    return frame;
}

Result<Screening> screen(const AnalysisData& analysis, std::vector<ModelPtr> models, Scope scope,
                         Progress progress, std::vector<ScreenedRow> rows)
{
    const ModelPtr first = models.front();
    Screening screening{.analysis = analysis,
                        .scope = scope,
                        .title = first->method.name,
                        .models = std::move(models),
                        .inputs = first->inputs,
                        .frame = inputsFor(analysis, *first, progress.part(0.3)),
                        .rows = std::move(rows)};
    TRY(progress.check());
    TRY(checkInputs(screening));
    if (first->card.isSimulated && !analysis.data->isSimulated())
        screening.warnings << tr(
            "The model learned from simulated data. Its scores say nothing of real companies.");
    screening.rows.resize(analysis.panel().rowCount());

    std::vector<int> scored = rowsWithin(analysis.panel(), scope);
    std::erase_if(scored, [&](int row) { return screening.rows[row].isExcluded; });
    std::vector<std::vector<int>> rowsOfModel(screening.models.size());
    for (const int row : scored)
        rowsOfModel[screening.rows[row].model].push_back(row);
    for (size_t model = 0; model < rowsOfModel.size(); ++model) {
        parallelBlocks(int(rowsOfModel[model].size()), 4096, [&](int begin, int end) {
            if (progress.isCancelled())
                return;
            const std::span block = std::span(rowsOfModel[model]).subspan(begin, end - begin);
            const std::vector<double> risks = screening.models[model]->risks(screening.frame.withRows(block));
            for (size_t place = 0; place < block.size(); ++place)
                screening.rows[block[place]].score = risks[place];
            progress.advance(0.7 * double(block.size()) / double(scored.size()));
        });
    }
    TRY(progress.check());
    judgeRows(screening, scored);
    return screening;
}

Result<Screening> screenForAnomalies(const AnalysisData& analysis, Scope scope, Progress progress)
{
    const int rowCount = analysis.panel().rowCount();
    if (rowCount < leastRowsForAnomalies)
        return Error{.problem = tr("It takes at least %1 company-years to tell which are unusual.")
                                    .arg(leastRowsForAnomalies),
                     .remedy = tr("Import more companies, or screen with a fitted model.")};
    TRY_ASSIGN(const QStringList ids, defaultInputs(analysis));
    Screening screening{.analysis = analysis,
                        .scope = scope,
                        .title = tr("Anomaly score"),
                        .inputs = describeInputs(analysis, ids),
                        .frame = frameOf(analysis, ids, progress.part(0.5)),
                        .rows = std::vector<ScreenedRow>(rowCount),
                        .sortedColumns = std::vector<std::vector<float>>(ids.size())};
    TRY(progress.check());
    parallelFor(int(ids.size()), [&](int column) {
        screening.sortedColumns[column] = sortedKnown(screening.frame.column(column));
        screening.inputs[column].knownShare = float(screening.sortedColumns[column].size()) / float(rowCount);
    });
    const std::vector<int> scored = rowsWithin(analysis.panel(), scope);
    parallelBlocks(int(scored.size()), 4096, [&](int begin, int end) {
        const std::span block = std::span(scored).subspan(begin, end - begin);
        std::vector<Moments> surprises(block.size());
        for (int column = 0; column < ids.size() && !progress.isCancelled(); ++column) {
            for (size_t place = 0; place < block.size(); ++place) {
                if (const float value = screening.frame.column(column)[block[place]]; !isMissing(value))
                    surprises[place].add(surprise(screening.sortedColumns[column], value));
            }
        }
        for (size_t place = 0; place < block.size(); ++place)
            screening.rows[block[place]].score = surprises[place].mean();
        progress.advance(0.5 * double(block.size()) / double(scored.size()));
    });
    TRY(progress.check());
    judgeRows(screening, scored);
    return screening;
}

Result<Shortlist> shortlist(const Screening& screening, int explainedRows, Progress progress)
{
    Shortlist list{.rows = rowsWithin(screening.analysis.panel(), screening.scope)};
    std::ranges::stable_sort(list.rows, std::greater(), [&](int row) {
        const double score = screening.rows[row].score;
        return isMissing(score) ? -1 : score;
    });
    list.reasons.resize(std::min<size_t>(explainedRows, list.rows.size()));
    parallelFor(int(list.reasons.size()), [&](int place) {
        if (!progress.isCancelled())
            list.reasons[place] = screening.explain(list.rows[place]).topReasons(3);
        progress.advance(1.0 / double(list.reasons.size()));
    });
    TRY(progress.check());
    return list;
}

} // namespace tickmark
