#include "core/import/formats/Xbrl.h"

#include "core/import/formats/XbrlNumbers.h"
#include "core/import/formats/Xml.h"
#include "core/import/meanings/Dictionary.h"
#include "core/statements/Source.h"
#include "core/support/Text.h"

#include <QRegularExpression>
#include <QUrl>

namespace tickmark::importing {
namespace {

/// Whether a context says that its facts are consolidated.
enum class Scope { Entity, Group };

struct Context
{
    QDate start;
    QDate end;
    QString entity;
    QString scheme; ///< The register that `entity` is a number in.
    Scope scope = Scope::Entity;
    QStringList members; ///< What else narrows its facts, such as a segment.
};

/// A fact as it is written, which may come before its context and its unit, or the continuation of one.
struct Tagged
{
    int depth = 0;
    QString tag;     ///< Or the continuation's id.
    QString context; ///< Empty for a continuation.
    QString unit;    ///< Empty for text.
    QString format;
    QString decimals;
    QString scale;
    QString target; ///< One page may hold several reports. Empty for its main one.
    QString continuedAt;
    bool isNegative = false;
    std::string text;
};

constexpr size_t longestText = 300; ///< Of a name or a number; notes are not read.

void appendText(std::string& text, std::string_view part)
{
    if (text.empty())
        part.remove_prefix(std::min(part.find_first_not_of(" \t\r\n"), part.size()));
    text.append(part.substr(0, longestText - text.size()));
}

/// A period's last day. The midnight that starts a day also ends the one before (XBRL 2.1, 4.7.2).
QDate lastDayOf(const QString& text)
{
    return QDate::fromString(text.left(10), Qt::ISODate).addDays(text.mid(10, 9) == "T00:00:00" ? -1 : 0);
}

QString registerOf(const QString& scheme)
{
    return scheme.contains("CIK", Qt::CaseInsensitive) ? "cik" : QUrl(scheme).host().remove("www.");
}

/// The name of a fact that members narrow, such as "core:Creditors[WithinOneYear]", if the dictionary knows
/// it. Otherwise empty.
QString narrowedTag(const QString& tag, const QStringList& members)
{
    // "Due within a year" and "current" say the same thing.
    const bool areAlike = members.size() == 1 || std::ranges::all_of(members, [](const QString& each) {
                              return isWord("term_member", each);
                          });
    for (const QString& member : areAlike ? members : QStringList()) {
        QString narrowed = tag + '[' + member + ']';
        if (matchConcept(narrowed).item)
            return narrowed;
    }
    return {};
}

class XbrlReader
{
public:
    Result<void> parse(std::string_view text, Progress progress)
    {
        text = trimmed(text);
        const auto chunks = [&]() -> Result<std::string_view> {
            const std::string_view chunk = text.substr(0, 1 << 20);
            text.remove_prefix(chunk.size());
            return chunk;
        };
        return parseXml(chunks,
                        {.start = [this](const XmlElement& element) { start(element); },
                         .end = [this](std::string_view name) { return end(name); },
                         .text = [this](std::string_view part) { addText(part); }},
                        progress, "UTF-8");
    }

    Result<FactSet> finish()
    {
        TRY(keepMainFigures());
        FactSet set;
        Names entities;
        std::vector<int> nameRanks;
        for (const Tagged& tagged : m_facts) {
            const Context& context = *m_contexts.constFind(tagged.context);
            const int report = entities.numberOf(context.entity);
            if (report == std::ssize(set.reports)) {
                set.reports.push_back({.company = context.entity,
                                       .code = codeInRegister(registerOf(context.scheme), context.entity)});
                nameRanks.push_back(INT_MAX);
            }
            if (tagged.unit.isEmpty())
                describeReport(tagged, set.reports[report], nameRanks[report]);
            else
                TRY(addFact(tagged, context, report, set));
        }
        set.reports.resize(std::max<size_t>(set.reports.size(), 1));
        return set;
    }

private:
    /// Leaves out segments, the page's other reports, and a parent's own figures beside its group's.
    Result<void> keepMainFigures()
    {
        for (const Tagged& tagged : m_facts) {
            if (!m_contexts.contains(tagged.context))
                return Error{
                    tagged.tag,
                    tr("The facts refer to contexts that the file does not define, so they have no dates. It "
                       "is probably one part of a filing in several documents."),
                    tr("Import the filing's zip archive or its XBRL instance instead.")};
        }
        const auto scopeOf = [this](const Tagged& tagged) {
            return m_contexts.constFind(tagged.context)->scope;
        };
        for (Tagged& tagged : m_facts) {
            if (const QStringList& members = m_contexts.constFind(tagged.context)->members;
                !members.isEmpty())
                tagged.tag = narrowedTag(tagged.tag, members);
        }
        std::erase_if(m_facts, [&](const Tagged& tagged) {
            return tagged.tag.isEmpty() || !m_contexts.constFind(tagged.context)->end.isValid();
        });
        const auto rankOf = [&](const Tagged& tagged) {
            return std::tuple(tagged.unit.isEmpty(), tagged.target, scopeOf(tagged) != Scope::Group);
        };
        if (!m_facts.empty()) {
            const auto best = rankOf(*std::ranges::min_element(m_facts, {}, rankOf));
            std::erase_if(m_facts, [&](const Tagged& tagged) {
                return !tagged.unit.isEmpty() && rankOf(tagged) != best;
            });
        }
        return {};
    }

    void start(const XmlElement& element)
    {
        ++m_depth;
        m_text.clear();
        const std::string_view name = element.name();
        const auto attribute = [&](std::string_view key) { return toText(element.attribute(key)).trimmed(); };
        if (name == "context" || name == "unit") {
            m_id = attribute("id");
            m_context = {};
            m_measure.clear();
        } else if (name == "identifier") {
            m_context.scheme = attribute("scheme");
        } else if (name == "segment" || name == "scenario") {
            m_narrowingDepth = m_depth + 1;
        } else if (m_depth == m_narrowingDepth) {
            m_isBasis = isWord("basis_axis", attribute("dimension").section(':', -1));
        } else if (name == "exclude" && m_excludedDepth == 0) {
            m_excludedDepth = m_depth;
        } else if (name == "denominator" && !m_open.empty()) { // a fraction is no amount
            m_open.pop_back();
        } else if (name == "continuation") {
            m_open.push_back(
                {.depth = m_depth, .tag = attribute("id"), .continuedAt = attribute("continuedAt")});
        } else if (!element.attribute("contextRef").empty() && !element.isTrue("nil")) {
            const bool isInline = name == "nonFraction" || name == "nonNumeric";
            m_open.push_back({m_depth, isInline ? attribute("name") : toText(element.qualifiedName()),
                              attribute("contextRef"), attribute("unitRef"), attribute("format"),
                              attribute("decimals"), attribute("scale"), attribute("target"),
                              attribute("continuedAt"), attribute("sign") == "-"});
        }
    }

    void addText(std::string_view part)
    {
        appendText(m_text, part);
        for (Tagged& open : m_open) {
            if (open.depth > m_excludedDepth)
                appendText(open.text, part);
        }
    }

    Result<void> end(std::string_view name)
    {
        const auto text = [this] { return toText(trimmed(m_text)); };
        if (!m_open.empty() && m_open.back().depth == m_depth) {
            if (name == "continuation")
                m_continuations.insert(m_open.back().tag, m_open.back());
            else
                m_facts.push_back(std::move(m_open.back()));
            m_open.pop_back();
        } else if (m_depth == m_excludedDepth) {
            m_excludedDepth = 0;
        } else if (m_depth == m_narrowingDepth) {
            const QString member = text().section(':', -1);
            if (m_isBasis && member.startsWith("Consolidated"))
                m_context.scope = Scope::Group;
            else
                m_context.members << member;
        } else if (m_depth + 1 == m_narrowingDepth) {
            m_narrowingDepth = 0;
        } else if (name == "startDate") {
            m_context.start = QDate::fromString(text().left(10), Qt::ISODate);
        } else if (name == "endDate" || name == "instant") {
            m_context.end = lastDayOf(text());
        } else if (name == "identifier") {
            m_context.entity = text();
        } else if (name == "context") {
            m_contexts.insert(m_id, m_context);
        } else if (name == "measure" && m_measure.isEmpty()) {
            m_measure = text();
        } else if (name == "unit") {
            // Any prefix may stand for ISO 4217.
            static const QRegularExpression currency("(?::([A-Z]{3})|(?i:iso4217:(\\w+)))$");
            const QRegularExpressionMatch code = currency.match(m_measure);
            m_currencies.insert(m_id, code.captured(code.lastCapturedIndex()).toUpper());
        }
        --m_depth;
        return {};
    }

    [[nodiscard]] QString wholeTextOf(const Tagged& tagged) const
    {
        QString text = toText(tagged.text);
        auto next = m_continuations.constFind(tagged.continuedAt);
        for (int parts = 0; parts < 10 && next != m_continuations.cend(); ++parts) {
            text += ' ' + toText(next->text);
            next = m_continuations.constFind(next->continuedAt);
        }
        return text.simplified();
    }

    void describeReport(const Tagged& tagged, Report& report, int& nameRank) const
    {
        const QString name = tagged.tag.section(':', -1);
        const QString text = wholeTextOf(tagged);
        if (const int rank = wordRank("entity_name", name); rank >= 0 && rank < nameRank && !text.isEmpty()) {
            nameRank = rank;
            report.company = text;
        } else if (name == "DocumentType" || name == "DocumentFiscalPeriodFocus") {
            report.isInterim |= text.startsWith("10-Q") || text.startsWith('Q') || text.startsWith('H');
        } else if (name == "CurrentFiscalYearEndDate") {
            const QDate end = text.startsWith("--") ? QDate::fromString("2000" + text.mid(1), Qt::ISODate)
                                                    : readPeriod(text + " 2000").end;
            report.yearEndMonth = yearEndMonthOf(end);
        }
    }

    Result<void> addFact(const Tagged& tagged, const Context& context, int report, FactSet& set) const
    {
        const std::optional<double> value =
            xbrlNumber(toText(trimmed(tagged.text)), tagged.format, tagged.scale);
        if (!value && matchConcept(tagged.tag).item && trimmed(tagged.text).empty())
            set.emptyFacts << tagged.tag;
        else if (!value && matchConcept(tagged.tag).item)
            return Error{tagged.tag, tr("\"%1\" is not a number.").arg(toText(tagged.text).left(40)),
                         tr("Ask for a corrected filing.")};
        if (!value)
            return {};
        bool isRounded = false;
        const int decimals = tagged.decimals.toInt(&isRounded);
        const QString currency = m_currencies.value(tagged.unit);
        set.facts.push_back({.report = report,
                             .tag = set.tags.numberOf(tagged.tag),
                             .currency = currency.isEmpty() ? -1 : set.currencies.numberOf(currency),
                             .days = context.start.isValid() ? int(context.start.daysTo(context.end)) + 1 : 0,
                             .end = context.end,
                             .value = tagged.isNegative ? 0 - *value : *value,
                             .decimals = isRounded ? decimals : INT_MAX});
        return {};
    }

    int m_depth = 0;
    int m_narrowingDepth = 0; ///< Of the children of an open segment or scenario.
    int m_excludedDepth = 0;  ///< Of an open ix:exclude, whose text is no part of the facts around it.
    bool m_isBasis = false;   ///< The open dimension tells a group from its parent.
    std::string m_text;       ///< Since the last start tag.
    QString m_id;
    QString m_measure;
    Context m_context;
    std::vector<Tagged> m_open; ///< Inline facts may nest.
    std::vector<Tagged> m_facts;
    QHash<QString, Tagged> m_continuations;
    QHash<QString, Context> m_contexts;
    QHash<QString, QString> m_currencies;
};

} // namespace

bool isXbrl(std::string_view text)
{
    return trimmed(text).starts_with('<') && (text.find("contextRef") != std::string_view::npos ||
                                              text.find(":resources>") != std::string_view::npos);
}

bool isInlineXbrl(const QByteArray& text)
{
    return text.contains("/inlineXBRL");
}

Result<FactSet> readXbrl(std::span<const QByteArray> documents, Progress progress)
{
    XbrlReader reader;
    for (const QByteArray& document : documents)
        TRY(reader.parse({document.constData(), size_t(document.size())}, progress));
    return reader.finish();
}

} // namespace tickmark::importing
