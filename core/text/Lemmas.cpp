#include "core/text/Lemmas.h"

#include "core/support/Files.h"

#include <QJsonArray>

#include <algorithm>
#include <span>
#include <string_view>
#include <unordered_map>

namespace tickmark {
namespace {

struct Detachment
{
    std::string_view suffix;
    std::string_view ending;
};

constexpr Detachment nounRules[] = {{"s", ""},      {"ses", "s"},   {"xes", "x"},   {"zes", "z"},
                                    {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"}};
constexpr Detachment verbRules[] = {{"s", ""},  {"ies", "y"}, {"es", ""}, {"ed", "e"},
                                    {"ed", ""}, {"ing", "e"}, {"ing", ""}};
constexpr Detachment adjectiveRules[] = {{"er", "e"}, {"est", "e"}, {"er", ""}, {"est", ""}};

std::vector<std::string_view> linesOf(const QByteArray& bytes)
{
    std::vector<std::string_view> lines;
    for (qsizetype start = 0, end = 0; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1)
        lines.emplace_back(bytes.data() + start, end - start);
    return lines;
}

/// The nouns, the verbs or the adjectives.
class PartOfSpeech
{
public:
    PartOfSpeech(const QString& name, std::span<const Detachment> rules)
        : m_wordBytes(resource("wordnet/" + name + ".words")),
          m_exceptionBytes(resource("wordnet/" + name + ".exc")), m_words(linesOf(m_wordBytes)),
          m_rules(rules)
    {
        for (const std::string_view line : linesOf(m_exceptionBytes)) {
            const std::string_view bases = line.substr(line.find(' ') + 1);
            m_exceptions.emplace(line.substr(0, line.find(' ')), bases.substr(0, bases.find(' ')));
        }
    }

    [[nodiscard]] bool has(std::string_view word) const { return std::ranges::binary_search(m_words, word); }

    /// Empty where the word is no inflection of this part of speech.
    [[nodiscard]] std::string baseOf(const std::string& word) const
    {
        if (const auto irregular = m_exceptions.find(word); irregular != m_exceptions.end())
            return std::string(irregular->second);
        for (const auto& [suffix, ending] : m_rules) {
            if (!word.ends_with(suffix) || word.ends_with("ss"))
                continue;
            std::string base = word.substr(0, word.size() - suffix.size()).append(ending);
            if (base.size() > 2 && has(base))
                return base;
        }
        return {};
    }

private:
    QByteArray m_wordBytes;
    QByteArray m_exceptionBytes;
    std::vector<std::string_view> m_words; ///< WordNet's indexes are sorted.
    std::unordered_map<std::string_view, std::string_view> m_exceptions;
    std::span<const Detachment> m_rules;
};

struct WordNet
{
    PartOfSpeech nouns{"noun", nounRules};
    PartOfSpeech verbs{"verb", verbRules};
    PartOfSpeech adjectives{"adj", adjectiveRules};
};

const WordNet& wordNet()
{
    static const WordNet words;
    return words;
}

} // namespace

bool isEnglishLemma(const QString& word)
{
    const std::string form = word.toStdString();
    return wordNet().nouns.has(form) || wordNet().verbs.has(form) || wordNet().adjectives.has(form);
}

QString englishLemma(const QString& word)
{
    const auto& [nouns, verbs, adjectives] = wordNet();
    static const QStringList kept = jsonResource("words/lemmas.json")["kept"].toString().split(' ');
    if (kept.contains(word))
        return word;

    const std::string form = word.toStdString();
    std::string base = nouns.baseOf(form);
    if (base.empty() && !nouns.has(form) && !verbs.has(form)) {
        base = verbs.baseOf(form);
        if (base.empty())
            base = adjectives.baseOf(form);
    }
    return base.empty() ? word : QString::fromStdString(base);
}

} // namespace tickmark
