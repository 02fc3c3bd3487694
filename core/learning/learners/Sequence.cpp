#include "core/learning/learners/Descent.h"
#include "core/learning/learners/Learners.h"
#include "core/learning/learners/SequenceNetwork.h"
#include "core/learning/steps/Steps.h"
#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {
namespace {

constexpr int mostYears = 12;
constexpr int mostUnits = 256;

std::vector<int> panelRowsOf(const Frame& frame)
{
    std::vector<int> rows(frame.rowCount(), -1);
    if (frame.panelContext)
        std::ranges::transform(*frame.facts, rows.begin(), &RowContext::panelRow);
    return rows;
}

/// The frame's indicators at these rows of the panel, before any step. Blank for row -1.
Frame unchanged(Frame frame, const std::vector<int>& panelRows)
{
    for (int column = 0; column < frame.columnCount(); ++column) {
        std::vector<float> values(panelRows.size(), float(missing));
        const int source =
            frame.panelContext ? int(frame.panelContext->all.ids.indexOf(frame.ids[column])) : -1;
        for (size_t row = 0; row < values.size() && source >= 0; ++row) {
            if (panelRows[row] >= 0)
                values[row] = frame.panelContext->all.column(source)[panelRows[row]];
        }
        frame.columns[column] = share(std::move(values));
    }
    return frame;
}

/// Row after row. A blank takes the middle rank, which is 0.
std::vector<float> ranked(const Frame& frame, const Transform& ranks)
{
    const Frame known = ranks.apply(frame);
    const size_t width = frame.columnCount();
    std::vector<float> values(frame.rowCount() * width);
    for (int column = 0; column < known.columnCount(); ++column) {
        size_t cell = frame.ids.indexOf(known.ids[column]);
        for (const float value : known.column(column)) {
            values[cell] = std::isnan(value) ? 0 : value;
            cell += width;
        }
    }
    return values;
}

/// Gives sequence `row` of the batch the donor's whole history of one indicator, over its own years.
void borrow(Sequences& batch, size_t row, const Sequences& donors, size_t donor, size_t column)
{
    const size_t width = batch.values.front().size() / batch.count;
    for (size_t year = 0; year < batch.values.size(); ++year) {
        // Where the donor's history is shorter, its first year stands in.
        size_t known = year;
        while (donors.masks[known][donor] == 0)
            ++known;
        batch.values[year][row * width + column] =
            batch.masks[year][row] * donors.values[known][donor * width + column];
    }
}

/// Scores rows of switches: 1 takes an indicator's history from one company, and 0 from another.
struct Switchboard : Predictor
{
    std::function<std::vector<double>(const Frame&)> scoreSwitches;

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        return scoreSwitches(frame);
    }
    void save(ArchiveWriter& /*archive*/) const override {}
};

struct SequenceScore : Predictor
{
    SequenceNetwork network;
    int years = 0;
    /// Earlier years have not been through the method's steps, so they are ranked by themselves.
    TransformPtr presentRanks;
    TransformPtr earlierRanks;
    std::vector<float> weights;

    [[nodiscard]] Sequences sequencesOf(const Frame& frame) const
    {
        Sequences batch{
            frame.rowCount(), {ranked(frame, *presentRanks)}, {std::vector(frame.rowCount(), 1.0F)}};
        std::vector<int> rows = panelRowsOf(frame);
        for (int lag = 1; lag < years; ++lag) {
            std::vector<float> mask;
            for (int& row : rows) {
                row = row < 0 ? row : frame.panelContext->panel->priorRow(row);
                row = row >= 0 && frame.panelContext->isHidden[row] ? -1 : row;
                mask.push_back(float(row >= 0));
            }
            batch.values.insert(batch.values.begin(), ranked(unchanged(frame, rows), *earlierRanks));
            batch.masks.insert(batch.masks.begin(), std::move(mask));
        }
        return batch;
    }

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        const std::vector<int> all = firstIndexes(frame.rowCount());
        std::vector<double> scores(all.size());
        parallelBlocks(frame.rowCount(), 512, [&](int begin, int end) {
            const std::span rows = std::span(all).subspan(begin, end - begin);
            scatter(network.margins(sequencesOf(frame.withRows(rows)), weights), rows, scores);
        });
        return scores;
    }

    [[nodiscard]] std::vector<std::vector<double>> scoreSwapped(const Frame& frame, const Frame& donors,
                                                                Progress progress) const override
    {
        const Sequences own = sequencesOf(frame);
        const Sequences others = sequencesOf(donors);
        std::vector<std::vector<double>> scores(frame.columnCount());
        parallelFor(frame.columnCount(), [&](int column) {
            if (progress.isCancelled())
                return;
            Sequences swapped = own;
            for (int row = 0; row < own.count; ++row)
                borrow(swapped, row, others, row, column);
            scores[column] = network.margins(swapped, weights);
            progress.advance(1.0 / frame.columnCount());
        });
        return scores;
    }

    [[nodiscard]] std::vector<double> contributions(const Frame& row, const Frame& reference) const override
    {
        const Sequences typical = sequencesOf(reference);
        Switchboard board;
        board.scoreSwitches = [&](const Frame& switches) {
            Sequences batch = sequencesOf(row.withRows(std::vector<int>(switches.rowCount())));
            for (int column = 0; column < switches.columnCount(); ++column) {
                for (int place = 0; place < batch.count; ++place) {
                    if (switches.column(column)[place] == 0)
                        borrow(batch, place, typical, 0, column);
                }
            }
            return network.margins(batch, weights);
        };
        const auto allAt = [&](float value) {
            Frame switches = row;
            std::ranges::fill(switches.columns, share({value}));
            return switches;
        };
        std::vector<double> shares = board.contributions(allAt(1), allAt(0));
        // What the mere length of the history adds belongs to no indicator, and is shared out evenly.
        const double rest = board.score(allAt(0)).front() - score(reference).front();
        for (double& part : shares)
            part += rest / double(shares.size());
        return shares;
    }

    void save(ArchiveWriter& archive) const override
    {
        archive << years << network.filters << network.units << weights;
        presentRanks->save(archive);
        earlierRanks->save(archive);
    }
};

std::vector<ParameterSpec> sequenceParameters()
{
    std::vector<ParameterSpec> parameters{
        {"years", tr("Years read"), tr("The row's own and those before it."), IntegerRange{2, mostYears, 4}},
        {"filters", tr("Filters"), tr("Each reads a year together with the one before."),
         IntegerRange{1, mostUnits, 16}, SearchRange{4, 32, true}},
        {"units", tr("LSTM units"), tr("The size of the memory that is carried through the years."),
         IntegerRange{1, mostUnits, 16}, SearchRange{4, 32, true}},
        {"decay", tr("Weight decay"), tr("Pulls the weights towards zero, so that they follow noise less."),
         RealRange{0, 1, 0.001}, SearchRange{0.0001, 0.01, true}}};
    std::ranges::move(descentParameters({.learningRate = 0.002, .epochs = 20, .batchRows = 128}),
                      std::back_inserter(parameters));
    parameters.push_back(mostRowsParameter(20'000));
    return parameters;
}

class SequenceLearner : public Learner
{
public:
    SequenceLearner()
        : Learner(
              {.id = "lstm-cnn",
               .name = tr("LSTM-CNN"),
               .help = tr("A network that reads a company's last few years in order. It ranks the indicators "
                          "itself, and gives a blank the middle rank."),
               .parameters = sequenceParameters(),
               .takesBlanks = true,
               .effort = 100})
    {
    }

    Result<void> checkRows(const TrainingSet& rows, const Settings& /*settings*/) const override
    {
        const auto hasPast = [&](int row) {
            return row >= 0 && rows.frame.panelContext->panel->priorRow(row) >= 0;
        };
        if (std::ranges::any_of(panelRowsOf(rows.frame), hasPast))
            return {};
        return Error{
            .problem = tr(
                "This learner reads a company's years in order, and no training row has a year before it."),
            .remedy =
                tr("Import consecutive years with a company and a year column, or choose the BP network.")};
    }

    Result<PredictorPtr> fit(const TrainingSet& all, FitContext context) const override
    {
        const TrainingSet data = withinMostRows(all, context);
        auto model = std::make_shared<SequenceScore>();
        model->network = {data.frame.columnCount(), context.settings.integer("filters"),
                          context.settings.integer("units")};
        model->years = context.settings.integer("years");
        const auto learnRanks = [&](const Frame& frame) {
            TrainingSet copy{frame, data.labels};
            return rankStep().fit(copy,
                                  {Settings(), context.random, context.progress.part(0), context.remarks});
        };
        TRY_ASSIGN(model->presentRanks, learnRanks(data.frame));
        TRY_ASSIGN(model->earlierRanks, learnRanks(unchanged(data.frame, panelRowsOf(data.frame))));
        const auto positives = double(std::ranges::count(data.labels, 1));
        std::vector<float>& weights = model->weights = model->network.startingWeights(
            std::log(positives / (data.frame.rowCount() - positives)), context.random);

        std::vector<std::pair<Sequences, std::vector<ClassLabel>>> batches;
        for (const std::vector<int>& rows : randomBatches(data.frame.rowCount(), context)) {
            TRY(context.progress.check());
            batches.emplace_back(model->sequencesOf(data.frame.withRows(rows)), gather(data.labels, rows));
        }
        const auto decay = float(context.settings.real("decay"));
        const Descent descent{int(batches.size()), [&](int index, std::vector<float>& gradient) {
                                  const auto& [batch, labels] = batches[index];
                                  const double loss = model->network.loss(batch, labels, weights, gradient);
                                  // The last weight carries the base rate, and does not decay.
                                  for (size_t weight = 0; weight + 1 < weights.size(); ++weight)
                                      gradient[weight] += decay * weights[weight];
                                  return loss * batch.count / data.frame.rowCount();
                              }};
        TRY(descent.run(weights, context));
        return model;
    }

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const override
    {
        auto model = std::make_shared<SequenceScore>();
        SequenceNetwork& network = model->network = {.inputs = inputCount};
        archive >> model->years >> network.filters >> network.units >> model->weights;
        model->presentRanks = rankStep().load(archive, inputCount);
        model->earlierRanks = rankStep().load(archive, inputCount);
        const bool isSound = model->presentRanks && model->earlierRanks && model->years <= mostYears &&
                             std::min({model->years, network.filters, network.units}) > 0 &&
                             std::max(network.filters, network.units) <= mostUnits &&
                             std::ssize(model->weights) == network.weightCount() && allFinite(model->weights);
        return isSound ? model : nullptr;
    }
};

} // namespace

const Learner& sequenceLearner()
{
    static const SequenceLearner learner;
    return learner;
}

} // namespace tickmark
