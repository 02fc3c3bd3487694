#include "core/learning/clusters/Grades.h"

#include "core/learning/clusters/KMeans.h"
#include "core/learning/clusters/RoughSets.h"
#include "core/learning/learners/Learners.h"
#include "core/learning/steps/Selection.h"
#include "core/metrics/Anova.h"

#include <algorithm>
#include <numeric>

namespace tickmark {
namespace {

constexpr int mostGrades = 20;

std::vector<int> randomSample(int count, int most, Random random)
{
    std::vector<int> rows = firstIndexes(count);
    random.shuffle(rows);
    rows.resize(std::min(count, most));
    std::ranges::sort(rows);
    return rows;
}

/// Draws clusters and their centres on two principal components of a sample of the rows.
class ClusterMap
{
public:
    explicit ClusterMap(const Frame& frame)
        : m_sample(frame.withRows(randomSample(frame.rowCount(), 1000, Random(0)))),
          m_plane(m_sample.frame()), m_isWhole(m_sample.frame().rowCount() == frame.rowCount())
    {
    }

    /// `names` has one for each centre.
    [[nodiscard]] Exhibit draw(const QString& title, const Genes& centres, const QStringList& names) const
    {
        const Frame& frame = m_sample.frame();
        Exhibit map{.kind = Exhibit::Kind::Points,
                    .title = title,
                    .caption = m_isWhole ? QString()
                                         : tr("A sample of %1 rows.").arg(formatNumber(frame.rowCount())),
                    .xTitle = tr("First component"),
                    .yTitle = tr("Second component"),
                    .names = names};
        std::vector<std::vector<int>> members(names.size());
        for (int row = 0; const int centre : m_sample.nearest(centres))
            members[centre].push_back(row++);
        const auto add = [&](const QString& name, const std::vector<float>& points) {
            map.traces.emplace_back(m_plane.placesOf(points)).name = name;
        };
        for (int cluster = 0; cluster < names.size(); ++cluster)
            add(names[cluster], rowMajor(frame, members[cluster]));
        add(tr("Centres"), {centres.begin(), centres.end()});
        return map;
    }

private:
    PointCloud m_sample;
    PrincipalPlane m_plane;
    bool m_isWhole;
};

/// Shows the watcher, if there is one, the best centres of each generation.
Onlooker centreShow(const ClusterMap& map, int count, const Watcher& watcher)
{
    if (!watcher)
        return {};
    QStringList names;
    for (int cluster = 1; cluster <= count; ++cluster)
        names << tr("Cluster %1").arg(cluster);
    return [&map, &watcher, names](const Evolution& soFar) {
        const QString title = tr("The best centres so far: a sum of squared distances of %1")
                                  .arg(formatNumber(1 / soFar.best.fitness - 1));
        watcher(map.draw(title, soFar.best.genes, names));
    };
}

/// Searches a sample of the rows, where there are many.
Result<Genes> findCentres(const Frame& frame, const ClusterMap& map, FitContext& context)
{
    const int count = context.settings.integer("grades");
    const int most = context.settings.integer("searchRows");
    const PointCloud sample(frame.withRows(randomSample(frame.rowCount(), most, context.random.stream(0))));
    TRY_ASSIGN(const Clustering plain, sample.plain(count, context.random.stream(1), context.progress));
    if (!context.settings.isOn("genetic")) {
        context.progress.advance(0.8);
        return plain.centres;
    }
    if (frame.rowCount() > most)
        context.remarks.warnings << tr("To save time, the centres were bred on a random sample of %1 rows, "
                                       "and then settled on all.")
                                        .arg(formatNumber(most));
    TRY_ASSIGN(const Clustering bred,
               sample.genetic(count, Breeding::read(context.settings), context.random.stream(2),
                              context.progress.part(0.8), centreShow(map, count, context.remarks.watcher)));
    double bestRestart = plain.errors.back();
    for (int restart = 1; restart < 10; ++restart) {
        TRY_ASSIGN(const Clustering again,
                   sample.plain(count, context.random.stream(1).stream(restart), context.progress));
        bestRestart = std::min(bestRestart, again.errors.back());
    }
    context.remarks.exhibits.push_back(
        {.title = tr("Convergence against plain k-means"),
         .caption =
             tr("The genetic search ends at %1, plain k-means at %2, and the best of ten plain starts at %3.")
                 .arg(formatNumber(bred.errors.back(), 1), formatNumber(plain.errors.back(), 1),
                      formatNumber(bestRestart, 1)),
         .xTitle = tr("Generation or step"),
         .yTitle = tr("Sum of squared distances"),
         .traces = {countedTrace(tr("Genetic k-means"), bred.errors),
                    countedTrace(tr("Plain k-means"), plain.errors)}});
    return bred.centres;
}

/// Something that rises with each row's soundness.
std::vector<double> guideOf(const Frame& frame, const Soundness& soundness, Remarks& remarks)
{
    std::vector<double> guide(frame.rowCount());
    if (!soundness.labels.empty()) {
        std::ranges::transform(soundness.labels, guide.begin(), std::negate());
        return guide;
    }
    const bool isKnown = std::ranges::any_of(soundness.directions, std::identity());
    if (!isKnown)
        remarks.warnings << tr(
            "Nothing says which way these indicators point, so higher values were taken as sounder on "
            "the whole. Check the grades' means before trusting their names.");
    for (int column = 0; column < frame.columnCount(); ++column) {
        for (int row = 0; row < frame.rowCount(); ++row)
            guide[row] += double(frame.column(column)[row]) * (isKnown ? soundness.directions[column] : 1);
    }
    return guide;
}

std::vector<double> compositeScores(const Frame& frame, const Reduct& reduct, const Soundness& soundness,
                                    Remarks& remarks)
{
    const std::vector<double> guide = guideOf(frame, soundness, remarks);
    const double middle = momentsOf(guide).mean();
    std::vector<double> scores(guide.size());
    for (size_t place = 0; const int column : reduct.attributes) {
        const std::vector<float>& values = frame.column(column);
        double direction = soundness.labels.empty() ? soundness.directions[column] : 0;
        if (direction == 0) {
            for (size_t row = 0; row < values.size(); ++row)
                direction += values[row] * (guide[row] - middle);
        }
        const auto [low, high] = std::ranges::minmax(values);
        const double weight = reduct.weights[place++];
        for (size_t row = 0; row < values.size() && high > low; ++row)
            scores[row] += weight * (direction < 0 ? high - values[row] : values[row] - low) / (high - low);
    }
    return scores;
}

QStringList gradeNames(int count)
{
    if (count == 1)
        return {tr("One grade")};
    QStringList names{tr("Sound")};
    for (int grade = 1; grade + 1 < count; ++grade)
        names << (count == 3 ? tr("Watch") : tr("Watch %1").arg(grade));
    return names << tr("At risk");
}

/// Numbers the clusters from sound to at risk, and drops any that is empty.
void putInOrder(Grades& grades, const std::vector<ClassLabel>& labels, int count)
{
    const Anova risks = labels.empty() ? Anova::of(grades.scores, grades.ofRows, count)
                                       : Anova::of(labels, grades.ofRows, count);
    std::vector<int> order = firstIndexes(count);
    std::erase_if(order, [&](int cluster) { return risks.groups[cluster].count() == 0; });
    std::ranges::stable_sort(
        order, {}, [&](int cluster) { return risks.groups[cluster].mean() * (labels.empty() ? -1 : 1); });

    const Genes centres = std::exchange(grades.centres, {});
    const ptrdiff_t width = std::ssize(centres) / count;
    for (const int cluster : order) {
        std::copy_n(centres.begin() + cluster * width, width, std::back_inserter(grades.centres));
        if (!labels.empty())
            grades.rates.push_back(risks.groups[cluster].mean());
    }
    std::vector<int> numbers(count);
    scatter(firstIndexes(int(order.size())), order, numbers);
    grades.ofRows = gather(numbers, grades.ofRows);
    grades.names = gradeNames(int(order.size()));
}

Exhibit gradeTable(const Grades& grades)
{
    const Anova anova = Anova::of(grades.scores, grades.ofRows, int(grades.names.size()));
    Exhibit table{
        .kind = Exhibit::Kind::Table,
        .title = tr("Composite scores by grade"),
        .caption =
            tr("Analysis of variance: F = %1, p %2. Grades and scores agree for %3 of the rows.")
                .arg(formatNumber(anova.f, 1),
                     anova.p < 0.001 ? "< " + formatNumber(0.001, 3) : "= " + formatNumber(anova.p, 3),
                     formatPercent(grades.agreement)) +
            ' ' +
            (grades.rates.empty()
                 ? tr("With no labels the weights come from the clusters, so this agreement is circular.")
                 : tr("That is agreement between two views of the same rows, not accuracy.")),
        .xTitle = tr("Grade"),
        .names = grades.names,
        .traces = {{tr("Rows")}, {tr("Mean score")}, {tr("Standard deviation")}}};
    for (const Moments& grade : anova.groups) {
        table.traces[0].y.push_back(grade.count());
        table.traces[1].y.push_back(grade.mean());
        table.traces[2].y.push_back(grade.sampleDeviation());
    }
    if (!grades.rates.empty())
        table.traces.push_back({tr("Share positive"), {}, grades.rates});
    return table;
}

struct GradeRate : Predictor
{
    std::vector<float> centres;
    std::vector<double> rates;

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        return gather(rates, PointCloud(frame).nearest({centres.begin(), centres.end()}));
    }
    [[nodiscard]] ScoreScale scale() const override { return ScoreScale::Probability; }
    void save(ArchiveWriter& archive) const override { archive << centres << rates; }
};

std::vector<ParameterSpec> kMeansParameters()
{
    std::vector<ParameterSpec> parameters{{"grades", tr("Grades"), tr("The number of clusters."),
                                           IntegerRange{2, mostGrades, 3}, SearchRange{2, 10}},
                                          {"genetic", tr("Breed the centres"),
                                           tr("Otherwise plain k-means runs once, from random rows."),
                                           Toggle{true}}};
    const Breeding breeding{
        .population = 30, .generations = 100, .crossoverRate = 1, .mutationRate = 0.5, .isAdaptive = true};
    std::ranges::move(breeding.parameters(), std::back_inserter(parameters));
    parameters.push_back({"searchRows", tr("Most rows searched"),
                          tr("Past this number the search takes a random sample."),
                          IntegerRange{100, 1'000'000, 10'000}});
    return parameters;
}

class KMeansLearner : public Learner
{
public:
    KMeansLearner()
        : Learner(
              {.id = "k-means",
               .name = tr("Genetic k-means"),
               .help = tr(
                   "Clusters the rows into grades without their labels. A row's score is its grade's share "
                   "of positives in training."),
               .parameters = kMeansParameters(),
               .effort = 30})
    {
    }

    Result<void> checkRows(const TrainingSet& rows, const Settings& settings) const override
    {
        if (rows.frame.rowCount() > settings.integer("grades"))
            return {};
        return Error{.problem = tr("%1 grades need more than %1 rows, and there are %2.")
                                    .arg(settings.integer("grades"))
                                    .arg(rows.frame.rowCount()),
                     .remedy = tr("Import more companies, or ask for fewer grades.")};
    }

    Result<PredictorPtr> fit(const TrainingSet& data, FitContext context) const override
    {
        TRY_ASSIGN(const Grades grades, gradeRows(data.frame, {data.labels}, context));
        auto model = std::make_shared<GradeRate>();
        model->centres.assign(grades.centres.begin(), grades.centres.end());
        model->rates = grades.rates;
        return model;
    }

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const override
    {
        auto model = std::make_shared<GradeRate>();
        archive >> model->centres >> model->rates;
        const bool isSound =
            !model->rates.empty() && model->rates.size() <= mostGrades &&
            model->centres.size() == model->rates.size() * inputCount && allFinite(model->centres) &&
            std::ranges::all_of(model->rates, [](double rate) { return rate >= 0 && rate <= 1; });
        return isSound ? model : nullptr;
    }
};

} // namespace

Result<Grades> gradeRows(const Frame& frame, const Soundness& soundness, FitContext context)
{
    TRY(kMeansLearner().checkRows({frame}, context.settings));
    const ClusterMap map(frame);
    TRY_ASSIGN(Genes start, findCentres(frame, map, context));
    const PointCloud points(frame);
    TRY_ASSIGN(Clustering settled, points.settle(std::move(start), context.progress));
    Grades grades{.centres = std::move(settled.centres)};
    grades.ofRows = points.nearest(grades.centres);

    const std::vector<ClassLabel>& labels = soundness.labels;
    const DecisionTable table = DecisionTable::of(
        frame, labels.empty() ? grades.ofRows : std::vector<int>(labels.begin(), labels.end()));
    TRY_ASSIGN(const Reduct reduct, reduce(table, context.progress.part(0.2)));
    grades.scores = compositeScores(frame, reduct, soundness, context.remarks);
    putInOrder(grades, labels, context.settings.integer("grades"));
    grades.agreement = agreementOf(grades.ofRows, grades.scores);
    for (Exhibit& exhibit :
         std::array{gradeTable(grades),
                    map.draw(tr("The grades on two principal components"), grades.centres, grades.names),
                    reductBars(frame, reduct)})
        context.remarks.exhibits.push_back(std::move(exhibit));
    return grades;
}

double agreementOf(const std::vector<int>& grades, const std::vector<double>& scores)
{
    std::vector<int> dealt = grades;
    std::ranges::sort(dealt);
    const std::vector<int> byScore = gather(grades, bestFirst(scores));
    return std::inner_product(dealt.begin(), dealt.end(), byScore.begin(), 0.0, std::plus(),
                              std::equal_to()) /
           double(grades.size());
}

const Learner& kMeansLearner()
{
    static const KMeansLearner learner;
    return learner;
}

} // namespace tickmark
