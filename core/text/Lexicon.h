#pragma once

#include "core/text/Corpus.h"

#include <array>

namespace tickmark {

/// The ten kinds of word that Dong, Liao and Zhang (2018) count, in the order of their table 3.
inline constexpr int wordKindCount = 10;
inline constexpr int positiveWords = 0;
inline constexpr int negativeWords = 1;
inline constexpr int firstFraudWords = 7; ///< This kind and the later ones are about fraud and the law.

struct WordKind
{
    QString name;
    QStringList headings; ///< What other dictionaries call it.
    WordList builtIn;
};

[[nodiscard]] const std::vector<WordKind>& wordKinds();
/// Its place among them, by its list's id.
Result<int> findWordKind(const QString& id);

/// By kind: its share of a text's words, stop words aside. Missing for a text with none.
using WordShares = std::array<double, wordKindCount>;

/// A list for each kind of word. Immutable.
class Lexicon
{
public:
    /// The built-in lists, with each of `changes` in place of the list of its id.
    explicit Lexicon(const std::vector<WordList>& changes = {});

    [[nodiscard]] const std::vector<WordList>& lists() const { return m_lists; }
    /// A bit for each kind whose list holds the word as written, or its lemma or stem.
    [[nodiscard]] unsigned kindsOf(const QString& word, const QString& term) const;
    [[nodiscard]] std::vector<WordShares> shares(const Corpus& corpus, std::span<const int> bags) const;

private:
    std::vector<WordList> m_lists;
    QHash<QString, unsigned> m_words;
    QHash<QString, unsigned> m_beginnings;
};

/// The words of a typed or pasted list, in lower case and in order, each once.
[[nodiscard]] QStringList wordsOfList(const QString& text);

} // namespace tickmark
