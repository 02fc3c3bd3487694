#pragma once

#include <QStringList>

#include <memory>
#include <vector>

namespace tickmark {

/// A stretch of a text, in UTF-16 units.
struct Stretch
{
    int start = 0;
    int length = 0;

    [[nodiscard]] QStringView in(QStringView text) const { return text.sliced(start, length); }
    bool operator==(const Stretch&) const = default;
};

/// A word as it was written, and as it is counted.
struct WordForm
{
    QString word; ///< In lower case, without a possessive's ending.
    QString term; ///< Its lemma in English, and its stem in other languages.
};

struct Token
{
    Stretch span;
    int form = 0; ///< An index into the tokenizer's forms().
};

/// Finds the words of a text by ICU's word breaks, leaving out links, cashtags, mentions, anything with a
/// digit, and stop words. A text is in the language of most of its stop words, or else English, so its tokens
/// depend on no other text. For one thread.
class Tokenizer
{
public:
    Tokenizer();
    ~Tokenizer();

    [[nodiscard]] std::vector<Token> tokens(const QString& text);
    /// Those met so far.
    [[nodiscard]] const std::vector<WordForm>& forms() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Spans that cover the whole text, a sentence each, by ICU's sentence breaks.
[[nodiscard]] std::vector<Stretch> sentencesOf(const QString& text);
/// Spans that cover the whole text, each a word, a number, a mark or a run of spaces.
[[nodiscard]] std::vector<Stretch> piecesOf(const QString& text);

/// A word as word lists hold it.
[[nodiscard]] QString foldedWord(QStringView word);

} // namespace tickmark
