#include "core/import/meanings/Meanings.h"

#include "core/import/meanings/CaptionMatcher.h"
#include "core/support/Text.h"

#include <QJsonArray>

namespace tickmark::importing {
namespace {

/// A word that a caption must have, or must lack. With `isFragment` it may be part of a longer one.
struct Keyword
{
    QString text;
    bool isFragment = false;
    bool isForbidden = false;
};

struct Cue
{
    CaptionMatch match;
    std::vector<Keyword> keywords;
};

/// Reads such as "+bank *loan !fee". docs/importing.md gives the marks.
Cue readCue(const LineItem* item, const QString& written)
{
    const bool isPart = written.startsWith('+');
    Cue cue{{.item = item,
             .isPart = isPart,
             .certainty = Certainty::Likely,
             .evidence = CaptionMatch::Evidence::Keywords}};
    QStringList shown;
    for (const QString& word : written.mid(isPart).split(' ')) {
        const Keyword& keyword =
            cue.keywords.emplace_back(Keyword{captionKey(word), word.contains('*'), word.startsWith('!')});
        if (!keyword.isForbidden)
            shown << QString(word).remove('*');
    }
    cue.match.entry = shown.join(' ');
    return cue;
}

const std::vector<Cue>& cues()
{
    static const auto all = [] {
        std::vector<Cue> read;
        for (const QJsonObject& language : languages()) {
            for (const auto& entry : language["keywords"].toArray()) {
                QJsonArray lists = entry.toArray();
                for (const QString& id : lists.takeAt(0).toString().split(' ')) {
                    if (!findLineItem(id))
                        qFatal("The keywords name no line item in %s", qUtf8Printable(id));
                    for (const QString& written : entriesOf(lists))
                        read.push_back(readCue(findLineItem(id), written));
                }
            }
        }
        return read;
    }();
    return all;
}

} // namespace

std::vector<CaptionMatch> likelyMeanings(const QString& caption, Statement statement)
{
    const QStringList words = wordsOf(QString(caption).remove(patternOf("trailing_aside")));
    const QString joined = words.join(QString());
    const auto isMet = [&](const Keyword& keyword) {
        return keyword.isForbidden !=
               (keyword.isFragment ? joined.contains(keyword.text) : words.contains(keyword.text));
    };
    std::vector<CaptionMatch> meanings;
    const auto isNew = [&](const LineItem* item) {
        // A cash flow statement adds back the depreciation of the income statement.
        const bool belongs = item->statement == statement ||
                             (statement == Statement::CashFlow && holds(Section::OperatingFlows, *item));
        return belongs && std::ranges::count(meanings, item, &CaptionMatch::item) == 0;
    };
    for (const Cue& cue : cues()) {
        if (isNew(cue.match.item) && std::ranges::all_of(cue.keywords, isMet))
            meanings.push_back(cue.match);
    }
    for (const auto [item, likelihood] : CaptionMatcher::shipped().guesses(caption, statement)) {
        if (isNew(item))
            meanings.push_back({.item = item,
                                .certainty = Certainty::Likely,
                                .evidence = CaptionMatch::Evidence::Similarity,
                                .likelihood = likelihood});
        else if (const auto known = std::ranges::find(meanings, item, &CaptionMatch::item);
                 known != meanings.end())
            known->likelihood += likelihood;
    }
    return meanings;
}

QString reasonFor(const CaptionMatch& match)
{
    switch (match.evidence) {
    case CaptionMatch::Evidence::Dictionary:
        return tr("the caption usually means this");
    case CaptionMatch::Evidence::Keywords:
        return tr("the caption says \"%1\"").arg(match.entry);
    case CaptionMatch::Evidence::Similarity:
        return tr("%1 in 100 similar captions mean this").arg(qRound(100 * match.likelihood));
    }
    return {};
}

} // namespace tickmark::importing
