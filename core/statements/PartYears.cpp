#include "core/statements/PartYears.h"

#include <set>

namespace tickmark {
namespace {

using Share = Contribution::Share;

/// A part of a year: its last month, as monthNumberOf() counts, and its length. Packs into a RowEntry's slot.
struct Part
{
    static constexpr int lengths = 128;

    int lastMonth = 0;
    int months = 0;

    [[nodiscard]] static Part ofSlot(int slot) { return {slot / lengths, slot % lengths}; }
    [[nodiscard]] int slot() const { return lastMonth * lengths + months; }
    auto operator<=>(const Part&) const = default;
};

/// Plans the parts of years of one company.
class CompanyParts
{
public:
    CompanyParts(int company, const FiscalCalendar& calendar) : m_company(company), m_calendar(calendar) {}

    void addGiven(const RowEntry& entry, Part part)
    {
        m_endingIn[part.lastMonth].push_back(entry);
        if (part.months > 0)
            m_given[part].push_back(entry);
    }
    void addYearEnd(const RowEntry& entry, int lastMonth) { m_yearEnds[lastMonth].push_back(entry); }

    /// Adds the rows to the plan, and what they give to whole years.
    void finish(PartYearPlan& result, const PlanInputs& inputs)
    {
        findYearsToDate();
        const auto firstRow = int(result.plan.rows.size());
        const std::vector<Part> parts = partsToPlan();
        const auto rowsOf = [&](const std::vector<Part>& summands) {
            std::vector<int> rows;
            for (const Part summand : summands)
                rows.push_back(firstRow + int(std::ranges::lower_bound(parts, summand) - parts.begin()));
            return rows;
        };
        std::vector<RowEntry> entries;
        for (const Part part : parts) {
            addEntries(part, part.slot(), entries);
            if (m_summands.contains(part))
                result.plan.summands[rowsOf({part}).front()] = rowsOf(m_summands.at(part));
        }
        sortEntries(entries);
        addRows(entries, inputs, result.plan, [&](const RowEntry& entry) {
            return CompanyPeriod{
                .company = m_company, .months = Part::ofSlot(entry.slot).months, .isPartYear = true};
        });
        for (size_t index = 0; index < parts.size(); ++index) {
            CompanyPeriod& row = result.plan.rows[firstRow + index];
            row.end = row.end.isValid() ? row.end : lastDayOfMonthNumber(parts[index].lastMonth);
            row.year = m_calendar.yearOf(row.end);
        }

        for (const auto& [lastMonth, ending] : m_endingIn) {
            const int year = m_calendar.yearOf(lastDayOfMonthNumber(lastMonth));
            if (!m_calendar.isKnown || lastMonth != m_calendar.lastMonthOf(year))
                continue;
            // A last quarter's income alone makes no year.
            const Part whole{lastMonth, monthsInYear};
            if (m_summands.contains(whole))
                result.summandsOfYears[{m_company, year}] = rowsOf(m_summands.at(whole));
            else if (std::ranges::none_of(ending,
                                          [&](const RowEntry& entry) { return hasBalances(entry, inputs); }))
                continue;
            addEntries(whole, year, result.yearEntries);
        }
    }

private:
    static bool hasBalances(const RowEntry& entry, const PlanInputs& inputs)
    {
        return std::ranges::any_of(inputs.sources[entry.source]->columns, [&](const SourceColumn& each) {
            return each.column.kind == ColumnKind::Item && !isMissing(each.column.values[entry.row]) &&
                   findLineItem(each.column.id)->statement == Statement::Balance;
        });
    }

    /// Where shorter periods cover a year from its start without a gap, they add up to the year to date.
    void findYearsToDate()
    {
        std::map<int, std::vector<Part>> covering; // by the last month covered
        for (const auto& [part, entries] : m_given) {
            const int elapsed = monthsIntoYear(lastDayOfMonthNumber(part.lastMonth), m_calendar.endMonth);
            const auto before = covering.find(part.lastMonth - part.months);
            if (part.months == elapsed) {
                covering.try_emplace(part.lastMonth, 1, part);
            } else if (part.months < elapsed && before != covering.end()) {
                std::vector<Part> summands = before->second;
                summands.push_back(part);
                m_summands.try_emplace({part.lastMonth, elapsed}, summands);
                covering.try_emplace(part.lastMonth, summands);
            }
        }
    }

    /// In order. A date at which no flows end gets a row of balances alone.
    [[nodiscard]] std::vector<Part> partsToPlan() const
    {
        std::set<Part> parts;
        for (const auto& [part, entries] : m_given)
            parts.insert(part);
        for (const auto& [part, summands] : m_summands) {
            if (part.months < monthsInYear)
                parts.insert(part);
        }
        for (const auto* dated : {&m_endingIn, &m_yearEnds}) {
            for (const auto& [lastMonth, entries] : *dated) {
                const auto next = parts.lower_bound({lastMonth, 0});
                if (next == parts.end() || next->lastMonth != lastMonth)
                    parts.insert({lastMonth, 0});
            }
        }
        return {parts.begin(), parts.end()};
    }

    /// The period's own entries, the balances of all else that ends with it, and its summands.
    void addEntries(Part part, int slot, std::vector<RowEntry>& entries) const
    {
        std::set<std::pair<int, int>> whole;
        const auto add = [&](const auto& lists, const auto& key, Share share) {
            const auto found = lists.find(key);
            if (found == lists.end())
                return;
            for (RowEntry entry : found->second) {
                if (share == Share::Whole)
                    whole.emplace(entry.source, entry.row);
                else if (whole.contains({entry.source, entry.row}))
                    continue;
                entry.slot = slot;
                entry.share = share;
                entries.push_back(entry);
            }
        };
        add(m_given, part, Share::Whole);
        add(m_endingIn, part.lastMonth, Share::Balances);
        if (part.months < monthsInYear)
            add(m_yearEnds, part.lastMonth, Share::Balances);
        if (m_summands.contains(part)) {
            for (const Part summand : m_summands.at(part))
                add(m_given, summand, Share::Summand);
        }
    }

    int m_company;
    FiscalCalendar m_calendar;
    std::map<Part, std::vector<RowEntry>> m_given;   ///< The parts that have flows.
    std::map<int, std::vector<RowEntry>> m_endingIn; ///< Every part, by its last month.
    std::map<int, std::vector<RowEntry>> m_yearEnds; ///< Whole years, by their last month.
    std::map<Part, std::vector<Part>> m_summands;
};

} // namespace

int FiscalCalendar::yearOf(QDate end) const
{
    const int monthsLeft = monthsInYear - monthsIntoYear(end, endMonth);
    return (monthNumberOf(end) + monthsLeft) / monthsInYear + offset;
}

FiscalCalendars fiscalCalendars(const PlanInputs& inputs)
{
    FiscalCalendars calendars;
    QHash<int, QDate> latestEnds;
    for (int index = 0; index < std::ssize(inputs.sources); ++index) {
        const Source& source = *inputs.sources[index];
        for (const CompanyPeriod& row : source.rows) {
            if (!row.end.isValid() || source.kind == SourceKind::Annotations ||
                source.kind == SourceKind::Texts)
                continue;
            const int company = inputs.companies.numbersOf(index)[row.company];
            FiscalCalendar& calendar = calendars[company];
            const int statedMonth = row.isPartYear ? row.yearEndMonth : yearEndMonthOf(row.end);
            if (statedMonth > 0 &&
                (row.isPartYear ? !calendar.isKnown : row.end > latestEnds.value(company))) {
                calendar.endMonth = statedMonth;
                calendar.isKnown = true;
                latestEnds[company] = row.isPartYear ? QDate() : row.end;
            }
            if (!row.isPartYear && !source.hasYearsFromEnds &&
                std::abs(row.year - fiscalYearOf(row.end)) <= 1)
                calendar.offset = row.year - fiscalYearOf(row.end);
        }
    }
    return calendars;
}

PartYearPlan planPartYears(const std::vector<RowEntry>& parts, const std::vector<RowEntry>& years,
                           const FiscalCalendars& calendars, const PlanInputs& inputs)
{
    std::map<int, CompanyParts> companies;
    for (const RowEntry& entry : parts) {
        const CompanyPeriod& period = periodOf(entry, inputs);
        CompanyParts& company =
            companies.try_emplace(entry.company, entry.company, calendars.value(entry.company)).first->second;
        company.addGiven(entry, {monthNumberOf(period.end), period.months});
    }
    for (const RowEntry& entry : years) {
        const auto company = companies.find(entry.company);
        if (company == companies.end() || entry.slot == noYear)
            continue;
        const QDate end = periodOf(entry, inputs).end;
        company->second.addYearEnd(entry, end.isValid()
                                              ? monthNumberOf(end)
                                              : calendars.value(entry.company).lastMonthOf(entry.slot));
    }
    PartYearPlan result;
    for (auto& [number, company] : companies)
        company.finish(result, inputs);
    return result;
}

} // namespace tickmark
