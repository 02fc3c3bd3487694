#include "core/text/Corpus.h"

#include "core/support/Parallel.h"
#include "core/text/Tokenizer.h"

#include <atomic>

namespace tickmark {
namespace {

/// One thread's share of the counting, under its own numbering of forms.
struct Counter
{
    Tokenizer tokenizer;
    std::vector<int> tally;
    std::vector<int> bagsDone;

    std::vector<FormCount> count(const QStringList& texts, Progress progress)
    {
        std::vector<FormCount> bag;
        for (const QString& text : texts) {
            if (progress.isCancelled())
                break;
            const std::vector<Token> tokens = tokenizer.tokens(text);
            tally.resize(tokenizer.forms().size());
            for (const Token& token : tokens) {
                if (tally[token.form]++ == 0)
                    bag.push_back({token.form});
            }
        }
        for (FormCount& entry : bag)
            entry.count = std::exchange(tally[entry.form], 0);
        return bag;
    }
};

} // namespace

std::span<const FormCount> Corpus::bag(int index) const
{
    return index >= 0 && index < std::ssize(bags) ? std::span(bags[index]) : std::span<const FormCount>();
}

int Corpus::lengthOf(int index) const
{
    int length = 0;
    for (const FormCount& entry : bag(index))
        length += entry.count;
    return length;
}

Result<Corpus> countWords(const std::vector<QStringList>& bags, Progress progress)
{
    Corpus corpus{.bags = std::vector<std::vector<FormCount>>(bags.size())};
    std::vector<Counter> counters(threadCount());
    std::atomic<int> next = 0;
    parallelFor(int(counters.size()), [&](int index) {
        for (int bag = next++; bag < std::ssize(bags) && !progress.isCancelled(); bag = next++) {
            corpus.bags[bag] = counters[index].count(bags[bag], progress);
            counters[index].bagsDone.push_back(bag);
            progress.advance(1.0 / double(bags.size()));
        }
    });
    TRY(progress.check());

    QHash<QString, int> terms;
    QHash<std::pair<QString, int>, int> forms;
    for (const Counter& counter : counters) {
        std::vector<int> numbers;
        for (const auto& [word, text] : counter.tokenizer.forms()) {
            const int term = terms.value(text, int(corpus.terms.size()));
            if (term == corpus.terms.size()) {
                terms.insert(text, term);
                corpus.terms << text;
            }
            numbers.push_back(forms.value({word, term}, int(corpus.words.size())));
            if (numbers.back() == corpus.words.size()) {
                forms.insert({word, term}, numbers.back());
                corpus.words << word;
                corpus.termOf.push_back(term);
            }
        }
        for (const int bag : counter.bagsDone) {
            for (FormCount& entry : corpus.bags[bag])
                entry.form = numbers[entry.form];
        }
    }
    return corpus;
}

Result<CorpusPtr> corpusOf(const Panel& panel, Progress progress)
{
    const Documents& documents = panel.documents();
    if (!documents.has(Channel::Posts) && !documents.has(Channel::Filings))
        return std::make_shared<const Corpus>();
    Documents::CorpusSlot& slot = documents.corpusSlot();
    std::unique_lock lock(slot.mutex, std::defer_lock);
    // ThreadSanitizer does not see a wait on the steady clock.
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(50)))
        TRY(progress.check());
    if (slot.corpus) {
        progress.advance();
        return slot.corpus;
    }
    std::vector<QStringList> bags(bagOf(panel.rowCount(), Channel::Posts));
    for (int row = 0; row < panel.rowCount(); ++row) {
        for (const Channel channel : {Channel::Posts, Channel::Filings}) {
            for (const int index : documents.of(row, channel))
                bags[bagOf(row, channel)] << documents.at(index).text;
        }
    }
    TRY_ASSIGN(Corpus corpus, countWords(bags, progress));
    return slot.corpus = std::make_shared<const Corpus>(std::move(corpus));
}

} // namespace tickmark
