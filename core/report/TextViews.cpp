#include "core/report/TextViews.h"

#include "core/metrics/Splits.h"
#include "core/review/IndustryPercentiles.h"
#include "core/support/Text.h"
#include "core/text/Changes.h"
#include "core/text/Lexicon.h"
#include "core/text/Topics.h"
#include "core/text/Vocabulary.h"

#include <algorithm>

namespace tickmark {
namespace {

/// A row's share of each kind of word, and last its volume.
using Measures = std::array<double, wordKindCount + 1>;
constexpr int volumeMeasure = wordKindCount;

std::vector<Measures> measuresOf(const Panel& panel, const Corpus& corpus, const Lexicon& lexicon,
                                 const std::vector<int>& rows, Channel channel)
{
    std::vector<int> bags;
    for (const int row : rows)
        bags.push_back(bagOf(row, channel));
    std::vector<Measures> all;
    for (const WordShares& shares : lexicon.shares(corpus, bags)) {
        const int row = rows[all.size()];
        const double volume = channel == Channel::Posts ? double(panel.documents().of(row, channel).size())
                                                        : corpus.lengthOf(bagOf(row, channel));
        std::ranges::copy(shares, all.emplace_back().begin());
        all.back()[volumeMeasure] = volume > 0 ? volume : missing;
    }
    return all;
}

/// The company's first and last year. A row with no year stands alone.
std::pair<int, int> yearsAround(const Panel& panel, int row)
{
    const auto rows = panel.rowsOf(panel.row(row).company);
    if (panel.row(row).year == noYear)
        return {noYear, noYear};
    return {panel.row(rows[panel.row(rows.front()).year == noYear]).year, panel.row(rows.back()).year};
}

/// One measure over a company's years.
struct Course
{
    std::vector<double> own;
    std::vector<Quartiles> peers;
};

Chart chartOf(const QString& title, Axis y, const std::vector<double>& years, const Course& course)
{
    Chart chart{.title = title, .x = {tr("Fiscal year"), Axis::Format::Year}, .y = std::move(y)};
    Series band{
        .kind = Series::Kind::Band, .name = tr("Middle half of peers"), .x = years, .tone = Tone::Muted};
    Series median{
        .kind = Series::Kind::DashedLine, .name = tr("Peer median"), .x = years, .tone = Tone::Muted};
    for (const Quartiles& peers : course.peers) {
        band.y.push_back(peers.lower);
        band.yHigh.push_back(peers.upper);
        median.y.push_back(peers.median);
    }
    if (!std::ranges::all_of(median.y, isMissing))
        chart.series = {band, median};
    chart.series.push_back({.kind = Series::Kind::LineWithPoints,
                            .name = tr("This company"),
                            .x = years,
                            .y = course.own,
                            .tone = Tone::Accent});
    double highest = 0;
    for (size_t year = 0; year < years.size(); ++year)
        highest = std::fmax(highest, std::fmax(course.own[year], band.yHigh[year]));
    chart.y.range = Axis::Range{0, highest > 0 ? 1.1 * highest : 0.01};
    return chart;
}

/// Posts as they are, and filings in runs of whole sentences.
QStringList passagesOf(const TextDocument& document)
{
    constexpr int leastLength = 600;
    if (document.isPost())
        return {document.text};
    QStringList passages{QString()};
    for (const Stretch sentence : sentencesOf(document.text)) {
        if (passages.back().size() >= leastLength)
            passages.emplace_back();
        passages.back() += sentence.in(document.text);
    }
    return passages;
}

/// The longest of the company's filings for a year, attached or not. Null where it has none but stubs.
const TextDocument* filingFor(const Panel& panel, int company, int year)
{
    const int row = panel.findRow(company, year);
    const TextDocument* longest = nullptr;
    for (const int index : panel.documents().about(company)) {
        const PlacedDocument& placed = panel.documents().all()[index];
        const TextDocument& document = *placed.document;
        const bool isOfYear =
            placed.rows.empty() ? ownYearOf(document) == year : std::ranges::count(placed.rows, row) > 0;
        if (document.kind == DocumentKind::Filing && !document.isStub && isOfYear &&
            (!longest || document.text.size() > longest->text.size()))
            longest = &document;
    }
    return longest;
}

/// Tells which lists of a signal each word is in.
class WordFinder
{
public:
    WordFinder(const Documents& documents, const WordSignal& signal)
        : m_lexicon(documents.wordLists()), m_signal(signal)
    {
    }

    std::vector<MarkedText::Mark> marksIn(const QString& text)
    {
        const std::vector<Token> tokens = m_tokenizer.tokens(text);
        for (const WordForm& form : std::span(m_tokenizer.forms()).subspan(m_tones.size()))
            m_tones.push_back(toneOf(form));
        std::vector<MarkedText::Mark> marks;
        for (const Token& token : tokens) {
            if (m_tones[token.form] != Tone::Plain)
                marks.push_back({token.span, m_tones[token.form]});
        }
        return marks;
    }

private:
    [[nodiscard]] Tone toneOf(const WordForm& form) const
    {
        if (!m_signal.terms.isEmpty())
            return m_signal.terms.contains(form.term) ? Tone::Accent : Tone::Plain;
        const unsigned kinds =
            m_lexicon.kindsOf(form.word, form.term) & (m_signal.kind < 0 ? ~0U : 1U << m_signal.kind);
        if (kinds == 0)
            return Tone::Plain;
        if (kinds >> firstFraudWords)
            return Tone::Concern;
        return kinds == 1U << positiveWords ? Tone::Good : Tone::Caution;
    }

    Lexicon m_lexicon;
    WordSignal m_signal;
    Tokenizer m_tokenizer;
    std::vector<Tone> m_tones; ///< By form.
};

} // namespace

Result<ToneView> toneView(const Panel& panel, int row, Channel channel, std::span<const int> peers,
                          Progress progress)
{
    TRY_ASSIGN(const CorpusPtr corpus, corpusOf(panel, progress));
    const Lexicon lexicon(panel.documents().wordLists());
    const int company = panel.row(row).company;
    std::vector<double> years;
    std::array<Course, wordKindCount + 1> courses;
    const auto [firstYear, lastYear] = yearsAround(panel, row);
    for (int year = firstYear; year <= lastYear; ++year) {
        TRY(progress.check());
        years.push_back(year);
        std::vector<int> rows{panel.findRow(company, year)};
        for (const int peer : peers)
            rows.push_back(panel.findRow(peer, year));
        const std::vector<Measures> measures = measuresOf(panel, *corpus, lexicon, rows, channel);
        for (int measure = 0; Course & course : courses) {
            std::vector<double> values;
            for (const Measures& each : std::span(measures).subspan(1))
                values.push_back(each[measure]);
            course.own.push_back(measures.front()[measure++]);
            course.peers.push_back(Quartiles::of(values, 3));
        }
    }

    const size_t now = panel.row(row).year - int(years.front());
    const QString unit = channel == Channel::Posts ? tr("Posts") : tr("Words counted");
    ToneView view{.volume = chartOf(tr("Volume"), {unit}, years, courses[volumeMeasure]),
                  .table = {.header = {tr("Share of words"), tr("This year"), tr("Last year"), tr("Peers")}}};
    for (int kind = 0; kind < wordKindCount; ++kind) {
        const Course& course = courses[kind];
        view.shares.push_back(
            chartOf(wordKinds()[kind].name, {wordKinds()[kind].name, Axis::Format::Percent}, years, course));
        view.table.rows.push_back({{wordKinds()[kind].name},
                                   {formatPercent(course.own[now], 2)},
                                   {formatPercent(now > 0 ? course.own[now - 1] : missing, 2)},
                                   {formatPercent(course.peers[now].median, 2)}});
    }
    return view;
}

Result<TopicView> topicView(const Panel& panel, int row, Channel channel, Progress progress)
{
    constexpr int leastPassages = 8;
    constexpr int yearsShown = 5;
    std::vector<QStringList> passages;
    std::vector<int> rowOfPassage;
    for (const int each : panel.rowsOf(panel.row(row).company)) {
        for (const int index : panel.documents().of(each, channel)) {
            for (const QString& passage : passagesOf(panel.documents().at(index)))
                passages.push_back({passage});
        }
        rowOfPassage.resize(passages.size(), each);
    }
    TRY_ASSIGN(const Corpus corpus, countWords(passages, progress.part(0.2)));
    const std::vector<int> bags = firstIndexes(int(passages.size()));
    const Vocabulary vocabulary = Vocabulary::learn(corpus, bags, 5000);
    if (std::ssize(passages) < leastPassages || vocabulary.size() < leastPassages)
        return TopicView{.note = tr("The company has too little of this text for topics.")};
    const SparseMatrix counts = vocabulary.counts(corpus, bags);
    TRY_ASSIGN(const TopicSearch search,
               chooseTopicCount(counts, bags, 5, 20, Random(1), progress.part(0.5)));
    TRY_ASSIGN(const TopicModel model, fitTopics(counts, search.best, Random(1), progress.part(0.3)));

    std::map<int, std::vector<double>> wordsByRow;
    for (const int passage : bags) {
        TRY(progress.check());
        if (rowOfPassage[passage] > row || rowOfPassage[passage] <= row - yearsShown)
            continue;
        std::vector<double>& words =
            wordsByRow.try_emplace(rowOfPassage[passage], model.count()).first->second;
        for (int topic = 0; const float share : model.mixtureOf(counts.rows[passage]))
            words[topic++] += double(share) * corpus.lengthOf(passage);
    }
    TopicView view{
        .table = {.header = {tr("Topic, by its top words")}},
        .note =
            tr("%1 topics in %2 passages of the company's own text, with each one's share of a year's words. "
               "Double-click a topic to read it.")
                .arg(formatNumber(model.count()), formatNumber(double(passages.size())))};
    for (int topic = 0; topic < model.count(); ++topic) {
        view.terms.push_back(topTerms(model.chances, topic, vocabulary.terms(), 7));
        view.table.rows.push_back({{view.terms.back().join(", ")}});
    }
    for (const auto& [each, words] : wordsByRow) {
        view.table.header << (panel.row(each).year == noYear ? tr("Share")
                                                             : QString::number(panel.row(each).year));
        for (int topic = 0; topic < model.count(); ++topic)
            view.table.rows[topic].push_back(
                {formatPercent(words[topic] / std::reduce(words.begin(), words.end()))});
    }
    return view;
}

Result<MarkedText> changesView(const Panel& panel, int row, Progress progress)
{
    const auto [company, year] = std::pair(panel.row(row).company, panel.row(row).year);
    if (year == noYear)
        return MarkedText{.note = tr("The filing has no year, so there is none to compare it with.")};
    const TextDocument* before = filingFor(panel, company, year - 1);
    const TextDocument* after = filingFor(panel, company, year);
    if (!before || !after)
        return MarkedText{.note =
                              tr("Import the MD&A for %1 to see what changed.").arg(after ? year - 1 : year)};
    TRY_ASSIGN(const std::vector<TextChange> changes, changesBetween(before->text, after->text, progress));
    MarkedText view{
        .note = tr("%1 of the %2 filing is new since %3. Additions are underlined, and deletions struck out.")
                    .arg(formatPercent(addedShare(changes), 0))
                    .arg(year)
                    .arg(year - 1)};
    for (const auto& [kind, text] : changes) {
        const bool isRemoved = kind == TextChange::Kind::Removed;
        if (kind != TextChange::Kind::Kept)
            view.marks.push_back({{int(view.text.size()), int(text.size())},
                                  isRemoved ? Tone::Concern : Tone::Good,
                                  isRemoved});
        view.text += text;
    }
    return view;
}

MarkedText markedDocument(const Documents& documents, int index, const WordSignal& signal)
{
    const PlacedDocument& placed = documents.all()[index];
    MarkedText view{placed.document->text, WordFinder(documents, signal).marksIn(placed.document->text)};
    QStringList parts{
        placed.source->name, placed.document->line > 0 ? tr("row %1").arg(placed.document->line) : QString(),
        placed.document->author, tr("words marked: %1").arg(formatNumber(double(view.marks.size())))};
    parts.removeAll(QString());
    view.note = parts.join(" · ");
    return view;
}

Result<std::vector<int>> documentsWith(const Documents& documents, std::vector<int> indexes,
                                       const WordSignal& signal, Progress progress)
{
    WordFinder finder(documents, signal);
    std::erase_if(indexes, [&](int index) {
        return progress.isCancelled() || finder.marksIn(documents.at(index).text).empty();
    });
    TRY(progress.check());
    return indexes;
}

std::vector<int> readingOrder(const Panel& panel, int row)
{
    std::vector<int> indexes = panel.documents().about(panel.row(row).company);
    std::ranges::stable_sort(indexes, std::greater(), [&](int index) {
        const PlacedDocument& placed = panel.documents().all()[index];
        return std::tuple(std::ranges::count(placed.rows, row), ownYearOf(*placed.document),
                          !placed.document->isPost(), placed.document->date);
    });
    return indexes;
}

} // namespace tickmark
