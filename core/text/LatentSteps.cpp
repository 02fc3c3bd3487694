// The text steps that sum a vocabulary up in a few numbers: principal components of TF-IDF, and topics.
#include "core/support/Moments.h"
#include "core/support/Parallel.h"
#include "core/text/IdentifyingTerms.h"
#include "core/text/SparsePca.h"
#include "core/text/TextStep.h"
#include "core/text/Topics.h"
#include "core/text/Vocabulary.h"

namespace tickmark {
namespace {

constexpr int mostDimensions = 1000;
constexpr int mostTerms = 100'000;

ParameterSpec mostWordsParameter()
{
    return {"mostWords", tr("Most words"),
            tr("The vocabulary is the commonest words, less names and those that under three companies use."),
            IntegerRange{.min = 10, .max = mostTerms, .initial = 20'000}};
}

bool anyOutside(std::span<const float> values, float low, float high)
{
    return !std::ranges::all_of(values, [=](float value) { return value >= low && value <= high; });
}

void saveTable(ArchiveWriter& archive, const Vocabulary& vocabulary, const Dense& table)
{
    std::vector<float> values;
    for (int term = 0; term < table.columns(); ++term)
        values.insert(values.end(), table.column(term), table.column(term) + table.rows());
    archive << vocabulary.terms() << values;
}

/// False unless the table has a column for each term, of values from `lowest` to 2.
bool loadTable(ArchiveReader& archive, Vocabulary& vocabulary, Dense& table, float lowest)
{
    QStringList terms;
    std::vector<float> values;
    archive >> terms >> values;
    if (terms.isEmpty() || terms.size() > mostTerms || values.empty() || values.size() % terms.size() != 0 ||
        values.size() / terms.size() > mostDimensions || anyOutside(values, lowest, 2))
        return false;
    vocabulary = Vocabulary(terms);
    table = Dense(int(values.size() / terms.size()), vocabulary.size());
    for (int term = 0; term < table.columns(); ++term)
        std::copy_n(&values[size_t(term) * table.rows()], table.rows(), table.column(term));
    return true;
}

/// Each row of a table, by its number and its weightiest terms.
QStringList namesOf(const QString& pattern, const Dense& table, const Vocabulary& vocabulary, int termCount)
{
    QStringList names;
    for (int row = 0; row < table.rows(); ++row)
        names << pattern.arg(QString::number(row + 1),
                             topTerms(table, row, vocabulary.terms(), termCount).join(", "));
    return names;
}

/// A row with no known word stays blank.
template <typename Function>
FeatureRows mapRows(const SparseMatrix& matrix, Progress progress, const Function& function)
{
    FeatureRows features(matrix.rows.size());
    parallelBlocks(matrix.rowCount(), 1 + matrix.blockRows() / 8, [&](int begin, int end) {
        for (int row = begin; row < end && !progress.isCancelled(); ++row) {
            if (!matrix.rows[row].empty())
                features[row] = function(matrix.rows[row]);
        }
    });
    return features;
}

struct Components : TextFeatures
{
    Vocabulary vocabulary;
    std::vector<float> weights;
    PrincipalComponents components;

    [[nodiscard]] QStringList names() const override
    {
        return namesOf(tr("component %1 (%2)"), components.loadings, vocabulary, 2);
    }

    [[nodiscard]] FeatureRows compute(const TextRows& rows, Progress progress) const override
    {
        return mapRows(tfIdf(vocabulary.counts(*rows.corpus, rows.bags), weights), progress,
                       [&](const SparseRow& row) { return components.project(row); });
    }

    void save(ArchiveWriter& archive) const override
    {
        saveTable(archive, vocabulary, components.loadings);
        archive << weights << components.offsets;
    }
};

class TfIdfStep : public TextStep
{
public:
    TfIdfStep()
        : TextStep({.id = "tf-idf",
                    .name = tr("Text: word use (TF-IDF)"),
                    .help = tr(
                        "Weighs each word by its rarity, and adds the principal components of the weights."),
                    .parameters = {channelParameter(),
                                   {"components", tr("Components"),
                                    tr("There are always fewer than training rows."),
                                    IntegerRange{.min = 1, .max = 400, .initial = 127}},
                                   mostWordsParameter()},
                    .takesBlanks = true,
                    .effort = 15})
    {
    }

protected:
    Result<TextFeaturesPtr> learn(const TrainingSet&, const TextRows& rows,
                                  FitContext& context) const override
    {
        auto learned = std::make_shared<Components>();
        learned->vocabulary = Vocabulary::learn(
            *rows.corpus, rows.bags, context.settings.integer("mostWords"), identifyingTerms(rows));
        const SparseMatrix counts = learned->vocabulary.counts(*rows.corpus, rows.bags);
        learned->weights = inverseFrequencies(counts);
        TRY_ASSIGN(learned->components, principalComponents(tfIdf(counts, learned->weights),
                                                            context.settings.integer("components"),
                                                            context.random, context.progress));
        if (learned->components.count() == 0)
            return nullptr;
        Exhibit::Trace curve;
        for (const double share : learned->components.shares) {
            curve.x.push_back(double(curve.x.size() + 1));
            curve.y.push_back(share + (curve.y.empty() ? 0 : curve.y.back()));
        }
        context.remarks.exhibits.push_back(
            {.title = tr("%1: components of TF-IDF").arg(channelName(rows.channel)),
             .caption = tr("Of a vocabulary of %1 words.").arg(formatNumber(counts.width)),
             .xTitle = tr("Components"),
             .yTitle = tr("Share of the variance"),
             .traces = {curve}});
        return learned;
    }

    [[nodiscard]] TextFeaturesPtr loadFeatures(ArchiveReader& archive) const override
    {
        auto loaded = std::make_shared<Components>();
        const bool isSound = loadTable(archive, loaded->vocabulary, loaded->components.loadings, -2);
        archive >> loaded->weights >> loaded->components.offsets;
        const bool fits = std::ssize(loaded->weights) == loaded->vocabulary.size() &&
                          std::ssize(loaded->components.offsets) == loaded->components.count() &&
                          !anyOutside(loaded->weights, 1, 100) &&
                          !anyOutside(loaded->components.offsets, -2, 2);
        return isSound && fits ? loaded : nullptr;
    }
};

struct TopicShares : TextFeatures
{
    Vocabulary vocabulary;
    TopicModel model;

    [[nodiscard]] QStringList names() const override
    {
        return namesOf(tr("topic %1 (%2)"), model.chances, vocabulary, 3);
    }

    [[nodiscard]] FeatureRows compute(const TextRows& rows, Progress progress) const override
    {
        return mapRows(vocabulary.counts(*rows.corpus, rows.bags), progress,
                       [&](const SparseRow& row) { return model.mixtureOf(row); });
    }

    void save(ArchiveWriter& archive) const override { saveTable(archive, vocabulary, model.chances); }
};

/// The most used topics, with their words and their mean share in each class.
Exhibit topicTable(const TopicShares& learned, const TrainingSet& data, const TextRows& rows,
                   Progress progress)
{
    constexpr int mostShown = 30;
    Exhibit table{
        .kind = Exhibit::Kind::Table,
        .title = tr("%1: topics").arg(channelName(rows.channel)),
        .caption =
            tr("Each topic's mean share of the training rows' words, the most used first. There are %1.")
                .arg(learned.model.count()),
        .xTitle = tr("Topic"),
        .names = namesOf("%1. %2", learned.model.chances, learned.vocabulary, 6).mid(0, mostShown),
        .traces = {{tr("Negative rows")}, {tr("Positive rows")}}};
    const FeatureRows mixtures = learned.compute(rows, progress);
    for (const ClassLabel label : {0, 1}) {
        for (int topic = 0; topic < table.names.size(); ++topic) {
            Moments shares;
            for (const int row : data.rowsOf(label))
                shares.add(mixtures[row].empty() ? missing : mixtures[row][topic]);
            table.traces[label].y.push_back(shares.mean());
        }
    }
    return table;
}

class TopicsStep : public TextStep
{
public:
    TopicsStep()
        : TextStep(
              {.id = "topics",
               .name = tr("Text: topics (LDA)"),
               .help = tr("Finds what the texts are about, and adds each topic's share. The number of topics "
                          "rises for as long as it helps to predict the words of held-out companies."),
               .parameters = {channelParameter(),
                              {"fewest", tr("Fewest topics"), tr("The first number that is tried."),
                               IntegerRange{.min = 2, .max = mostDimensions, .initial = 5}},
                              {"most", tr("Most topics"), tr("No more than the fewest fixes the number."),
                               IntegerRange{.min = 2, .max = mostDimensions, .initial = 100}},
                              mostWordsParameter()},
               .takesBlanks = true,
               .effort = 60})
    {
    }

protected:
    Result<TextFeaturesPtr> learn(const TrainingSet& data, const TextRows& rows,
                                  FitContext& context) const override
    {
        const Settings& settings = context.settings;
        auto learned = std::make_shared<TopicShares>();
        learned->vocabulary =
            Vocabulary::learn(*rows.corpus, rows.bags, settings.integer("mostWords"), identifyingTerms(rows));
        if (learned->vocabulary.size() == 0)
            return nullptr;
        const SparseMatrix counts = learned->vocabulary.counts(*rows.corpus, rows.bags);
        TRY_ASSIGN(const TopicSearch search,
                   chooseTopicCount(counts, data.frame.companies(), settings.integer("fewest"),
                                    settings.integer("most"), context.random.stream(0),
                                    context.progress.part(0.7)));
        TRY_ASSIGN(learned->model,
                   fitTopics(counts, search.best, context.random.stream(1), context.progress.part(0.3)));
        if (!search.tried.empty())
            context.remarks.exhibits.push_back(
                {.title = tr("%1: the number of topics").arg(channelName(rows.channel)),
                 .caption = tr("Lower is better. %1 topics were chosen.").arg(search.best),
                 .xTitle = tr("Topics"),
                 .yTitle = tr("Held-out perplexity"),
                 .traces = {{.x = search.tried, .y = search.perplexities}}});
        context.remarks.exhibits.push_back(topicTable(*learned, data, rows, context.progress));
        return learned;
    }

    [[nodiscard]] TextFeaturesPtr loadFeatures(ArchiveReader& archive) const override
    {
        auto loaded = std::make_shared<TopicShares>();
        return loadTable(archive, loaded->vocabulary, loaded->model.chances, 1e-15F) ? loaded : nullptr;
    }
};

} // namespace

const Step& tfIdfStep()
{
    static const TfIdfStep step;
    return step;
}

const Step& topicsStep()
{
    static const TopicsStep step;
    return step;
}

} // namespace tickmark
