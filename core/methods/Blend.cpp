#include "core/methods/Blend.h"

#include "core/learning/steps/Steps.h"
#include "core/methods/Pipeline.h"
#include "core/support/Files.h"
#include "core/support/Parallel.h"

#include <QJsonArray>

#include <algorithm>
#include <numeric>

namespace tickmark {
namespace {

struct Member
{
    Method method;
    Pipeline pipeline;
    Calibration calibration;
    double weight = 0;
};

class Blend : public Predictor
{
public:
    explicit Blend(std::vector<Member> members) : m_members(std::move(members)) {}

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        std::vector<double> sums(frame.rowCount());
        for (const Member& member : m_members)
            add(member, member.pipeline.score(frame), sums);
        return sums;
    }

    [[nodiscard]] std::vector<std::vector<double>> scoreSwapped(const Frame& frame, const Frame& donors,
                                                                Progress progress) const override
    {
        std::vector sums(frame.columnCount(), std::vector<double>(frame.rowCount()));
        for (const Member& member : m_members) {
            const Frame prepared = member.pipeline.prepare(frame);
            const std::vector<double> plain = member.pipeline.predictor->score(prepared);
            const auto swapped = member.pipeline.predictor->scoreSwapped(
                prepared, member.pipeline.prepare(donors), progress.part(1.0 / double(m_members.size())));
            for (int column = 0; column < frame.columnCount() && !progress.isCancelled(); ++column) {
                const qsizetype own = prepared.ids.indexOf(frame.ids[column]);
                add(member, own < 0 ? plain : swapped[own], sums[column]);
            }
        }
        return sums;
    }

    [[nodiscard]] std::vector<double> contributions(const Frame& row, const Frame& reference) const override
    {
        std::vector<double> sums(row.columnCount());
        for (const Member& member : m_members) {
            const Predictor& predictor = *member.pipeline.predictor;
            const Frame own = member.pipeline.prepare(row);
            const Frame other = member.pipeline.prepare(reference);
            const double to = predictor.score(own).front();
            const double from = predictor.score(other).front();
            const double scale =
                to == from ? 0
                           : (member.calibration.margin(to) - member.calibration.margin(from)) / (to - from);
            for (int column = 0; const double part : predictor.contributions(own, other)) {
                if (const qsizetype place = row.ids.indexOf(own.ids[column++]); place >= 0)
                    sums[place] += member.weight * scale * part;
            }
        }
        return sums;
    }

    void save(ArchiveWriter& archive) const override
    {
        archive << quint8(m_members.size());
        for (const Member& member : m_members) {
            archive << QJsonDocument(member.method.toJson()).toJson(QJsonDocument::Compact) << member.weight
                    << member.calibration.slope << member.calibration.intercept;
            member.pipeline.save(archive);
        }
    }

private:
    static void add(const Member& member, const std::vector<double>& scores, std::vector<double>& sums)
    {
        for (size_t row = 0; row < sums.size(); ++row)
            sums[row] += member.weight * member.calibration.margin(scores[row]);
    }

    std::vector<Member> m_members;
};

struct Candidate
{
    Method method;
    double work = 1; ///< Against the others.
    Calibration calibration;
    std::vector<double> margins; ///< Out of fold, by training row.
    double auc = missing;
    double loss = missing; ///< The log-loss of those margins, added up.
    double weight = 0;
};

/// Each candidate may do the same work. Where all rows would take more, it trains on a sample of the commoner
/// class, and where even the least sample would take far more, it is left out.
std::vector<Candidate> affordableCandidates(const TrainingSet& data, FitContext& context)
{
    constexpr int leastCandidates = 4;
    constexpr double leastRatio = 4;
    const double allowance = 1e6 * context.settings.integer("budget");
    const auto rare = double(std::ranges::count(data.labels, data.minority()));
    std::vector<Candidate> candidates;
    bool isSampled = false;
    for (const QJsonValue entry : jsonResource("auto-candidates.json").array()) {
        QJsonObject json = entry.toObject();
        const double cost = json.take("cost").toDouble();
        Method method = *Method::fromJson(json);
        const double affordableRows = allowance / cost / data.frame.columnCount();
        const double ratio = std::clamp(std::floor(affordableRows / rare - 1), leastRatio, 1000.0);
        const double rows = std::min<double>(data.frame.rowCount(), (1 + ratio) * rare);
        const bool isTooDear = std::ssize(candidates) >= leastCandidates && rows > 2 * affordableRows;
        if (isTooDear || !method.recipe.unavailability().isEmpty())
            continue;
        if (rows < data.frame.rowCount()) {
            isSampled = true;
            method.recipe.steps.insert(method.recipe.steps.begin(),
                                       Configured<Step>::of(undersampleStep(), {{"ratio", ratio}}));
        }
        candidates.push_back({std::move(method), cost * rows});
    }
    if (isSampled)
        context.remarks.warnings << tr(
            "To keep within its budget, Auto trained its slower learners on a sample of "
            "the commoner class. Every test row was scored.");
    return candidates;
}

double totalOf(const std::vector<Candidate>& candidates, auto field)
{
    double total = 0;
    for (const Candidate& candidate : candidates)
        total += candidate.*field;
    return total;
}

/// A weight falls with the candidate's loss beyond the best, measured against the noise in that loss, which
/// grows with the root of the number of rare rows. So weak analysis leaves the weights nearly equal.
void weigh(std::vector<Candidate>& candidates, const TrainingSet& data)
{
    constexpr double leastWeight = 0.05; // of the best's; a lighter one is not worth its fit
    const double noise = 3 * std::sqrt(double(std::ranges::count(data.labels, data.minority())));
    const double best = std::ranges::min_element(candidates, {}, &Candidate::loss)->loss;
    for (Candidate& candidate : candidates) {
        const double weight = std::exp((best - candidate.loss) / noise);
        candidate.weight = weight >= leastWeight ? weight : 0;
    }
    const double total = totalOf(candidates, &Candidate::weight);
    for (Candidate& candidate : candidates)
        candidate.weight /= total;
}

std::vector<double> blendedMargins(const std::vector<Candidate>& candidates)
{
    std::vector<double> sums(candidates.front().margins.size());
    for (const Candidate& candidate : candidates) {
        for (size_t row = 0; row < sums.size(); ++row)
            sums[row] += candidate.weight * candidate.margins[row];
    }
    return sums;
}

Exhibit resultsOf(const std::vector<Candidate>& candidates)
{
    Exhibit exhibit{.kind = Exhibit::Kind::Table,
                    .title = tr("The candidates"),
                    .caption = tr("Each was tested on inner folds of the training rows. A lower loss earns "
                                  "more weight in the blend."),
                    .xTitle = tr("Candidate"),
                    .traces = {{tr("Inner AUC")}, {tr("Log-loss")}, {tr("Weight")}}};
    for (const Candidate& candidate : candidates) {
        exhibit.names << candidate.method.name;
        exhibit.traces[0].y.push_back(candidate.auc);
        exhibit.traces[1].y.push_back(candidate.loss / double(candidate.margins.size()));
        exhibit.traces[2].y.push_back(candidate.weight);
    }
    return exhibit;
}

class Auto : public Learner
{
public:
    Auto()
        : Learner({.id = "auto",
                   .name = tr("Automatic blend"),
                   .help = tr("Tests several learners on inner folds, and blends the best."),
                   .parameters = {{.key = "budget",
                                   .label = tr("Work budget"),
                                   .help = tr(
                                       "A larger one tries more candidates, on more rows of a large table."),
                                   .domain = IntegerRange{.min = 1, .max = 10'000, .initial = 10}}},
                   .takesBlanks = true,
                   .effort = 400})
    {
    }

    [[nodiscard]] bool hasOutOfBagScores() const override { return true; }

    Result<void> checkRows(const TrainingSet& rows, const Settings& /*settings*/) const override
    {
        return checkInnerFolds(rows, about().name);
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        std::vector<Candidate> candidates = affordableCandidates(data, context);
        const std::vector<Fold> folds = innerFolds(data, context.random);
        const auto partOf = [&](size_t index, double whole) {
            return context.progress.part(whole * candidates[index].work /
                                         totalOf(candidates, &Candidate::work));
        };
        TRY(parallelMap<bool>(int(candidates.size()), [&](int index) -> Result<bool> {
            Candidate& candidate = candidates[index];
            const Recipe& recipe = candidate.method.recipe;
            TRY_ASSIGN(
                std::vector<double> scores,
                outOfFoldScores(recipe, data, folds, context.random.stream(index), partOf(index, 0.7)));
            // Our forests give shares of votes, and every other candidate a margin.
            const ScoreScale scale =
                recipe.learner.part->hasOutOfBagScores() ? ScoreScale::Probability : ScoreScale::Margin;
            candidate.calibration = Calibration::fit(scale, scores, data.labels);
            candidate.auc = Ranking(scores, data.labels).auc();
            candidate.margins = candidate.calibration.margins(std::move(scores));
            candidate.loss = std::inner_product(candidate.margins.begin(), candidate.margins.end(),
                                                data.labels.begin(), 0.0, std::plus(), logLoss);
            return true;
        }));
        weigh(candidates, data);
        if (context.outOfBag)
            *context.outOfBag = blendedMargins(candidates);
        context.remarks.exhibits.push_back(resultsOf(candidates));

        std::erase_if(candidates, [](const Candidate& candidate) { return candidate.weight == 0; });
        TRY_ASSIGN(std::vector<Member> members,
                   parallelMap<Member>(int(candidates.size()), [&](int index) -> Result<Member> {
                       const Candidate& candidate = candidates[index];
                       TRY_ASSIGN(Fitted fitted,
                                  fitPipeline(candidate.method.recipe, data,
                                              {context.random.stream(100 + index), partOf(index, 0.3)}));
                       return Member{candidate.method, std::move(fitted.pipeline), candidate.calibration,
                                     candidate.weight};
                   }));
        return std::make_shared<Blend>(std::move(members));
    }

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const override
    {
        quint8 count = 0;
        archive >> count;
        std::vector<Member> members(count);
        for (Member& member : members) {
            QByteArray text;
            archive >> text >> member.weight >> member.calibration.slope >> member.calibration.intercept;
            const Result<Method> method = Method::fromJson(QJsonDocument::fromJson(text).object());
            if (!method || method->recipe.learner.part == this ||
                !std::isfinite(member.weight + member.calibration.slope + member.calibration.intercept))
                return {};
            std::optional<Pipeline> pipeline = Pipeline::load(archive, method->recipe, inputCount);
            if (!pipeline)
                return {};
            member.calibration.scale = pipeline->predictor->scale();
            member.method = *method;
            member.pipeline = std::move(*pipeline);
        }
        return count > 0 ? std::make_shared<Blend>(std::move(members)) : nullptr;
    }
};

} // namespace

const Learner& autoLearner()
{
    static const Auto learner;
    return learner;
}

} // namespace tickmark
