#include "core/text/IdentifyingTerms.h"

#include "core/text/Lemmas.h"
#include "core/text/Tokenizer.h"

#include <QRegularExpression>
#include <QSet>

namespace tickmark {
namespace {

constexpr int fewestCompanies = 3;
constexpr int longestChineseWord = 4;

/// By term: how many companies use it.
struct Usage
{
    std::vector<int> companiesOfTerm;
    int companies = 0;
};

Usage usageOf(const TextRows& rows)
{
    const Corpus& corpus = *rows.corpus;
    std::map<int, std::vector<int>> bagsByCompany;
    for (size_t row = 0; row < rows.bags.size(); ++row)
        bagsByCompany[rows.panel->row(rows.panelRows[row]).company].push_back(rows.bags[row]);
    Usage usage{std::vector<int>(corpus.terms.size()), int(bagsByCompany.size())};
    std::vector<int> lastUser(corpus.terms.size(), -1);
    for (const auto& [company, bags] : bagsByCompany) {
        for (const int bag : bags) {
            for (const FormCount& entry : corpus.bag(bag)) {
                const int term = corpus.termOf[entry.form];
                usage.companiesOfTerm[term] += std::exchange(lastUser[term], company) != company;
            }
        }
    }
    return usage;
}

/// Every word into which a text might break the name.
QStringList wordsOfName(const QString& name)
{
    static const QRegularExpression nonLetters(R"([^\p{L}\p{M}]+)");
    const QString folded = foldedWord(name);
    const QStringList runs = folded.split(nonLetters, Qt::SkipEmptyParts);
    QStringList words = runs + QStringList{runs.join(QString())};
    for (const Stretch piece : piecesOf(folded))
        words << foldedWord(piece.in(folded));
    // Where Chinese words break depends on the words around them.
    for (const QString& run : runs) {
        for (qsizetype start = 0; start < run.size() && run[start].script() == QChar::Script_Han; ++start) {
            for (int length = 2; length <= longestChineseWord; ++length)
                words << run.mid(start, length);
        }
    }
    return words;
}

} // namespace

std::vector<bool> identifyingTerms(const TextRows& rows)
{
    const Corpus& corpus = *rows.corpus;
    QSet<QString> nameWords;
    QSet<QString> wholeNames;
    for (const QString& name : rows.panel->companies() + rows.panel->documents().otherNames()) {
        wholeNames << looseCompanyKey(name);
        for (const QString& word : wordsOfName(name))
            nameWords << word;
    }
    const Usage usage = usageOf(rows);
    std::vector<bool> identifies;
    for (const int users : usage.companiesOfTerm)
        identifies.push_back(users < fewestCompanies);
    for (int form = 0; form < corpus.words.size(); ++form) {
        const int term = corpus.termOf[form];
        const QString& word = corpus.words[form];
        if (!nameWords.contains(word) && !nameWords.contains(corpus.terms[term]))
            continue;
        const bool isOrdinary = 2 * usage.companiesOfTerm[term] > usage.companies &&
                                isEnglishLemma(corpus.terms[term]) && !wholeNames.contains(word);
        identifies[term] = identifies[term] || !isOrdinary;
    }
    return identifies;
}

} // namespace tickmark
