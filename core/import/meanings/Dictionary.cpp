#include "core/import/meanings/Dictionary.h"

#include "core/support/Files.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <set>

namespace tickmark::importing {
namespace {

using Pattern = QRegularExpression;

struct Entry
{
    CaptionMatch match;
    CaptionContext only; ///< Where the caption has this meaning; anywhere, if empty.
};

using Dictionary = QHash<QString, std::vector<Entry>>;

/// Reads a caption with its marks, such as "+borrowings@current_liabilities". docs/importing.md gives them.
Entry readEntry(const LineItem& item, const QString& written)
{
    const QString marks = written.first(
        std::ranges::find_if(written, [](QChar letter) { return !QStringView(u"+-~*").contains(letter); }) -
        written.begin());
    const qsizetype at = written.indexOf('@');
    Entry entry{{.item = &item,
                 .isPart = marks.contains('+'),
                 .isNegated = marks.contains('-'),
                 .isLoose = marks.contains('~'),
                 .needsAdjusting = marks.contains('*'),
                 .certainty = Certainty::Certain,
                 .entry = written.left(at).mid(marks.size())}};
    const QString& text = entry.match.entry;
    const bool isCsmarCode = text.size() == 10 && text[1].isDigit();
    entry.match.isChinese = isCsmarCode || text.front().script() == QChar::Script_Han;
    if (at < 0)
        return entry;
    const QString place = written.mid(at + 1);
    if (statementIds().contains(place))
        entry.only.statement = Statement(statementIds().indexOf(place));
    else if (const std::optional<Section> section = sectionWithId(place))
        entry.only.section = *section;
    else
        qFatal("The dictionary names no section in %s", qUtf8Printable(written));
    return entry;
}

/// Each item's list is best first.
void addLists(Dictionary& dictionary, const QJsonObject& lists, bool isCode, QString (*keyOf)(const QString&))
{
    for (auto list = lists.begin(); list != lists.end(); ++list) {
        const LineItem* item = findLineItem(list.key());
        if (!item)
            qFatal("The dictionary names no line item in %s", qUtf8Printable(list.key()));
        int rank = 0;
        for (bool followsPart = false; const QString& written : entriesOf(*list)) {
            Entry entry = readEntry(*item, written);
            rank += !(std::exchange(followsPart, entry.match.isPart) && entry.match.isPart);
            entry.match.rank = rank;
            entry.match.isCode = isCode;
            dictionary[keyOf(entry.match.entry)].push_back(entry);
        }
    }
}

const Dictionary& captions()
{
    static const Dictionary dictionary = [] {
        Dictionary all;
        for (const QJsonObject& language : languages())
            addLists(all, language["captions"].toObject(), false, captionKey);
        for (const LineItem& item : lineItems())
            all[captionKey(item.name)].push_back(
                {{.item = &item, .rank = 1, .certainty = Certainty::Certain}});
        return all;
    }();
    return dictionary;
}

/// Codes are not words, so only their case and punctuation are ignored.
QString codeKey(const QString& code)
{
    return code.toLower().removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
}

const Dictionary& codes()
{
    static const Dictionary dictionary = [] {
        Dictionary all;
        addLists(all, jsonResource("captions/codes.json").object(), true, codeKey);
        return all;
    }();
    return dictionary;
}

/// The meaning that is particular to the place, or else the general one.
CaptionMatch lookUp(const Dictionary& dictionary, const QString& key, CaptionContext context)
{
    const auto entries = dictionary.constFind(key);
    if (entries == dictionary.cend())
        return {};
    CaptionMatch general;
    for (const Entry& entry : *entries) {
        const Statement home = entry.match.item->statement;
        if (entry.only.section != Section::None) {
            if (isWithin(context.section, entry.only.section))
                return entry.match;
        } else if (entry.only.statement) {
            if (entry.only.statement == context.statement)
                return entry.match;
        } else if (!general.item &&
                   (!context.statement || home == Statement::Other || home == context.statement)) {
            general = entry.match;
        }
    }
    return general;
}

const std::vector<std::pair<Pattern, QString>>& phrases()
{
    static const auto all = [] {
        std::vector<std::pair<Pattern, QString>> read;
        for (const QJsonObject& language : languages()) {
            for (const auto& entry : language["phrases"].toArray())
                read.emplace_back(caseless(entry.toArray().at(0).toString()),
                                  entry.toArray().at(1).toString());
        }
        return read;
    }();
    return all;
}

/// The keys to try for a caption: without its numbering and unit, without its asides, and then reworded.
QStringList keysOf(QString text)
{
    // The stages ask about the same caption many times.
    constexpr int mostRemembered = 20'000;
    thread_local QHash<QString, QStringList> known;
    if (const auto found = known.constFind(text); found != known.cend())
        return *found;
    if (known.size() > mostRemembered)
        known.clear();
    QStringList& keys = known[text];
    static const Pattern lead = caseless("^(?:" + patternOf("lead").pattern() + R"(\s*)+)");
    keys += captionKey(text.remove(lead).remove(patternOf("caption_unit")));
    const auto reworded = [](QString words) {
        words = words.simplified();
        for (const auto& [pattern, wording] : phrases())
            words.replace(pattern, wording);
        return words;
    };
    // An aside may be what tells net plant from gross, so the whole caption is reworded first.
    keys += captionKey(reworded(text));
    const QString whole = text;
    for (const char* aside : {"bracketed_aside", "trailing_aside", "trailing_total"})
        keys += captionKey(text.remove(patternOf(aside)));
    keys += text == whole ? keys.front() : captionKey(reworded(text));
    keys += captionKey(text.remove(patternOf("total_of")));
    keys.removeDuplicates();
    return keys;
}

} // namespace

CaptionMatch matchCaption(const QString& caption, CaptionContext context)
{
    constexpr int longestCaption = 600;
    if (caption.isEmpty() || caption.size() > longestCaption)
        return {};
    const QString text = caption.normalized(QString::NormalizationForm_KC).simplified();
    if (const LineItem* named = findLineItem(text); named && !context.statement && !context.isCoded)
        return {.item = named, .certainty = Certainty::Certain};
    if (CaptionMatch code = context.isCoded ? lookUp(codes(), codeKey(text), context) : CaptionMatch();
        code.item)
        return code;
    const QStringList keys = keysOf(text);
    if (CaptionMatch exact = lookUp(captions(), keys.front(), context); exact.item)
        return exact;
    if (CaptionMatch code = lookUp(codes(), codeKey(text), context); code.item)
        return code;
    for (const QString& key : keys.mid(1)) {
        if (CaptionMatch reworded = lookUp(captions(), key, context); reworded.item) {
            reworded.certainty = Certainty::Likely;
            return reworded;
        }
    }
    return {};
}

CaptionMatch matchConcept(const QString& name)
{
    constexpr int rankOfOwnConcepts = 100;
    static const Dictionary concepts = [] {
        Dictionary all;
        addLists(all, jsonResource("captions/concepts.json").object(), false,
                 [](const QString& each) { return each; });
        return all;
    }();
    const QString local = name.section(':', -1);
    const bool isIfrs = name.startsWith("ifrs");
    CaptionMatch match =
        lookUp(concepts, isIfrs && concepts.contains("ifrs:" + local) ? "ifrs:" + local : local, {});
    if (match.item && !isIfrs && !name.startsWith("us-gaap:") && local != name) {
        match.rank += rankOfOwnConcepts;
        match.certainty = Certainty::Likely;
    }
    return match;
}

QSet<QString> entriesContaining(const QString& entry)
{
    static const auto containers = [] {
        QMultiHash<QString, QString> all;
        const QJsonObject file = jsonResource("captions/contains.json").object();
        for (auto outer = file.begin(); outer != file.end(); ++outer) {
            for (const QString& inner : entriesOf(*outer))
                all.insert(inner, outer.key());
        }
        return all;
    }();
    QSet<QString> found;
    for (const QString& outer : containers.values(entry))
        found += entriesContaining(outer) << outer;
    return found;
}

QStringList synonymsOf(const LineItem& item)
{
    QStringList synonyms;
    for (const QJsonObject& language : languages()) {
        for (const QString& written : entriesOf(language["captions"][item.id]))
            synonyms << readEntry(item, written).match.entry;
    }
    return synonyms;
}

std::optional<Statement> statementOfCaptions(const QStringList& captions)
{
    std::map<Statement, std::set<const LineItem*>> items;
    bool hasOtherTotals = false;
    for (const QString& caption : captions) {
        const LineItem* item = matchCaption(caption).item;
        if (!item || item->statement == Statement::Other)
            continue;
        items[item->statement].insert(item);
        // A cash flow statement repeats the profit and names working capital, but has no sales or balance
        // totals.
        hasOtherTotals |= item->isTotal && (item->statement == Statement::Balance || item->id == "revenue" ||
                                            item->id == "gross_profit");
    }
    const size_t income = items[Statement::Income].size();
    const size_t balance = items[Statement::Balance].size();
    const size_t flows = items[Statement::CashFlow].size();
    if (!hasOtherTotals && items[Statement::CashFlow].contains(findLineItem("operating_cash_flow")) &&
        (flows >= 3 || balance == 0))
        return Statement::CashFlow;
    if (flows == 0 && (income == 0) != (balance == 0))
        return income > 0 ? Statement::Income : Statement::Balance;
    return std::nullopt;
}

} // namespace tickmark::importing
