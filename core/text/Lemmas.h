#pragma once

#include <QString>

namespace tickmark {

/// The dictionary form of an English word in lower case, by WordNet's irregular forms and its rules of
/// detachment. A word that is a noun in its own right, such as "sharper" or "accounting", stays as it is,
/// and so does one that WordNet lacks.
[[nodiscard]] QString englishLemma(const QString& word);

/// Whether WordNet lists the word, in lower case, as a noun, a verb or an adjective.
[[nodiscard]] bool isEnglishLemma(const QString& word);

} // namespace tickmark
