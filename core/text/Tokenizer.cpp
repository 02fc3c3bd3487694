#include "core/text/Tokenizer.h"

#include "core/support/Files.h"
#include "core/text/Lemmas.h"

#include <QHash>
#include <QJsonObject>

#include <libstemmer.h>
#include <unicode/ubrk.h>

#include <algorithm>
#include <array>
#include <deque>

namespace tickmark {
namespace {

constexpr int mostLanguages = 16;
constexpr int longestWord = 40;

using Breaker = std::unique_ptr<UBreakIterator, void (*)(UBreakIterator*)>;
using Stemmer = std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)>;

Breaker makeBreaker(UBreakIteratorType type)
{
    UErrorCode status = U_ZERO_ERROR;
    Breaker breaker(ubrk_open(type, "en", nullptr, 0, &status), ubrk_close);
    if (U_FAILURE(status))
        qFatal("ICU has no break rules: %s", u_errorName(status));
    return breaker;
}

/// Calls `visit` with each stretch between two breaks.
template <typename Visit>
void walk(const Breaker& breaker, QStringView text, const Visit& visit)
{
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(breaker.get(), text.utf16(), int(text.size()), &status);
    for (int start = 0, end = 0; (end = ubrk_next(breaker.get())) != UBRK_DONE; start = end)
        visit(Stretch{start, end - start});
}

std::vector<Stretch> spansOf(const Breaker& breaker, QStringView text)
{
    std::vector<Stretch> spans;
    walk(breaker, text, [&](Stretch span) { spans.push_back(span); });
    return spans;
}

struct Languages
{
    QStringList names{"english"};      ///< As libstemmer knows them.
    QHash<QString, quint16> stopWords; ///< A bit for each language that stops the word.
};

const Languages& languages()
{
    static const Languages all = [] {
        Languages result;
        const QJsonObject json = jsonResource("words/stop-words.json")["languages"].toObject();
        result.names << json.keys();
        result.names.removeDuplicates();
        Q_ASSERT(result.names.size() <= mostLanguages);
        for (int language = 0; language < result.names.size(); ++language) {
            for (const QString& word : json[result.names[language]].toString().split(' '))
                result.stopWords[foldedWord(word)] |= quint16(1 << language);
        }
        return result;
    }();
    return all;
}

/// Whether a word begins a link or an address, which runs on to the next space.
bool beginsLink(QStringView word, QStringView rest)
{
    return rest.startsWith(u"://") || rest.startsWith(u'@') || word.startsWith(u"www.") ||
           (rest.startsWith(u'/') && word.contains(u'.'));
}

bool isCountable(const QString& word)
{
    const bool isLoneLetter = word.size() == 1 && word[0].script() != QChar::Script_Han;
    return !word.isEmpty() && !isLoneLetter && word.size() <= longestWord &&
           std::ranges::none_of(
               word, [](QChar letter) { return letter.isDigit() || letter == '.' || letter == '@'; });
}

} // namespace

struct Tokenizer::State
{
    /// What is known of one way of writing a word.
    struct Spelling
    {
        QString written;
        QString word;
        quint16 stopIn = 0;
        bool isCounted = false;
        int language = -1; ///< In which it was last met.
        int form = -1;     ///< In that language.
    };

    Breaker breaker = makeBreaker(UBRK_WORD);
    std::deque<Spelling> spellings;
    QHash<QStringView, Spelling*> byWritten;
    QHash<std::pair<int, QString>, int> formIndex;
    std::vector<WordForm> forms;
    std::map<int, Stemmer> stemmers;

    Spelling& spellingOf(QStringView written)
    {
        if (Spelling* known = byWritten.value(written))
            return *known;
        const QString word = foldedWord(written);
        Spelling& spelling = spellings.emplace_back(
            Spelling{written.toString(), word, languages().stopWords.value(word), isCountable(word)});
        byWritten.insert(spelling.written, &spelling);
        return spelling;
    }

    QString termOf(const QString& word, int language)
    {
        if (language == 0)
            return englishLemma(word);
        if (!stemmers.contains(language))
            stemmers.emplace(language, Stemmer(sb_stemmer_new(languages().names[language].toUtf8(), "UTF_8"),
                                               sb_stemmer_delete));
        sb_stemmer* stemmer = stemmers.at(language).get();
        if (!stemmer) // Chinese does not inflect
            return word;
        const QByteArray bytes = word.toUtf8();
        const sb_symbol* stem =
            sb_stemmer_stem(stemmer, reinterpret_cast<const sb_symbol*>(bytes.data()), int(bytes.size()));
        return QString::fromUtf8(reinterpret_cast<const char*>(stem), sb_stemmer_length(stemmer));
    }

    int formOf(Spelling& spelling, int language)
    {
        if (spelling.language == language)
            return spelling.form;
        spelling.language = language;
        spelling.form = formIndex.value({language, spelling.word}, int(forms.size()));
        if (spelling.form == std::ssize(forms)) {
            formIndex.insert({language, spelling.word}, spelling.form);
            forms.push_back({spelling.word, termOf(spelling.word, language)});
        }
        return spelling.form;
    }
};

Tokenizer::Tokenizer() : m_state(std::make_unique<State>()) {}

Tokenizer::~Tokenizer() = default;

const std::vector<WordForm>& Tokenizer::forms() const
{
    return m_state->forms;
}

std::vector<Token> Tokenizer::tokens(const QString& text)
{
    std::vector<std::pair<Stretch, State::Spelling*>> words;
    std::array<int, mostLanguages> votes{1}; // one stray word does not make a post foreign
    int linkEnd = 0;
    walk(m_state->breaker, text, [&](Stretch span) {
        if (span.start < linkEnd || ubrk_getRuleStatus(m_state->breaker.get()) < UBRK_WORD_LETTER)
            return;
        const QStringView word = span.in(text);
        if (beginsLink(word, QStringView(text).sliced(span.start + span.length))) {
            linkEnd = span.start + span.length;
            while (linkEnd < text.size() && text[linkEnd].unicode() > u' ' && text[linkEnd].unicode() < 127)
                ++linkEnd;
        } else if (span.start == 0 || (text[span.start - 1] != '$' && text[span.start - 1] != '@')) {
            State::Spelling& spelling = m_state->spellingOf(word);
            for (int language = 0; spelling.stopIn >> language; ++language)
                votes[language] += spelling.stopIn >> language & 1;
            if (spelling.isCounted)
                words.emplace_back(span, &spelling);
        }
    });

    const int language = int(std::ranges::max_element(votes) - votes.begin());
    std::vector<Token> tokens;
    for (const auto& [span, spelling] : words) {
        // A short Chinese post may win no vote, and its particles are words in no other language.
        const bool isParticle = spelling->stopIn != 0 && spelling->word[0].script() == QChar::Script_Han;
        if (!(spelling->stopIn >> language & 1) && !isParticle)
            tokens.push_back({span, m_state->formOf(*spelling, language)});
    }
    return tokens;
}

std::vector<Stretch> sentencesOf(const QString& text)
{
    thread_local const Breaker breaker = makeBreaker(UBRK_SENTENCE);
    return spansOf(breaker, text);
}

std::vector<Stretch> piecesOf(const QString& text)
{
    thread_local const Breaker breaker = makeBreaker(UBRK_WORD);
    return spansOf(breaker, text);
}

QString foldedWord(QStringView word)
{
    QString folded = word.toString().normalized(QString::NormalizationForm_KC).toLower().replace(u'’', u'\'');
    if (folded.endsWith(u"'s"))
        folded.chop(2);
    return folded;
}

} // namespace tickmark
