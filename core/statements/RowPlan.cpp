#include "core/statements/RowPlan.h"

#include "core/statements/PartYears.h"

#include <algorithm>

namespace tickmark {
namespace {

/// A company whose own year column calls the period ending May 2015 "2014" has all its periods named so.
void alignYears(std::vector<RowEntry>& entries, const FiscalCalendars& calendars, const PlanInputs& inputs)
{
    for (RowEntry& entry : entries) {
        if (inputs.sources[entry.source]->hasYearsFromEnds && periodOf(entry, inputs).end.isValid())
            entry.slot += calendars.value(entry.company).offset;
    }
}

/// In a project with no figures, documents bring the years of the companies that nothing else names.
void addRowsOfDocuments(std::vector<RowEntry>& entries, const PlanInputs& inputs)
{
    for (int index = 0; index < std::ssize(inputs.sources); ++index) {
        const Source& source = *inputs.sources[index];
        for (int row = 0; source.kind == SourceKind::Texts && row < std::ssize(source.rows); ++row) {
            const int company = inputs.companies.numbersOf(index)[source.rows[row].company];
            if (inputs.companies.isNamedByDocuments(company))
                entries.push_back(
                    {.company = company, .slot = source.rows[row].year, .source = index, .row = row});
        }
    }
}

/// Annotations are preferred to the sources that they annotate, and one year's to a whole company's.
void attachAnnotations(std::vector<RowEntry>& entries, const PlanInputs& inputs, Lineage& lineage)
{
    constexpr int beforeAnyReport = -1;
    constexpr int beforeAllElse = -2;
    std::vector<RowEntry> attached;
    for (int index = 0; index < std::ssize(inputs.sources); ++index) {
        const Source& source = *inputs.sources[index];
        for (int row = 0; source.kind == SourceKind::Annotations && row < std::ssize(source.rows); ++row) {
            const CompanyPeriod& wanted = source.rows[row];
            const int company = inputs.companies.numbersOf(index)[wanted.company];
            const size_t before = attached.size();
            for (const RowEntry& entry : std::ranges::equal_range(entries, company, {}, &RowEntry::company)) {
                const bool isRepeat = attached.size() > before && attached.back().slot == entry.slot;
                if (!isRepeat && (wanted.year == noYear || wanted.year == entry.slot))
                    attached.push_back({.company = company,
                                        .slot = entry.slot,
                                        .yearsLater = wanted.year == noYear ? beforeAnyReport : beforeAllElse,
                                        .source = index,
                                        .row = row});
            }
            if (attached.size() == before)
                lineage.unmatchedRows[index].push_back(row);
        }
    }
    entries.insert(entries.end(), attached.begin(), attached.end());
    sortEntries(entries);
}

} // namespace

bool Contribution::bearsOn(ColumnKind kind, const LineItem* item) const
{
    const bool describesCompany = kind == ColumnKind::Currency || kind == ColumnKind::Industry;
    if (share == Share::Whole || describesCompany)
        return true;
    return share == Share::Balances && item && !item->isFlow;
}

bool Contribution::supplies(Statement statement) const
{
    return standing == Standing::Usable && !(replacedStatements >> int(statement) & 1);
}

RowPlans planRows(const PlanInputs& inputs, const std::vector<Correction>& typed)
{
    std::vector<RowEntry> years = entriesOf(inputs);
    const auto isPart = [&](const RowEntry& entry) { return periodOf(entry, inputs).isPartYear; };
    std::vector<RowEntry> parts;
    std::ranges::copy_if(years, std::back_inserter(parts), isPart);
    if (!parts.empty())
        std::erase_if(years, isPart);

    const FiscalCalendars calendars = fiscalCalendars(inputs);
    alignYears(years, calendars, inputs);
    PartYearPlan partYears = planPartYears(parts, years, calendars, inputs);
    years.insert(years.end(), partYears.yearEntries.begin(), partYears.yearEntries.end());

    RowPlans plans{.partYears = std::move(partYears.plan)};
    plans.years.lineage.unmatchedRows.resize(inputs.sources.size());
    if (inputs.basis == Basis::Actual)
        addRowsOfDocuments(years, inputs);
    for (const Correction& correction : typed)
        years.push_back({.company = inputs.companies.find(correction.company), .slot = correction.year});
    sortEntries(years);
    if (inputs.basis == Basis::Actual)
        attachAnnotations(years, inputs, plans.years.lineage);
    addRows(years, inputs, plans.years, [](const RowEntry& entry) {
        return CompanyPeriod{entry.company, entry.slot};
    });

    for (int index = 0; !partYears.summandsOfYears.empty() && index < std::ssize(plans.years.rows); ++index) {
        CompanyPeriod& row = plans.years.rows[index];
        const auto summands = partYears.summandsOfYears.find({row.company, row.year});
        if (summands == partYears.summandsOfYears.end() || (row.months != 0 && row.months != monthsInYear))
            continue;
        row.months = monthsInYear;
        plans.years.summands[index] = summands->second;
    }
    return plans;
}

} // namespace tickmark
