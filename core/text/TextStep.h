#pragma once

#include "core/learning/Component.h"
#include "core/text/Corpus.h"

namespace tickmark {

const Step& textSampleStep();
const Step& wordSharesStep();
const Step& interactionsStep();
const Step& commonWordsStep();
const Step& tfIdfStep();
const Step& topicsStep();

/// One body of text of some rows. Steps learn from nothing else, so they cannot see another row's text.
struct TextRows
{
    const Panel* panel = nullptr;
    CorpusPtr corpus;
    Channel channel = Channel::Posts;
    std::vector<int> panelRows;
    std::vector<int> bags;
};

/// Features by rows. A row that is left empty is all blanks.
using FeatureRows = std::vector<std::vector<float>>;

/// The frame, with a column more for each of `ids`.
[[nodiscard]] Frame withFeatures(Frame frame, const QStringList& ids, const FeatureRows& rows);

/// What a text step learned. Immutable.
class TextFeatures
{
public:
    virtual ~TextFeatures() = default;
    [[nodiscard]] virtual QStringList names() const = 0;
    [[nodiscard]] virtual FeatureRows compute(const TextRows& rows, Progress progress) const = 0;
    virtual void save(ArchiveWriter& archive) const = 0;
};

using TextFeaturesPtr = std::shared_ptr<const TextFeatures>;

/// A step that adds features of the rows' text to their indicators. Where there is no such text it adds
/// nothing, and says so.
class TextStep : public Step
{
public:
    using Step::Step;

    Result<TransformPtr> fit(TrainingSet& data, FitContext context) const final;
    [[nodiscard]] TransformPtr load(ArchiveReader& archive, int inputCount) const final;

    /// What the step reads in this panel.
    [[nodiscard]] virtual Channel channelOf(const Settings& settings, const Panel& panel) const;

protected:
    /// `data` holds the training rows that have words, and `rows` their text. Null where they are too few.
    virtual Result<TextFeaturesPtr> learn(const TrainingSet& data, const TextRows& rows,
                                          FitContext& context) const = 0;
    /// Null where the bytes are not sound.
    [[nodiscard]] virtual TextFeaturesPtr loadFeatures(ArchiveReader& archive) const = 0;
};

[[nodiscard]] ParameterSpec channelParameter();
[[nodiscard]] Channel chosenChannel(const Settings& settings, const Panel& panel);
[[nodiscard]] QString channelName(Channel channel);

} // namespace tickmark
