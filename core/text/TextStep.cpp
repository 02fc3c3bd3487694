#include "core/text/TextStep.h"

#include <algorithm>

namespace tickmark {
namespace {

const Panel& panelOf(const Frame& frame)
{
    static const Panel none;
    return frame.panelContext && frame.panelContext->panel ? *frame.panelContext->panel : none;
}

TextRows textOf(const Frame& frame, Channel channel, CorpusPtr corpus)
{
    TextRows rows{&panelOf(frame), std::move(corpus), channel};
    for (const RowContext& row : *frame.facts) {
        rows.panelRows.push_back(row.panelRow);
        rows.bags.push_back(bagOf(row.panelRow, channel));
    }
    return rows;
}

class TextTransform : public Transform
{
public:
    TextTransform(Channel channel, TextFeaturesPtr features, int inputCount)
        : m_channel(channel), m_features(std::move(features)), m_inputCount(inputCount)
    {
        for (const QString& name : m_features->names())
            m_ids << channelName(m_channel) + ": " + name;
    }

    [[nodiscard]] Frame apply(const Frame& frame) const override { return extended(frame, {}); }

    [[nodiscard]] Frame extended(const Frame& frame, Progress progress) const
    {
        const FeatureRows rows =
            m_features->compute(textOf(frame, m_channel, *corpusOf(panelOf(frame))), progress);
        return withFeatures(frame, m_ids, rows);
    }

    [[nodiscard]] int outputCount() const override { return m_inputCount + int(m_ids.size()); }
    void save(ArchiveWriter& archive) const override { m_features->save(archive << quint8(m_channel)); }

private:
    Channel m_channel;
    TextFeaturesPtr m_features;
    int m_inputCount;
    QStringList m_ids;
};

/// Does its work before the folds are dealt, as test rows must pass it too: see TextInputs.h.
class TextSample : public Step
{
public:
    TextSample()
        : Step({.id = "text-sample",
                .name = tr("Companies with enough text"),
                .help =
                    tr("Leaves companies with little text out of training and out of the results. They are "
                       "still scored."),
                .parameters = {channelParameter(),
                               {"leastWords", tr("Least words"),
                                tr("Over all of a company's years, stop words aside."),
                                IntegerRange{.min = 0, .max = 1'000'000, .initial = 500}},
                               {"financial", tr("Keep financial companies"),
                                tr("Banks and insurers, SIC 6000 to 6999, report unlike others."),
                                Toggle{false}}},
                .takesBlanks = true,
                .effort = 0.01})
    {
    }

    Result<TransformPtr> fit(TrainingSet&, FitContext context) const override
    {
        context.progress.advance();
        return nullptr;
    }
};

} // namespace

Result<TransformPtr> TextStep::fit(TrainingSet& data, FitContext context) const
{
    const Channel channel = channelOf(context.settings, panelOf(data.frame));
    TRY_ASSIGN(const CorpusPtr corpus, corpusOf(panelOf(data.frame), context.progress.part(0)));
    std::vector<int> worded = firstIndexes(data.frame.rowCount());
    std::erase_if(worded,
                  [&](int row) { return corpus->bag(bagOf(data.frame.row(row).panelRow, channel)).empty(); });
    TextFeaturesPtr features;
    if (worded.size() >= 2) {
        const TrainingSet some = TrainingSet{data.frame.withColumns({}), data.labels}.withRows(worded);
        TRY_ASSIGN(features, learn(some, textOf(some.frame, channel, corpus), context));
    }
    if (!features) {
        context.remarks.warnings
            << (channel == Channel::Posts
                    ? tr("The training rows have too few posts, so the features of posts are left out.")
                    : tr("The training rows have too few filings, so the features of filings are left out."));
        context.progress.advance();
        return nullptr;
    }
    auto transform = std::make_shared<TextTransform>(channel, features, data.frame.columnCount());
    data.frame = transform->extended(data.frame, context.progress);
    TRY(context.progress.check());
    return transform;
}

TransformPtr TextStep::load(ArchiveReader& archive, int inputCount) const
{
    quint8 channel = 0;
    archive >> channel;
    const TextFeaturesPtr features = loadFeatures(archive);
    if (!features || channel > quint8(Channel::Filings))
        return {};
    return std::make_shared<TextTransform>(Channel(channel), features, inputCount);
}

Channel TextStep::channelOf(const Settings& settings, const Panel& panel) const
{
    return chosenChannel(settings, panel);
}

Frame withFeatures(Frame frame, const QStringList& ids, const FeatureRows& rows)
{
    frame.ids << ids;
    for (int column = 0; column < ids.size(); ++column) {
        std::vector<float> values(rows.size());
        std::ranges::transform(rows, values.begin(), [&](const std::vector<float>& row) {
            return row.empty() ? float(missing) : row[column];
        });
        frame.columns.push_back(share(std::move(values)));
    }
    return frame;
}

ParameterSpec channelParameter()
{
    return {
        .key = "text",
        .label = tr("Text"),
        .help = tr("Posts are those of the twelve months to the period's end."),
        .domain = Choice{
            {{"either", tr("Posts, or else filings")}, {"posts", tr("Posts")}, {"filings", tr("Filings")}}}};
}

Channel chosenChannel(const Settings& settings, const Panel& panel)
{
    const QString choice = settings.choice("text");
    const bool hasOnlyFilings =
        !panel.documents().has(Channel::Posts) && panel.documents().has(Channel::Filings);
    return choice == "filings" || (choice == "either" && hasOnlyFilings) ? Channel::Filings : Channel::Posts;
}

QString channelName(Channel channel)
{
    return channel == Channel::Posts ? tr("Posts") : tr("Filings");
}

const Step& textSampleStep()
{
    static const TextSample step;
    return step;
}

} // namespace tickmark
