#include "core/import/Captions.h"

#include "core/statements/Identities.h"
#include "core/support/Files.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace tickmark::importing {
namespace {

using Pattern = QRegularExpression;

const QStringList statementIds{"income", "balance", "cash_flow", "other"};
const QStringList sectionIds{"",
                             "current_assets",
                             "noncurrent_assets",
                             "assets",
                             "current_liabilities",
                             "noncurrent_liabilities",
                             "liabilities",
                             "equity"};

struct Entry
{
    CaptionMatch match;
    CaptionContext only; ///< Where the caption has this meaning; anywhere, if empty.
};

using Dictionary = QHash<QString, std::vector<Entry>>;

/// Each list is one string of captions between bars, best first. docs/importing.md gives the marks.
void addFile(Dictionary& dictionary, const QString& name, bool isCode, QString (*keyOf)(const QString&))
{
    static const Pattern chinese(R"(\p{Han}|[A-D]\d{9})");
    const QJsonObject file = jsonResource("captions/" + name).object();
    for (auto list = file.begin(); list != file.end(); ++list) {
        const LineItem* item = findLineItem(list.key());
        if (!item)
            qFatal("%s names no line item: %s", qUtf8Printable(name), qUtf8Printable(list.key()));
        for (int rank = 1; const QString& written : list->toVariant().toStringList().join('|').split('|')) {
            const QString place = written.section('@', 1);
            Entry entry{{item, rank++, written.startsWith('+'), isCode, written.startsWith('-'),
                         written.contains(chinese), Certainty::Certain}};
            if (statementIds.contains(place))
                entry.only.statement = Statement(statementIds.indexOf(place));
            else if (sectionIds.contains(place))
                entry.only.section = Section(sectionIds.indexOf(place));
            else
                qFatal("%s names no section: %s", qUtf8Printable(name), qUtf8Printable(written));
            const bool isMarked = entry.match.isPart || entry.match.isNegated;
            dictionary[keyOf(written.section('@', 0, 0).mid(isMarked))].push_back(entry);
        }
    }
}

const Dictionary& captions()
{
    static const Dictionary dictionary = [] {
        Dictionary all;
        addFile(all, "english.json", false, captionKey);
        addFile(all, "chinese.json", false, captionKey);
        addFile(all, "codes.json", true, captionKey);
        for (const LineItem& item : lineItems())
            all[captionKey(item.name)].push_back({{.item = &item, .rank = 1}});
        return all;
    }();
    return dictionary;
}

bool isOnSide(Section section, Section side)
{
    const auto sideOf = [](Section each) {
        return each <= Section::Assets        ? Section::Assets
               : each <= Section::Liabilities ? Section::Liabilities
                                              : each;
    };
    return section != Section::None && sideOf(section) == side;
}

CaptionMatch lookUp(const Dictionary& dictionary, const QString& key, CaptionContext context,
                    bool isSectionNeeded = false)
{
    CaptionMatch general;
    for (const Entry& entry : dictionary.value(key)) {
        const Statement home = entry.match.item->statement;
        if (entry.only.section != Section::None) {
            if (entry.only.section == context.section || isOnSide(context.section, entry.only.section))
                return entry.match;
        } else if (entry.only.statement) {
            if (entry.only.statement == context.statement)
                return entry.match;
        } else if (!general.item &&
                   (!context.statement || home == Statement::Other || home == context.statement)) {
            general = entry.match;
        }
    }
    return isSectionNeeded ? CaptionMatch() : general;
}

bool isInCurrentSection(const LineItem& item)
{
    return std::ranges::any_of(derivations(), [&](const Identity& rule) {
        return rule.isSection && rule.item->id.startsWith("current_") &&
               std::ranges::count(rule.terms, &item, &Identity::Term::item) > 0;
    });
}

/// The keys to try for a caption: as it stands, without its asides, and then reworded by phrases.json.
QStringList keysOf(QString text)
{
    // Layouts ask about the same caption many times.
    thread_local QHash<QString, QStringList> known;
    if (const auto found = known.constFind(text); found != known.cend())
        return *found;
    static const Pattern unit = caseless(
        R"([(\[](?:in )?(?:\W{0,2}|[A-Z]{3} ?|人民币)(?:'?000s?|k|m|mn|bn|thousands?|millions?|[百千万亿]*元)?[)\]]$|)"
        R"( (?:th|k|m|mil|bn) (?-i:[A-Z]{3})$)");
    static const std::array<Pattern, 3> trimmings{
        caseless(
            R"(\((?![^()]*(?:%|\bper\b|ratio|growth|non-?current|long[- ]term|diluted|增长|比))[^()]*\)|\[[^\[\]]*\])"),
        caseless(
            R"([,;:\-–—]?\s+(?:net of|less|after)\s+(?:an? )?(?:allowance|accumulated|reserve|provision|unamort|current).*|)"
            R"([,;:]\s*(?:\$|no par|par value).*|\s+notes? \d+$|(?<=[a-z])[\d*]$)"),
        caseless(R"([,\-–—]\s*(?:net|total)\s*$)")};
    static const auto phrases = [] {
        std::vector<std::pair<Pattern, QString>> all;
        for (const auto& entry : jsonResource("captions/phrases.json").array())
            all.emplace_back(caseless(entry.toArray().at(0).toString()), entry.toArray().at(1).toString());
        return all;
    }();
    if (known.size() > 20'000)
        known.clear();
    QStringList& keys = known[text];
    keys += captionKey(text.remove(unit));
    for (const Pattern& trimming : trimmings)
        keys += captionKey(text.remove(trimming));
    static const Pattern lead = caseless(R"(^(?:less|add)\b:?|:$)");
    text = text.remove(lead).simplified();
    for (const auto& [pattern, wording] : phrases)
        text.replace(pattern, wording);
    keys += captionKey(text);
    keys.removeDuplicates();
    return keys;
}

QString looseKey(const QString& text)
{
    QString key = text.normalized(QString::NormalizationForm_KC).toCaseFolded();
    return key.removeIf([](QChar letter) { return letter.isSpace() || letter == '_'; });
}

} // namespace

QRegularExpression caseless(const QString& pattern)
{
    return Pattern(pattern, Pattern::CaseInsensitiveOption);
}

QString captionKey(const QString& caption)
{
    static const Pattern lead(R"(^\s*(?:[*△▲]|\(?(?:[一二三四五六七八九十]+|\d{1,2}|[ivx]{1,4}|[a-h])[、.)]|)"
                              R"((?:其中|加|减|减去)\s*:|(?:less|add|plus)(?:\s*[:\-–]|\s))\s*)");
    static const Pattern filler(R"(\b(?:and|the|of)\b|['’]s\b|(?<!\w)&|&(?!\w)|[^\p{L}\p{N}%&])");
    static const Pattern humps(R"((?<=[a-z])(?=[A-Z]))");
    QString key = caption.normalized(QString::NormalizationForm_KC).replace('_', ' ');
    if (!key.contains(' '))
        key.replace(humps, " ");
    key = key.toLower();
    for (qsizetype before = 0; before != key.size();) {
        before = key.size();
        key.remove(lead);
    }
    return key.remove(filler).replace("isation", "ization");
}

CaptionMatch matchCaption(const QString& caption, CaptionContext context)
{
    if (caption.isEmpty() || caption.size() > 400)
        return {};
    const QString text = caption.normalized(QString::NormalizationForm_KC).simplified();
    if (const LineItem* named = findLineItem(text); named && !context.statement)
        return {.item = named, .certainty = Certainty::Certain};
    static const Pattern isCurrent = caseless("current|short|流动");
    if (context.section == Section::NoncurrentAssets || context.section == Section::NoncurrentLiabilities) {
        // "Deferred revenue" among long-term liabilities is not the current item of that name.
        const CaptionMatch anywhere = matchCaption(caption, {context.statement});
        if (anywhere.item && isInCurrentSection(*anywhere.item) && !text.contains(isCurrent))
            return lookUp(captions(), captionKey(text), context, true);
    }
    for (Certainty certainty = Certainty::Certain; const QString& key : keysOf(text)) {
        if (CaptionMatch match = lookUp(captions(), key, context); match.item) {
            match.certainty = certainty;
            return match;
        }
        certainty = Certainty::Likely;
    }
    return {};
}

CaptionMatch matchConcept(const QString& name)
{
    static const Dictionary concepts = [] {
        Dictionary all;
        addFile(all, "concepts.json", false, [](const QString& each) { return each; });
        return all;
    }();
    const QString local = name.section(':', -1);
    const bool isIfrs = name.startsWith("ifrs");
    CaptionMatch match =
        lookUp(concepts, isIfrs && concepts.contains("ifrs:" + local) ? "ifrs:" + local : local, {});
    const bool isStandard = isIfrs || name.startsWith("us-gaap:") || local == name;
    match.rank += isStandard ? 0 : 100;
    match.certainty = !match.item ? Certainty::None : isStandard ? Certainty::Certain : Certainty::Likely;
    return match;
}

int wordRank(const QString& list, const QString& text)
{
    static const auto lists = [] {
        QHash<QString, QHash<QString, int>> all;
        const QJsonObject file = jsonResource("captions/words.json").object();
        for (auto each = file.begin(); each != file.end(); ++each) {
            for (int rank = 0; const QString& word : each->toVariant().toStringList().join('|').split('|'))
                all[each.key()].insert(captionKey(word), rank++);
        }
        return all;
    }();
    const auto words = lists.constFind(list);
    return words == lists.cend() || text.size() > 200 ? -1 : words->value(captionKey(text), -1);
}

QString roleKey(const QString& caption, std::optional<Statement> statement)
{
    return statement ? caption + " @" + statementIds[int(*statement)] : caption;
}

bool isSameRoleKey(const QString& first, const QString& second)
{
    return looseKey(first) == looseKey(second);
}

std::optional<Role> chosenRole(const Roles& roles, const QString& caption, std::optional<Statement> statement)
{
    for (const QString& key : {roleKey(caption, statement), caption}) {
        if (const auto exact = roles.find(key); exact != roles.end())
            return exact->second;
        for (const auto& [written, role] : roles) {
            if (isSameRoleKey(written, key))
                return role;
        }
    }
    return std::nullopt;
}

} // namespace tickmark::importing
