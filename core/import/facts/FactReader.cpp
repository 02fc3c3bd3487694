#include "core/import/facts/FactReader.h"

#include "core/import/choice/SourceBuilder.h"
#include "core/import/tables/PeriodKinds.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

constexpr double daysInMonth = 30.44;
constexpr int daysInYear = 365;
constexpr int fewestDaysInYear = 350;
constexpr int mostDaysInYear = 560; ///< A first or changed fiscal year may run to eighteen months.
constexpr int daysOfLeeway = 15;

using Facts = std::vector<const Fact*>;

bool isYearLong(const Fact& fact)
{
    return fact.days >= fewestDaysInYear && fact.days <= mostDaysInYear;
}

int monthsOf(int days)
{
    return qRound(days / daysInMonth);
}

/// Whether two statements of one fact differ only by rounding.
bool areConsistent(const Fact& first, const Fact& second)
{
    const int decimals = std::clamp(std::min(first.decimals, second.decimals), -15, 15);
    return first.decimals == second.decimals
               ? first.value == second.value
               : std::abs(first.value - second.value) <= 0.5 * std::pow(10.0, -decimals);
}

/// The periods that one report has statements for, and the source's row for each.
struct ReportPeriods
{
    std::map<QDate, int> years;            ///< By their ends: the days that their flows cover, or 0.
    std::set<std::pair<QDate, int>> parts; ///< Their ends and months. Balances have 0.
    int yearEndMonth = 0;
    std::map<std::pair<QDate, int>, int> rows; ///< By end and months, with a whole year's as monthsInYear.

    /// The row that a fact belongs in, or -1.
    [[nodiscard]] int rowOf(const Fact& fact) const
    {
        const auto year = years.find(fact.end);
        const bool isAnnual =
            year != years.end() &&
            (fact.days == 0 ||
             (isYearLong(fact) && (year->second == 0 || std::abs(fact.days - year->second) <= daysOfLeeway)));
        if (!isAnnual && (fact.days >= fewestDaysInYear || (fact.days > 0 && monthsOf(fact.days) == 0)))
            return -1;
        const auto row = rows.find({fact.end, isAnnual ? monthsInYear : monthsOf(fact.days)});
        return row == rows.end() ? -1 : row->second;
    }
};

class FactReader
{
public:
    FactReader(const FactSet& set, const ImportOptions& options, ImportLog& log)
        : m_set(set), m_options(options), m_log(log), m_byReport(set.reports.size())
    {
        for (const QString& tag : set.tags.all())
            m_lines.push_back(Line::flat(tag, matchConcept(tag), options.roles));
        for (const Fact& fact : set.facts) {
            m_byReport[fact.report].push_back(&fact);
            if (isTotal(fact) && isYearLong(fact) && !set.reports[fact.report].isInterim)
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
                         tr("The file tags no totals of a balance sheet or an income statement."),
                         tr("Import a report that has the statements.")};
        for (const auto& [reason, count] : m_skipped)
            m_log.skip({}, tr("%1: %2 facts").arg(reason, formatNumber(count)));
        for (const QString& tag : m_set.emptyFacts)
            m_log.warn(tr("A fact is empty, and was left blank."), tag);
        std::ranges::stable_partition(m_lines, [](const Line& line) { return line.match.item != nullptr; });
        for (std::vector<Line>* lines : {&m_lines, &m_conflicts}) {
            for (Line& line : *lines) {
                line.own.itemSign = line.match.isNegated ? -1 : 1;
                if (!line.own.amounts.empty())
                    m_builder.addLine(std::move(line));
            }
        }
        if (!m_industries.levels.isEmpty())
            m_builder.source().columns.push_back({m_industries});
        return m_builder.finish(m_options, m_log);
    }

private:
    /// Only a statement's total marks a period: a note may give any months.
    [[nodiscard]] bool isTotal(const Fact& fact) const
    {
        const LineItem* item = m_lines[fact.tag].match.item;
        return item && item->isTotal;
    }

    [[nodiscard]] QSet<int> yearEndMonthsOf(const Report& report, const Facts& facts) const
    {
        if (const int stated = m_options.yearEndMonth ? m_options.yearEndMonth : report.yearEndMonth)
            return {stated};
        if (m_yearEndMonths.contains(report.company))
            return m_yearEndMonths.value(report.company);
        std::vector<PeriodCandidate> interims;
        for (const Fact* fact : facts) {
            if (fact->days < fewestDaysInYear && isTotal(*fact) &&
                (fact->days > 0 || m_lines[fact->tag].match.is("total_assets")))
                interims.push_back({{.end = fact->end, .months = monthsOf(fact->days)}});
        }
        return {evidentYearEnd(interims)};
    }

    /// The days that have a balance sheet. An opening balance of cash or equity alone is none, except in the
    /// accounts of a dormant company, which have nothing else.
    [[nodiscard]] std::set<QDate> balanceSheetDays(const Facts& facts) const
    {
        std::set<QDate> days;
        std::set<QDate> equityDays;
        for (const Fact* fact : facts) {
            const LineItem* item = m_lines[fact->tag].match.item;
            if (item && item->statement == Statement::Balance && item->isSubtotal && fact->days == 0)
                (item->id.contains("equity") ? equityDays : days).insert(fact->end);
        }
        return days.empty() && std::ranges::none_of(
                                   facts, [&](const Fact* fact) { return fact->days > 0 && isTotal(*fact); })
                   ? equityDays
                   : days;
    }

    [[nodiscard]] ReportPeriods periodsOf(const Report& report, const Facts& facts) const
    {
        const QSet<int> months = yearEndMonthsOf(report, facts);
        ReportPeriods periods{.yearEndMonth = months.size() == 1 ? *months.begin() : 0};
        bool hasFlows = false;
        for (const Fact* fact : facts) {
            if (fact->days == 0 || !isTotal(*fact))
                continue;
            hasFlows = true;
            const bool isYear =
                isYearLong(*fact) && (!report.isInterim || (months.contains(yearEndMonthOf(fact->end)) &&
                                                            fact->days <= daysInYear + daysOfLeeway));
            if (isYear) {
                int& days = periods.years[fact->end];
                days = days == 0 || std::abs(fact->days - daysInYear) < std::abs(days - daysInYear)
                           ? fact->days
                           : days;
            } else if (monthsOf(fact->days) > 0 && monthsOf(fact->days) < monthsInYear &&
                       fact->days < fewestDaysInYear) {
                periods.parts.emplace(fact->end, monthsOf(fact->days));
            }
        }
        const std::set<QDate> days = balanceSheetDays(facts);
        for (const QDate day : days) {
            const bool isLastOfAnnual = !report.isInterim && periods.years.empty() && day == *days.rbegin();
            if (months.contains(yearEndMonthOf(day)) || (!report.isInterim && !hasFlows) || isLastOfAnnual)
                periods.years.try_emplace(day, 0);
            else if (!periods.years.contains(day))
                periods.parts.emplace(day, 0);
        }
        return periods;
    }

    void addRows(const Report& report, const QString& currency, ReportPeriods& periods)
    {
        const QString company = m_log.company.isEmpty() ? report.company : m_log.company;
        const auto add = [&](const CompanyPeriod& period, int months, int yearsLater) {
            periods.rows[{period.end, months}] =
                m_builder.rowFor(company, period, {yearsLater, report.filed}, currency);
        };
        for (const auto& [end, days] : periods.years)
            add({.year = fiscalYearOf(end), .end = end, .months = monthsOf(days)}, monthsInYear,
                fiscalYearOf(periods.years.rbegin()->first) - fiscalYearOf(end) + report.isInterim);
        for (const auto& [end, months] : periods.parts)
            add({.year = fiscalYearOf(end),
                 .end = end,
                 .months = months,
                 .isPartYear = true,
                 .yearEndMonth = quint8(periods.yearEndMonth)},
                months, (monthNumberOf(periods.parts.rbegin()->first) - monthNumberOf(end)) / monthsInYear);
        if (!report.code.isEmpty())
            m_builder.setCode(company, report.code);
        noteIndustry(report.industry);
    }

    void readReport(const Report& report, const Facts& facts)
    {
        std::map<int, int> uses;
        for (const Fact* fact : facts)
            uses[fact->currency] += fact->currency >= 0;
        const int currency =
            uses.empty() ? -1 : std::ranges::max_element(uses, {}, &std::pair<const int, int>::second)->first;
        ReportPeriods periods = periodsOf(report, facts);
        addRows(report, m_set.currencies.all().value(currency), periods);

        std::vector<std::pair<const Fact*, int>> placed;
        for (const Fact* fact : facts) {
            if (const int row = periods.rowOf(*fact); row < 0)
                ++m_skipped[tr("Not for a period that has statements")];
            else if (fact->currency >= 0 && fact->currency != currency)
                ++m_skipped[tr("In a second currency")];
            else
                placed.emplace_back(fact, row);
        }
        std::ranges::stable_sort(placed, {}, [](const auto& each) {
            return std::tuple(each.first->tag, each.second, -qint64(each.first->decimals));
        });
        int place = 0;
        for (const Fact* kept = nullptr; const auto& [fact, row] : placed) {
            ClientLine& line = m_lines[fact->tag].own;
            if (!kept || kept->tag != fact->tag) {
                place = m_builder.addPlace(report.name.isEmpty() ? line.caption
                                                                 : report.name + ", " + line.caption);
            } else if (line.amounts.back().row == row) {
                if (!areConsistent(*kept, *fact))
                    noteConflict(line, *fact, {row, fact->value, place});
                continue;
            }
            kept = fact;
            line.amounts.push_back({row, fact->value, place});
            if (!line.item && !line.isMoney && fact->currency >= 0 && !line.caption.contains("PerShare") &&
                !line.caption.contains("Price")) {
                line.statement = fact->days == 0 ? Statement::Balance : Statement::Income;
                line.isMoney = true;
            }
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

    void noteConflict(const ClientLine& line, const Fact& other, const ClientLine::Amount& amount)
    {
        if (line.item)
            m_log.warn(
                tr("A fact is given twice with different values. The first is used, and both are kept."),
                tr("%1 at %2, which is both %3 and %4")
                    .arg(line.caption, other.end.toString(Qt::ISODate),
                         formatBrief(line.amounts.back().value), formatBrief(other.value)));
        Line& conflict = m_conflicts.emplace_back(
            Line::flat(tr("%1 (conflicting value)").arg(line.caption), {}, {}, line.statement));
        conflict.own.amounts = {amount};
    }

    const FactSet& m_set;
    const ImportOptions& m_options;
    ImportLog& m_log;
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
                         ImportLog& log, Progress progress)
{
    log.layout = Layout::Facts;
    if (!set.reports.empty() && std::ranges::count(set.reports, set.reports.front().company,
                                                   &Report::company) == std::ssize(set.reports))
        TRY(log.settleCompany(set.reports.front().company, fileName, options));
    return FactReader(set, options, log).read(progress);
}

} // namespace tickmark::importing
