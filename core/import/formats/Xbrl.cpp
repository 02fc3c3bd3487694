#include "core/import/formats/Xbrl.h"

#include "core/import/Captions.h"
#include "core/import/formats/Xml.h"
#include "core/statements/Source.h"
#include "core/support/Text.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

struct Context
{
    QDate start;
    QDate end;
    QString entity;
    bool isWhole = true; ///< No dimension narrows it, unless to the group as a whole.
};

/// A fact as it is written, which may come before its context and its unit.
struct Tagged
{
    int depth = 0;
    QString tag;
    QString context;
    QString unit; ///< Empty for text.
    QString format;
    QString decimals;
    int scale = 0;
    bool isNegative = false;
    std::string text;
};

/// Empty where the text is not a number in its declared format.
std::optional<double> valueOf(const Tagged& tagged)
{
    QString text = toText(trimmed(tagged.text));
    const QString format = tagged.format.section(':', -1).remove('-').toLower();
    if (format.contains("zero") || format.contains("dash") ||
        (format.contains("words") && (text.startsWith("no", Qt::CaseInsensitive) || text == "nil")))
        return 0;
    if (!format.isEmpty()) {
        static const QRegularExpression notPointed("[^0-9.]");
        if (format.contains("commadecimal") || format.endsWith("comma"))
            text.remove('.').replace(',', '.');
        text.remove(notPointed);
    }
    bool isNumber = false;
    const double value =
        (tagged.scale == 0 ? text : text + 'e' + QString::number(tagged.scale)).toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(tagged.isNegative ? 0 - value : value)
                                            : std::nullopt;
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
        FactSet set{.reports = {{}}};
        Report& report = set.reports.front();
        int nameRank = INT_MAX;
        for (const Tagged& tagged : m_facts) {
            const auto context = m_contexts.constFind(tagged.context);
            if (context == m_contexts.cend())
                return Error{
                    tagged.tag,
                    tr("The facts refer to contexts that the file does not define, so they have no dates. It "
                       "is probably one part of a filing in several documents."),
                    tr("Import the filing's zip archive or its XBRL instance instead.")};
            if (!context->isWhole || !context->end.isValid())
                continue;
            if (report.company.isEmpty())
                report.company = context->entity;
            if (tagged.unit.isEmpty())
                describeReport(tagged, report, nameRank);
            else
                TRY(addFact(tagged, *context, set));
        }
        return set;
    }

private:
    void start(const XmlElement& element)
    {
        ++m_depth;
        m_text.clear();
        const std::string_view name = element.name();
        if (name == "context" || name == "unit") {
            m_id = toText(element.attribute("id"));
            m_context = {};
            m_measure.clear();
        } else if (const std::string_view context = element.attribute("contextRef");
                   !context.empty() && element.attribute("nil") != "true" &&
                   element.attribute("nil") != "1") {
            const bool isInline = name == "nonFraction" || name == "nonNumeric";
            m_open.push_back({m_depth, toText(isInline ? element.attribute("name") : element.qualifiedName()),
                              toText(context), toText(element.attribute("unitRef")),
                              toText(element.attribute("format")), toText(element.attribute("decimals")),
                              toText(element.attribute("scale")).toInt(), element.attribute("sign") == "-"});
        }
    }

    void addText(std::string_view part)
    {
        constexpr size_t longest = 300; // of a name or a number; notes are not read
        m_text.append(part.substr(0, longest - m_text.size()));
        for (Tagged& open : m_open)
            open.text.append(part.substr(0, longest - open.text.size()));
        if (trimmed(m_text).empty())
            m_text.clear();
    }

    Result<void> end(std::string_view name)
    {
        const auto text = [this] { return toText(trimmed(m_text)); };
        if (!m_open.empty() && m_open.back().depth == m_depth) {
            m_facts.push_back(std::move(m_open.back()));
            m_open.pop_back();
        } else if (name == "startDate") {
            m_context.start = QDate::fromString(text().left(10), Qt::ISODate);
        } else if (name == "endDate" || name == "instant") {
            m_context.end = QDate::fromString(text().left(10), Qt::ISODate);
        } else if (name == "identifier") {
            m_context.entity = text();
        } else if (name == "explicitMember" || name == "typedMember") {
            m_context.isWhole &=
                text().section(':', -1) == "ConsolidatedMember" || text().section(':', -1) == "Consolidated";
        } else if (name == "context") {
            m_contexts.insert(m_id, m_context);
        } else if (name == "measure" && m_measure.isEmpty()) {
            m_measure = text();
        } else if (name == "unit") {
            m_currencies.insert(m_id, m_measure.contains("iso4217", Qt::CaseInsensitive)
                                          ? m_measure.section(':', -1).toUpper()
                                          : QString());
        }
        --m_depth;
        return {};
    }

    static void describeReport(const Tagged& tagged, Report& report, int& nameRank)
    {
        const QString name = tagged.tag.section(':', -1);
        const QString text = toText(tagged.text).simplified();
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

    Result<void> addFact(const Tagged& tagged, const Context& context, FactSet& set) const
    {
        const std::optional<double> value = valueOf(tagged);
        if (!value && matchConcept(tagged.tag).item)
            return Error{tagged.tag, tr("\"%1\" is not a number.").arg(toText(tagged.text).left(40)),
                         tr("Ask for a corrected filing.")};
        if (!value)
            return {};
        bool isRounded = false;
        const int decimals = tagged.decimals.toInt(&isRounded);
        const QString currency = m_currencies.value(tagged.unit);
        set.facts.push_back({.tag = set.tags.numberOf(tagged.tag),
                             .currency = currency.isEmpty() ? -1 : set.currencies.numberOf(currency),
                             .days = context.start.isValid() ? int(context.start.daysTo(context.end)) + 1 : 0,
                             .end = context.end,
                             .value = *value,
                             .decimals = isRounded ? decimals : INT_MAX});
        return {};
    }

    int m_depth = 0;
    std::string m_text; ///< Since the last start tag.
    QString m_id;
    QString m_measure;
    Context m_context;
    std::vector<Tagged> m_open; ///< Inline facts may nest.
    std::vector<Tagged> m_facts;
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
