#include "core/text/Changes.h"

#include "core/support/Missing.h"
#include "core/support/Text.h"
#include "core/text/Tokenizer.h"

#include <QHash>

#include <algorithm>

namespace tickmark {
namespace {

using Kind = TextChange::Kind;

constexpr size_t mostPairs = 40'000'000;
constexpr size_t mostWordPairs = 250'000;

/// A sentence or a word, with the spaces after it.
struct Unit
{
    QString text;
    size_t key = 0;            ///< Ignores spacing.
    std::vector<size_t> words; ///< Of a sentence: its words' keys, in order of key.
};

/// Spaces join the unit before them.
std::vector<Unit> unitsOf(const QString& text, const std::vector<Stretch>& spans)
{
    std::vector<Unit> units;
    for (const Stretch span : spans) {
        const QString part = span.in(text).toString();
        if (const QString bare = part.simplified(); bare.isEmpty() && !units.empty())
            units.back().text += part;
        else
            units.push_back({part, qHash(bare)});
    }
    return units;
}

std::vector<Unit> sentenceUnits(const QString& text)
{
    // A line that wraps in mid-sentence must not end the sentence.
    QString unwrapped = text;
    for (qsizetype at = 0; at + 1 < text.size(); ++at) {
        if (text[at] == '\n' && text[at + 1].isLower())
            unwrapped[at] = ' ';
    }
    std::vector<Unit> sentences = unitsOf(text, sentencesOf(unwrapped));
    for (Unit& sentence : sentences) {
        for (const Stretch span : piecesOf(sentence.text)) {
            if (sentence.text[span.start].isLetter())
                sentence.words.push_back(qHash(span.in(sentence.text)));
        }
        std::ranges::sort(sentence.words);
    }
    return sentences;
}

/// From 0 to 100: the share of two sentences' words that they have in common, or 0 where under a half.
int likeness(const Unit& a, const Unit& b)
{
    if (a.key == b.key)
        return 101;
    const size_t total = a.words.size() + b.words.size();
    if (total == 0 || 4 * std::min(a.words.size(), b.words.size()) < total)
        return 0;
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a.words.size() && j < b.words.size();) {
        const size_t x = a.words[i], y = b.words[j];
        shared += x == y;
        i += x <= y;
        j += y <= x;
    }
    return 4 * shared < total ? 0 : int(200 * shared / total);
}

/// The pairing in order that scores most. `visit` is given each pair, and each unpaired unit beside a null.
template <typename Score, typename Visit>
void align(const std::vector<Unit>& before, const std::vector<Unit>& after, const Score& score,
           const Visit& visit, Progress progress)
{
    const size_t width = after.size() + 1;
    std::vector<Kind> moves(before.size() * width, Kind::Removed);
    std::vector<int> best(width), below(width);
    for (size_t i = before.size(); i-- > 0; std::swap(best, below)) {
        if (progress.isCancelled())
            return;
        for (size_t j = after.size(); j-- > 0;) {
            const int paired = score(before[i], after[j]);
            best[j] = std::max({below[j], best[j + 1], below[j + 1] + paired});
            const Kind unpaired = best[j] == below[j] ? Kind::Removed : Kind::Added;
            moves[i * width + j] = paired > 0 && best[j] == below[j + 1] + paired ? Kind::Kept : unpaired;
        }
    }
    for (size_t i = 0, j = 0; i < before.size() || j < after.size();) {
        const Kind move = i < before.size() ? moves[i * width + j] : Kind::Added;
        visit(move == Kind::Added ? nullptr : &before[i++], move == Kind::Removed ? nullptr : &after[j++]);
    }
}

} // namespace

Result<std::vector<TextChange>> changesBetween(const QString& before, const QString& after, Progress progress)
{
    const Error tooLong{.problem = tr("These filings are too long to compare."),
                        .remedy = tr("Import the MD&A alone, without the rest of the report.")};
    if (std::max(before.size(), after.size()) > 2'000'000)
        return tooLong;
    const std::vector<Unit> older = sentenceUnits(before);
    const std::vector<Unit> newer = sentenceUnits(after);
    if (older.size() * newer.size() > mostPairs)
        return tooLong;

    std::vector<TextChange> changes;
    const auto add = [&](const Unit* old, const Unit* now) {
        Kind kind = Kind::Kept;
        if (!old)
            kind = Kind::Added;
        else if (!now)
            kind = Kind::Removed;
        if (changes.empty() || changes.back().kind != kind)
            changes.push_back({kind});
        changes.back().text += (now ? now : old)->text;
    };
    const auto addSentence = [&](const Unit* old, const Unit* now) {
        if (!old || !now || old->key == now->key)
            return add(old, now);
        const std::vector<Unit> oldWords = unitsOf(old->text, piecesOf(old->text));
        const std::vector<Unit> newWords = unitsOf(now->text, piecesOf(now->text));
        if (oldWords.size() * newWords.size() <= mostWordPairs)
            return align(
                oldWords, newWords, [](const Unit& a, const Unit& b) { return int(a.key == b.key); }, add,
                progress);
        add(old, nullptr);
        add(nullptr, now);
    };
    align(older, newer, likeness, addSentence, progress);
    TRY(progress.check());
    return changes;
}

double addedShare(const std::vector<TextChange>& changes)
{
    double added = 0;
    double total = 0;
    for (const TextChange& change : changes) {
        const auto length =
            double(std::ranges::count_if(change.text, [](QChar each) { return each.isLetterOrNumber(); }));
        added += change.kind == Kind::Added ? length : 0;
        total += change.kind == Kind::Removed ? 0 : length;
    }
    return total > 0 ? added / total : missing;
}

} // namespace tickmark
