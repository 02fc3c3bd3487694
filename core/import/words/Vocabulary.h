#pragma once

#include <QJsonObject>
#include <QRegularExpression>
#include <QStringList>

#include <vector>

namespace tickmark::importing {

// The words of every language that we read, from resources/languages. docs/importing.md gives the format.

[[nodiscard]] const std::vector<QJsonObject>& languages();
/// The entries of a list that is written as text between bars, or as an array of such texts.
[[nodiscard]] QStringList entriesOf(const QJsonValue& list);

/// A text's words, without case, accents, plurals, abbreviations, punctuation and words such as "the".
[[nodiscard]] QStringList wordsOf(const QString& text);
/// Equal for spellings of the same words.
[[nodiscard]] QString captionKey(const QString& caption);

/// The place of `text` in one of the languages' lists of "words", or -1.
[[nodiscard]] int wordRank(const QString& list, const QString& text);
[[nodiscard]] inline bool isWord(const QString& list, const QString& text)
{
    return wordRank(list, text) >= 0;
}

[[nodiscard]] QRegularExpression caseless(const QString& pattern);
/// One of the languages' "patterns", which matches in any of them. Its groups are numbered afresh in each.
[[nodiscard]] const QRegularExpression& patternOf(std::string_view name);
[[nodiscard]] inline bool says(std::string_view pattern, const QString& text)
{
    return text.contains(patternOf(pattern));
}

} // namespace tickmark::importing
