#include "core/text/Lexicon.h"

#include "core/support/Files.h"
#include "core/support/Text.h"
#include "core/text/Tokenizer.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace tickmark {

const std::vector<WordKind>& wordKinds()
{
    static const std::vector<WordKind> kinds = [] {
        std::vector<WordKind> all;
        for (const auto& each : jsonResource("words/lists.json")["lists"].toArray()) {
            const QJsonObject entry = each.toObject();
            all.push_back(
                {tr(entry["name"].toString().toUtf8()),
                 entry["headings"].toString().split(' '),
                 {entry["id"].toString(), wordsOfList(entry["words"].toVariant().toStringList().join(' '))}});
        }
        Q_ASSERT(all.size() == wordKindCount);
        return all;
    }();
    return kinds;
}

Result<int> findWordKind(const QString& id)
{
    QStringList ids;
    for (const WordKind& kind : wordKinds())
        ids << kind.builtIn.id;
    if (ids.contains(id))
        return int(ids.indexOf(id));
    return Error{.problem = tr("There is no word list \"%1\".").arg(id),
                 .remedy = tr("The lists are: %1.").arg(ids.join(", "))};
}

Lexicon::Lexicon(const std::vector<WordList>& changes)
{
    for (const WordKind& kind : wordKinds()) {
        const unsigned bit = 1U << m_lists.size();
        WordList& list = m_lists.emplace_back(kind.builtIn);
        for (const WordList& change : changes)
            list = change.id == list.id ? change : list;
        for (const QString& word : std::as_const(list.words))
            (word.endsWith('*') ? m_beginnings[word.chopped(1)] : m_words[word]) |= bit;
    }
}

unsigned Lexicon::kindsOf(const QString& word, const QString& term) const
{
    unsigned kinds = m_words.value(word) | m_words.value(term);
    for (qsizetype length = 1; length <= word.size(); ++length)
        kinds |= m_beginnings.value(QString::fromRawData(word.data(), length));
    return kinds;
}

std::vector<WordShares> Lexicon::shares(const Corpus& corpus, std::span<const int> bags) const
{
    constexpr unsigned unasked = ~0U;
    std::vector<unsigned> kindsOfForm(corpus.words.size(), unasked);
    std::vector<WordShares> all;
    for (const int bag : bags) {
        WordShares& counts = all.emplace_back();
        for (const FormCount& entry : corpus.bag(bag)) {
            unsigned& kinds = kindsOfForm[entry.form];
            if (kinds == unasked)
                kinds = kindsOf(corpus.words[entry.form], corpus.terms[corpus.termOf[entry.form]]);
            for (int kind = 0; kinds >> kind; ++kind)
                counts[kind] += (kinds >> kind & 1) * entry.count;
        }
        const int length = corpus.lengthOf(bag);
        for (double& count : counts)
            count = length > 0 ? count / length : missing;
    }
    return all;
}

QStringList wordsOfList(const QString& text)
{
    static const QRegularExpression separator(R"([\s,;，；、"]+)",
                                              QRegularExpression::UseUnicodePropertiesOption);
    QStringList words;
    for (const QString& word : text.split(separator, Qt::SkipEmptyParts))
        words << foldedWord(word);
    words.sort();
    words.removeDuplicates();
    return words;
}

} // namespace tickmark
