#include "core/import/words/Vocabulary.h"

#include "core/support/Files.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QSet>

#include <map>

namespace tickmark::importing {
namespace {

/// Lower case, without accents, and split at anything but letters and digits. "%", "<" and ">" are words.
QStringList plainWordsOf(const QString& text)
{
    const bool isAscii = std::ranges::all_of(text, [](QChar letter) { return letter.unicode() < 0x80; });
    const QString letters =
        isAscii ? text : text.normalized(QString::NormalizationForm_KD).replace(u'ß', "ss");
    const bool mayHaveHumps = !letters.contains(' ');
    QStringList words;
    QString word;
    const auto endWord = [&] {
        if (!word.isEmpty())
            words << std::exchange(word, {});
    };
    for (qsizetype at = 0; at < letters.size(); ++at) {
        const QChar letter = letters[at];
        const QChar next = at + 1 < letters.size() ? letters[at + 1] : QChar(' ');
        const bool isApostrophe = letter == '\'' || letter == u'’';
        const bool joinsInitials =
            (letter == '&' || letter == '/') && word.size() <= 2 && !word.isEmpty() && next.isLetter();
        if (letter.isLetterOrNumber() || joinsInitials) {
            word += letter.toLower();
            if (mayHaveHumps && letter.isLower() && next.isUpper())
                endWord();
        } else if (!letter.isMark() && !(isApostrophe && next.toLower() == 's')) {
            endWord();
            if (letter == '%' || letter == '<' || letter == '>')
                words << letter;
        }
    }
    endWord();
    return words;
}

QString singular(QString word)
{
    constexpr int shortestPlural = 4;
    if (word.size() < shortestPlural || !word.endsWith('s') || word.endsWith(u"ss"))
        return word;
    if (word.endsWith(u"ies"))
        return word.chopped(3) + 'y';
    return word.chopped(word.endsWith(u"xes") || word.endsWith(u"sses") ? 2 : 1);
}

/// What each abbreviation or other spelling stands for. A filler stands for nothing.
const QHash<QString, QStringList>& spellings()
{
    static const auto all = [] {
        QHash<QString, QStringList> read;
        for (const QJsonObject& language : languages()) {
            for (const QString& filler : entriesOf(language["fillers"]))
                read.insert(filler, {});
            const QJsonObject listed = language["spellings"].toObject();
            for (auto each = listed.begin(); each != listed.end(); ++each) {
                for (const QString& spelling : entriesOf(*each))
                    read.insert(singular(spelling), each.key().split(' '));
            }
        }
        return read;
    }();
    return all;
}

} // namespace

const std::vector<QJsonObject>& languages()
{
    static const auto all = [] {
        std::vector<QJsonObject> read;
        for (const QString name : {"english", "chinese", "german", "french", "spanish", "portuguese"})
            read.push_back(jsonResource("languages/" + name + ".json").object());
        return read;
    }();
    return all;
}

QStringList entriesOf(const QJsonValue& list)
{
    QStringList entries = list.toString().split('|', Qt::SkipEmptyParts);
    for (const auto& part : list.toArray())
        entries += part.toString().split('|');
    return entries;
}

QStringList wordsOf(const QString& text)
{
    const QStringList plain = plainWordsOf(text);
    QStringList words;
    for (const QString& each : plain) {
        const QString word = singular(each);
        // Alone, two letters are more likely a code or a ticker.
        const auto spelling =
            plain.size() > 1 || word.size() > 2 ? spellings().constFind(word) : spellings().cend();
        if (spelling == spellings().cend())
            words << word;
        else
            words += *spelling;
    }
    return words;
}

QString captionKey(const QString& caption)
{
    return wordsOf(caption).join(QString());
}

int wordRank(const QString& list, const QString& text)
{
    constexpr int longestWord = 200;
    static const auto lists = [] {
        QHash<QString, QHash<QString, int>> all;
        for (const QJsonObject& language : languages()) {
            const QJsonObject listed = language["words"].toObject();
            for (auto each = listed.begin(); each != listed.end(); ++each) {
                QHash<QString, int>& ranks = all[each.key()];
                for (const QString& word : entriesOf(*each)) {
                    if (const QString key = captionKey(word); !ranks.contains(key) && !key.isEmpty())
                        ranks.insert(key, int(ranks.size()));
                }
            }
        }
        return all;
    }();
    const auto words = lists.constFind(list);
    return words == lists.cend() || text.size() > longestWord ? -1 : words->value(captionKey(text), -1);
}

QRegularExpression caseless(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

const QRegularExpression& patternOf(std::string_view name)
{
    static const auto patterns = [] {
        std::map<QString, QStringList> alternatives;
        for (const QJsonObject& language : languages()) {
            const QJsonObject listed = language["patterns"].toObject();
            for (auto each = listed.begin(); each != listed.end(); ++each)
                alternatives[each.key()] += each->toVariant().toStringList();
        }
        std::map<std::string, QRegularExpression, std::less<>> all;
        for (const auto& [key, parts] : alternatives)
            all.emplace(key.toStdString(), caseless("(?|" + parts.join('|') + ')'));
        return all;
    }();
    const auto found = patterns.find(name);
    if (found == patterns.end())
        qFatal("No language has the pattern %s", std::string(name).c_str());
    return found->second;
}

} // namespace tickmark::importing
