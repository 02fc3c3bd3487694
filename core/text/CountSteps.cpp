// The text steps whose features are counts: of listed words, of posts, and of the commonest words.
#include "core/learning/learners/Forest.h"
#include "core/learning/steps/Selection.h"
#include "core/text/IdentifyingTerms.h"
#include "core/text/Interactions.h"
#include "core/text/Lexicon.h"
#include "core/text/TextStep.h"
#include "core/text/Vocabulary.h"

namespace tickmark {
namespace {

constexpr int mostTerms = 10'000;

/// Keeps its lists, so that a saved model counts the same words in any project.
class ListedWords : public TextFeatures
{
public:
    explicit ListedWords(const std::vector<WordList>& lists) : m_lexicon(lists) {}

    [[nodiscard]] QStringList names() const override
    {
        QStringList names;
        for (const WordKind& kind : wordKinds())
            names << kind.name.toLower();
        return names;
    }

    [[nodiscard]] FeatureRows compute(const TextRows& rows, Progress) const override
    {
        FeatureRows features;
        for (const WordShares& shares : m_lexicon.shares(*rows.corpus, rows.bags))
            features.emplace_back(shares.begin(), shares.end());
        return features;
    }

    void save(ArchiveWriter& archive) const override
    {
        for (const WordList& list : m_lexicon.lists())
            archive << list.id << list.words;
    }

private:
    Lexicon m_lexicon;
};

class WordSharesStep : public TextStep
{
public:
    WordSharesStep()
        : TextStep({.id = "word-shares",
                    .name = tr("Text: tone and emotion"),
                    .help = tr(
                        "Adds the share of each of ten kinds of word, such as negative, anxious and legal."),
                    .parameters = {channelParameter()},
                    .takesBlanks = true})
    {
    }

protected:
    Result<TextFeaturesPtr> learn(const TrainingSet&, const TextRows& rows,
                                  FitContext& context) const override
    {
        context.progress.advance();
        return std::make_shared<ListedWords>(rows.panel->documents().wordLists());
    }

    [[nodiscard]] TextFeaturesPtr loadFeatures(ArchiveReader& archive) const override
    {
        std::vector<WordList> lists;
        for (const WordKind& kind : wordKinds()) {
            WordList& list = lists.emplace_back();
            archive >> list.id >> list.words;
            if (list.id != kind.builtIn.id)
                return nullptr;
        }
        return std::make_shared<ListedWords>(lists);
    }
};

class PostCounts : public TextFeatures
{
public:
    [[nodiscard]] QStringList names() const override { return interactionNames(); }

    [[nodiscard]] FeatureRows compute(const TextRows& rows, Progress) const override
    {
        FeatureRows features;
        for (const int row : rows.panelRows) {
            const auto values = interactionsOf(rows.panel->documents(), row);
            features.emplace_back(values.begin(), values.end());
        }
        return features;
    }

    void save(ArchiveWriter&) const override {}
};

class InteractionsStep : public TextStep
{
public:
    InteractionsStep()
        : TextStep(
              {.id = "interactions",
               .name = tr("Text: posts, comments and authors"),
               .help = tr("Adds eleven counts of how much was posted about the company, and by how many."),
               .takesBlanks = true})
    {
    }

    [[nodiscard]] Channel channelOf(const Settings&, const Panel&) const override { return Channel::Posts; }

protected:
    Result<TextFeaturesPtr> learn(const TrainingSet&, const TextRows&, FitContext& context) const override
    {
        context.progress.advance();
        return std::make_shared<PostCounts>();
    }

    [[nodiscard]] TextFeaturesPtr loadFeatures(ArchiveReader&) const override
    {
        return std::make_shared<PostCounts>();
    }
};

/// The share of a text's words that each term makes up.
class TermShares : public TextFeatures
{
public:
    explicit TermShares(Vocabulary vocabulary) : m_vocabulary(std::move(vocabulary)) {}

    [[nodiscard]] QStringList names() const override
    {
        QStringList names;
        for (const QString& term : m_vocabulary.terms())
            names << tr("the word “%1”").arg(term);
        return names;
    }

    [[nodiscard]] FeatureRows compute(const TextRows& rows, Progress) const override
    {
        const SparseMatrix counts = m_vocabulary.counts(*rows.corpus, rows.bags);
        FeatureRows features(counts.rows.size());
        for (int row = 0; row < counts.rowCount(); ++row) {
            const int length = rows.corpus->lengthOf(rows.bags[row]);
            features[row].resize(length > 0 ? counts.width : 0);
            for (const SparseEntry& entry : counts.rows[row])
                features[row][entry.index] = entry.value / float(length);
        }
        return features;
    }

    void save(ArchiveWriter& archive) const override { archive << m_vocabulary.terms(); }

private:
    Vocabulary m_vocabulary;
};

/// Purda and Skillicorn's procedure, as Dong, Liao and Zhang (2018) describe it.
class CommonWordsStep : public TextStep
{
public:
    CommonWordsStep()
        : TextStep({.id = "common-words",
                    .name = tr("Text: telling words"),
                    .help = tr(
                        "Grows a forest on the commonest words, and adds the shares of those it uses most."),
                    .parameters = {channelParameter(),
                                   {"candidates", tr("Commonest words"),
                                    tr("The words that the forest may choose from."),
                                    IntegerRange{.min = 1, .max = mostTerms, .initial = 1100}},
                                   {"keep", tr("Words kept"), tr("Each becomes an indicator."),
                                    IntegerRange{.min = 1, .max = mostTerms, .initial = 200}},
                                   treeCountParameter(300)},
                    .takesBlanks = true,
                    .readsLabels = true,
                    .effort = 30})
    {
    }

protected:
    Result<TextFeaturesPtr> learn(const TrainingSet& data, const TextRows& rows,
                                  FitContext& context) const override
    {
        const Settings& settings = context.settings;
        const Vocabulary common = Vocabulary::learn(*rows.corpus, rows.bags, settings.integer("candidates"),
                                                    identifyingTerms(rows));
        if (common.size() == 0 || data.rowsOf(data.minority()).empty())
            return nullptr;
        const Frame shares = withFeatures(data.frame, common.terms(), TermShares(common).compute(rows, {}));
        TRY_ASSIGN(const GrownForest forest,
                   growForest(data, binColumns(shares),
                              {.treeCount = settings.integer("treeCount"), .leastLeafRows = 1},
                              context.random, context.progress));
        std::vector<int> kept = bestFirst(forest.gains);
        kept.resize(std::min<size_t>(kept.size(), settings.integer("keep")));
        const Frame best = shares.withColumns(kept);

        Exhibit bars =
            meritBars(best, gather(forest.gains, kept),
                      tr("%1: telling words").arg(channelName(rows.channel)), tr("Mean fall in impurity"));
        constexpr int shown = 25;
        bars.names = bars.names.mid(0, shown);
        bars.traces.front().y.resize(bars.names.size());
        bars.caption =
            tr("The best of the %1 words kept, out of the commonest %2.").arg(kept.size()).arg(common.size());
        context.remarks.exhibits.push_back(std::move(bars));
        return std::make_shared<TermShares>(Vocabulary(best.ids));
    }

    [[nodiscard]] TextFeaturesPtr loadFeatures(ArchiveReader& archive) const override
    {
        QStringList terms;
        archive >> terms;
        return terms.isEmpty() || terms.size() > mostTerms ? nullptr
                                                           : std::make_shared<TermShares>(Vocabulary(terms));
    }
};

} // namespace

const Step& wordSharesStep()
{
    static const WordSharesStep step;
    return step;
}

const Step& interactionsStep()
{
    static const InteractionsStep step;
    return step;
}

const Step& commonWordsStep()
{
    static const CommonWordsStep step;
    return step;
}

} // namespace tickmark
