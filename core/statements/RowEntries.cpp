#include "core/statements/RowEntries.h"

#include <algorithm>
#include <set>

namespace tickmark {
namespace {

using Share = Contribution::Share;

/// The statements of `older` that `newer` gives afresh, which it does by repeating most of their lines.
quint8 replacedStatements(const Source& older, int olderRow, const Source& newer, int newerRow)
{
    constexpr int fewestRepeated = 3;
    constexpr double leastShareRepeated = 0.75;
    std::array<int, 4> lines{};
    std::array<int, 4> repeated{};
    for (const SourceColumn& entry : older.columns) {
        if (entry.column.kind != ColumnKind::Item || isMissing(entry.column.values[olderRow]))
            continue;
        const int statement = int(findLineItem(entry.column.id)->statement);
        const SourceColumn* again = newer.find(ColumnKind::Item, entry.column.id);
        ++lines[statement];
        repeated[statement] += again && !isMissing(again->column.values[newerRow]);
    }
    quint8 bits = 0;
    for (const Statement statement : {Statement::Income, Statement::Balance, Statement::CashFlow}) {
        if (const int count = repeated[int(statement)];
            count >= fewestRepeated && count >= leastShareRepeated * lines[int(statement)])
            bits |= 1 << int(statement);
    }
    return bits;
}

/// Whether one entry is a later version of the other: a newer file of the same report, or the final figures
/// of a draft. Only printed statements and filings have versions.
bool supersedes(const RowEntry& newer, const RowEntry& older, const PlanInputs& inputs)
{
    if (newer.source == noSource || newer.source == older.source || newer.share != older.share ||
        inputs.sources[newer.source]->filings.empty() || inputs.sources[older.source]->filings.empty())
        return false;
    if (newer.isDraft != older.isDraft)
        return older.isDraft;
    return newer.source > older.source && newer.yearsLater == older.yearsLater && newer.filed == older.filed;
}

/// The largest amount that a source gives for each company, by its number in the register.
QHash<int, double> largestAmounts(const PlanInputs& inputs, int index)
{
    const Source& source = *inputs.sources[index];
    QHash<int, double> largest;
    for (const SourceColumn& entry : source.columns) {
        const bool isMoney =
            entry.column.kind == ColumnKind::Item && findLineItem(entry.column.id)->measure == Measure::Money;
        for (size_t row = 0; isMoney && row < source.rows.size(); ++row) {
            double& most = largest[inputs.companies.numbersOf(index)[source.rows[row].company]];
            most = std::fmax(most, std::abs(entry.column.values[row]));
        }
    }
    return largest;
}

/// The sources and companies whose figures state no unit, and are far smaller than those that state one. They
/// are probably in thousands too, and would give ratios a thousand times out.
std::set<std::pair<int, int>> unitsInDoubt(const PlanInputs& inputs)
{
    constexpr double mostTimesSmaller = 100;
    const auto isScaled = [](const SourcePtr& source) {
        return source->isScaleConfirmed && source->scale != 1;
    };
    std::set<std::pair<int, int>> doubts;
    if (std::ranges::none_of(inputs.sources, isScaled) ||
        std::ranges::all_of(inputs.sources, &Source::isScaleConfirmed))
        return doubts;
    std::vector<QHash<int, double>> largest;
    for (int index = 0; index < std::ssize(inputs.sources); ++index)
        largest.push_back(largestAmounts(inputs, index));
    for (int bare = 0; bare < std::ssize(largest); ++bare) {
        for (int stated = 0; !inputs.sources[bare]->isScaleConfirmed && stated < std::ssize(largest);
             ++stated) {
            for (const auto [company, size] : largest[bare].asKeyValueRange()) {
                if (isScaled(inputs.sources[stated]) && size > 0 &&
                    size * mostTimesSmaller < largest[stated].value(company))
                    doubts.emplace(bare, company);
            }
        }
    }
    return doubts;
}

/// The preferred entry sets the row's period and currency.
void addRow(CompanyPeriod row, std::span<const RowEntry> entries, const PlanInputs& inputs, RowPlan& plan)
{
    QString currency;
    bool hasBasis = false;
    for (const RowEntry& entry : entries) {
        if (entry.source == noSource)
            continue;
        const Source& source = *inputs.sources[entry.source];
        const CompanyPeriod& given = source.rows[entry.row];
        const SourceColumn* currencies = entries.size() > 1 ? source.find(ColumnKind::Currency, {}) : nullptr;
        const QString givenCurrency = currencies ? currencies->column.levelAt(entry.row) : QString();
        const QDate givenEnd = entry.share == Share::Summand ? QDate() : given.end;
        Contribution contribution{.source = entry.source, .row = entry.row, .share = entry.share};
        if (entry.isUnitInDoubt) {
            contribution.standing = Contribution::Standing::UnknownUnit;
        } else if (!currency.isEmpty() && !givenCurrency.isEmpty() && currency != givenCurrency) {
            contribution.standing = Contribution::Standing::OtherCurrency;
        } else if (row.end.isValid() && givenEnd.isValid() && !isSamePeriodEnd(row.end, givenEnd)) {
            contribution.standing = Contribution::Standing::OtherPeriod;
        } else if (source.kind != SourceKind::Annotations) {
            row.end = row.end.isValid() ? row.end : givenEnd;
            if (row.months == 0 && entry.share == Share::Whole)
                row.months = given.months;
            if (!std::exchange(hasBasis, true))
                row.basis = given.basis;
            currency = currency.isEmpty() ? givenCurrency : currency;
        }
        for (const RowEntry& other : entries) {
            if (supersedes(other, entry, inputs))
                contribution.replacedStatements |=
                    replacedStatements(source, entry.row, *inputs.sources[other.source], other.row);
        }
        row.isScaleConfirmed &= source.isScaleConfirmed || entry.isUnitInDoubt;
        plan.lineage.contributions.push_back(contribution);
    }
    plan.rows.push_back(row);
    plan.lineage.starts.push_back(int(plan.lineage.contributions.size()));
}

} // namespace

std::vector<RowEntry> entriesOf(const PlanInputs& inputs)
{
    const std::set<std::pair<int, int>> doubts = unitsInDoubt(inputs);
    std::vector<RowEntry> entries;
    for (int index = 0; index < std::ssize(inputs.sources); ++index) {
        const Source& source = *inputs.sources[index];
        if (source.kind == SourceKind::Annotations || source.kind == SourceKind::Texts)
            continue;
        const std::vector<int>& numbers = inputs.companies.numbersOf(index);
        for (int row = 0; row < std::ssize(source.rows); ++row) {
            const CompanyPeriod& period = source.rows[row];
            const bool isDraft = period.basis == Basis::Draft;
            if ((isDraft ? Basis::Actual : period.basis) != inputs.basis)
                continue;
            const Filing filing = source.filings.empty() ? Filing() : source.filings[row];
            entries.push_back({.company = numbers[period.company],
                               .slot = period.year,
                               .isDraft = isDraft,
                               .isUnitInDoubt = doubts.contains({index, numbers[period.company]}),
                               .yearsLater = filing.yearsLater,
                               .filed = filing.date.isValid() ? filing.date.toJulianDay() : LLONG_MAX,
                               .source = index,
                               .row = row});
        }
    }
    return entries;
}

const CompanyPeriod& periodOf(const RowEntry& entry, const PlanInputs& inputs)
{
    return inputs.sources[entry.source]->rows[entry.row];
}

void sortEntries(std::vector<RowEntry>& entries)
{
    if (!std::ranges::is_sorted(entries, {}, &RowEntry::key))
        std::ranges::sort(entries, {}, &RowEntry::key);
}

void addRows(const std::vector<RowEntry>& entries, const PlanInputs& inputs, RowPlan& plan,
             const std::function<CompanyPeriod(const RowEntry&)>& periodOfSlot)
{
    for (auto first = entries.begin(); first != entries.end();) {
        const auto last = std::find_if(first, entries.end(), [&](const RowEntry& entry) {
            return entry.company != first->company || entry.slot != first->slot;
        });
        addRow(periodOfSlot(*first), {first, last}, inputs, plan);
        first = last;
    }
}

} // namespace tickmark
