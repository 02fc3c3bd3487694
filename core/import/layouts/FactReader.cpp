#include "core/import/layouts/FactReader.h"

#include "core/import/layouts/AnnualPeriods.h"
#include "core/import/layouts/SourceBuilder.h"
#include "core/support/Text.h"

#include <QSet>

namespace tickmark::importing {
namespace {

/// A first or changed fiscal year may run to eighteen months.
bool isYearLong(const Fact& fact)
{
    return fact.days >= 350 && fact.days <= 560;
}

/// Whether two statements of one fact differ only by rounding.
bool areConsistent(const Fact& first, const Fact& second)
{
    const int decimals = std::clamp(std::min(first.decimals, second.decimals), -15, 15);
    return first.decimals == second.decimals
               ? first.value == second.value
               : std::abs(first.value - second.value) <= 0.5 * std::pow(10.0, -decimals);
}

class FactReader
{
public:
    FactReader(const FactSet& set, const ImportOptions& options, Findings& findings)
        : m_set(set), m_options(options), m_findings(findings), m_byReport(set.reports.size()),
          m_lines(size_t(set.tags.all().size()))
    {
        for (size_t tag = 0; Line & line : m_lines) {
            line.mapping.caption = set.tags.all()[qsizetype(tag++)];
            line.match = matchConcept(line.mapping.caption);
            line.decide(options.roles, {});
        }
        for (const Fact& fact : set.facts) {
            m_byReport[fact.report].push_back(&fact);
            if (isYearTotal(fact) && !set.reports[fact.report].isInterim)
                m_yearEndMonths[set.reports[fact.report].company].insert(yearEndMonthOf(fact.end));
        }
    }

    Result<Source> read(Progress progress)
    {
        for (size_t report = 0; report < m_byReport.size(); ++report) {
            TRY(progress.check());
            readReport(m_set.reports[report], m_byReport[report]);
            progress.advance(1.0 / double(m_byReport.size()));
        }
        if (m_builder.source().rows.empty())
            return Error{{},
                         tr("The file has no figures for a whole fiscal year or its end."),
                         tr("Import an annual report.")};
        for (const auto& [reason, count] : m_skipped)
            m_findings.skip({}, tr("%1: %2 facts").arg(reason, formatNumber(count)));
        std::ranges::stable_partition(m_lines, [](const Line& line) { return line.match.item != nullptr; });
        for (std::vector<Line>* lines : {&m_lines, &m_conflicts}) {
            for (Line& line : *lines) {
                if (!line.entries.empty())
                    m_builder.addLine(std::move(line));
            }
        }
        if (!m_industries.levels.isEmpty())
            m_builder.source().columns.push_back({m_industries});
        return m_builder.finish(m_options, m_findings);
    }

private:
    /// Only a statement's total marks a year: a note may give any twelve months.
    [[nodiscard]] bool isYearTotal(const Fact& fact) const
    {
        const LineItem* item = m_lines[fact.tag].match.item;
        return item && item->isTotal && isYearLong(fact);
    }

    [[nodiscard]] QSet<int> yearEndMonthsOf(const Report& report, const std::vector<const Fact*>& facts) const
    {
        if (const int stated = m_options.yearEndMonth ? m_options.yearEndMonth : report.yearEndMonth)
            return {stated};
        if (m_yearEndMonths.contains(report.company))
            return m_yearEndMonths.value(report.company);
        std::vector<Candidate> interims;
        for (const Fact* fact : facts) {
            if (fact->days > 0 && fact->days < 350)
                interims.push_back({{.end = fact->end, .months = qRound(fact->days / 30.44)}});
        }
        return {evidentYearEnd(interims)};
    }

    /// The days on which the report's fiscal years end, each with the length of its flows (0 for none).
    [[nodiscard]] std::map<QDate, int> yearsOf(const Report& report,
                                               const std::vector<const Fact*>& facts) const
    {
        const QSet<int> months = yearEndMonthsOf(report, facts);
        const bool hasFlows = std::ranges::any_of(facts, [](const Fact* fact) { return fact->days > 0; });
        std::map<QDate, int> years;
        for (const Fact* fact : facts) {
            const LineItem* item = m_lines[fact->tag].match.item;
            const bool isYearEnd =
                months.contains(yearEndMonthOf(fact->end)) || (!hasFlows && !report.isInterim);
            // An opening balance of cash or equity alone does not make a year.
            const bool isBalanceSheet =
                item && item->isTotal && item->id.contains("assets") && fact->days == 0 && isYearEnd;
            const bool isYear = isYearTotal(*fact) && (!report.isInterim || (isYearEnd && fact->days < 380));
            if (isBalanceSheet)
                years.try_emplace(fact->end, 0);
            else if (isYear &&
                     (years[fact->end] == 0 || std::abs(fact->days - 365) < std::abs(years[fact->end] - 365)))
                years[fact->end] = fact->days;
        }
        return years;
    }

    void readReport(const Report& report, std::vector<const Fact*> facts)
    {
        const std::map<QDate, int> years = yearsOf(report, facts);
        std::map<int, int> uses;
        for (const Fact* fact : facts)
            uses[fact->currency] += fact->currency >= 0;
        const int currency =
            uses.empty() ? -1 : std::ranges::max_element(uses, {}, &std::pair<const int, int>::second)->first;
        std::erase_if(facts, [&](const Fact* fact) {
            const auto year = years.find(fact->end);
            const bool isAnnual =
                year != years.end() &&
                (fact->days == 0 || (isYearLong(*fact) && std::abs(fact->days - year->second) <= 10));
            const bool isForeign = fact->currency >= 0 && fact->currency != currency;
            if (!isAnnual || isForeign)
                ++m_skipped[isAnnual ? tr("In a second currency") : tr("Not for a fiscal year or its end")];
            return !isAnnual || isForeign;
        });
        std::ranges::stable_sort(facts, {}, [](const Fact* fact) {
            return std::tuple(fact->tag, fact->end, -qint64(fact->decimals));
        });

        std::map<QDate, int> rows;
        for (const auto& [end, days] : years) {
            const int yearsLater = fiscalYearOf(years.rbegin()->first) - fiscalYearOf(end) + report.isInterim;
            rows[end] = m_builder.rowFor(m_findings.company.isEmpty() ? report.company : m_findings.company,
                                         {.end = end, .months = qRound(days / 30.44)},
                                         {yearsLater, report.filed}, m_set.currencies.all().value(currency));
            noteIndustry(report.industry);
        }
        int place = 0;
        for (const Fact* kept = nullptr; const Fact* fact : facts) {
            Line& line = m_lines[fact->tag];
            if (!kept || kept->tag != fact->tag)
                place = m_builder.addPlace(report.name.isEmpty() ? line.mapping.caption
                                                                 : report.name + ", " + line.mapping.caption);
            if (kept && kept->tag == fact->tag && kept->end == fact->end) {
                if (!areConsistent(*kept, *fact))
                    noteConflict(line, *kept, *fact, place, rows[fact->end]);
                continue;
            }
            kept = fact;
            line.entries.push_back({rows[fact->end], fact->value, place});
            if (fact->currency >= 0 && !line.mapping.caption.contains("PerShare") &&
                !line.mapping.caption.contains("Price"))
                line.statement = fact->days == 0 ? Statement::Balance : Statement::Income;
        }
    }

    void noteIndustry(const QString& industry)
    {
        if (!industry.isEmpty() && !m_industries.levels.contains(industry))
            m_industries.levels.append(industry);
        m_industries.values.resize(m_builder.source().rows.size(),
                                   industry.isEmpty() ? missing
                                                      : double(m_industries.levels.indexOf(industry)));
    }

    void noteConflict(const Line& line, const Fact& kept, const Fact& other, int place, int row)
    {
        if (line.match.item)
            m_findings.warnings.append(
                tr("%1 at %2 is given as both %3 and %4. The first is used, and both are kept.")
                    .arg(line.mapping.caption, kept.end.toString(Qt::ISODate), formatBrief(kept.value),
                         formatBrief(other.value)));
        const QString caption = tr("%1 (conflicting value)").arg(line.mapping.caption);
        m_conflicts.push_back({.mapping = {caption, caption, {Role::Kind::Unmatched}},
                               .statement = line.statement,
                               .entries = {{row, other.value, place}}});
    }

    const FactSet& m_set;
    const ImportOptions& m_options;
    Findings& m_findings;
    std::vector<std::vector<const Fact*>> m_byReport;
    std::vector<Line> m_lines; ///< By tag.
    std::vector<Line> m_conflicts;
    QHash<QString, QSet<int>> m_yearEndMonths; ///< By company.
    std::map<QString, int> m_skipped;
    Column m_industries{.kind = ColumnKind::Industry, .id = "sic"};
    SourceBuilder m_builder;
};

} // namespace

Result<Source> readFacts(const FactSet& set, const QString& fileName, const ImportOptions& options,
                         Findings& findings, Progress progress)
{
    findings.layout = Layout::Facts;
    if (!set.reports.empty() && std::ranges::count(set.reports, set.reports.front().company,
                                                   &Report::company) == std::ssize(set.reports))
        TRY(findings.settleCompany(set.reports.front().company, fileName, options));
    return FactReader(set, options, findings).read(progress);
}

} // namespace tickmark::importing
