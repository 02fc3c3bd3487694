#include "core/statements/Merge.h"

#include "core/statements/Identities.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <array>
#include <climits>
#include <map>

namespace tickmark {
namespace {

constexpr int typedSource = -1;

/// A source's row, placed among the panel's company-years. Sorts into order of preference.
struct Entry
{
    int company = 0;
    int year = noYear;
    int yearsLater = 0;
    qint64 filed = LLONG_MAX;
    int source = 0;
    int row = 0;

    [[nodiscard]] auto key() const { return std::tuple(company, year, yearsLater, filed, -source, row); }
    [[nodiscard]] bool isSameRow(const Entry& other) const
    {
        return company == other.company && year == other.year;
    }
};

/// Numbers the companies. Within a source every spelling is its own company; across sources near ones meet.
class CompanyIndex
{
public:
    /// The number of each name, or -1 where it is unknown and `mayAdd` is false.
    std::vector<int> numbersOf(const QStringList& names, bool mayAdd)
    {
        for (; m_keyed < m_names.size(); ++m_keyed) {
            const QString key = companyKey(m_names[m_keyed]);
            m_byKey.insert(key, m_byKey.contains(key) ? -1 : int(m_keyed));
        }
        std::vector<int> numbers;
        QSet<int> taken;
        for (const QString& name : names) {
            numbers.push_back(m_byName.value(name, -1));
            if (numbers.back() >= 0)
                taken.insert(numbers.back());
        }
        for (qsizetype index = 0; index < names.size(); ++index) {
            int& number = numbers[index];
            if (number >= 0)
                continue;
            const int near = m_byKey.isEmpty() ? -1 : m_byKey.value(companyKey(names[index]), -1);
            if (near >= 0 && !(mayAdd && taken.contains(near))) {
                taken.insert(number = near);
            } else if (mayAdd) {
                m_byName.insert(names[index], number = int(m_names.size()));
                m_names.append(names[index]);
            }
        }
        return numbers;
    }

    [[nodiscard]] const QStringList& names() const { return m_names; }

private:
    QStringList m_names;
    QHash<QString, int> m_byName;
    QHash<QString, int> m_byKey; ///< -1 where two companies share a key.
    qsizetype m_keyed = 0;
};

/// A company whose own year column calls the period ending May 2015 "2014" has all its periods named so.
void alignYears(std::vector<Entry>& entries, const std::vector<SourcePtr>& sources)
{
    if (std::ranges::none_of(sources, &Source::hasYearsFromEnds))
        return;
    QHash<int, int> offsets;
    for (const Entry& entry : entries) {
        const QDate end = sources[entry.source]->rows[entry.row].end;
        if (!sources[entry.source]->hasYearsFromEnds && end.isValid() &&
            std::abs(entry.year - fiscalYearOf(end)) <= 1)
            offsets.insert(entry.company, entry.year - fiscalYearOf(end));
    }
    for (Entry& entry : entries) {
        if (sources[entry.source]->hasYearsFromEnds && sources[entry.source]->rows[entry.row].end.isValid())
            entry.year += offsets.value(entry.company);
    }
}

void sortEntries(std::vector<Entry>& entries)
{
    if (!std::ranges::is_sorted(entries, {}, &Entry::key))
        std::ranges::sort(entries, {}, &Entry::key);
}

/// Annotations are preferred to the sources that they annotate, and one year's to a whole company's.
void attachAnnotations(std::vector<Entry>& entries, const std::vector<SourcePtr>& sources,
                       CompanyIndex& companies, Lineage& lineage)
{
    std::vector<Entry> attached;
    lineage.unmatchedRows.resize(sources.size());
    for (int index = 0; index < int(sources.size()); ++index) {
        const Source& source = *sources[index];
        if (source.kind != SourceKind::Annotations)
            continue;
        const std::vector<int> numbers = companies.numbersOf(source.companies, false);
        for (int row = 0; row < int(source.rows.size()); ++row) {
            const CompanyYear& wanted = source.rows[row];
            const size_t before = attached.size();
            for (const Entry& entry :
                 std::ranges::equal_range(entries, numbers[wanted.company], {}, &Entry::company)) {
                const bool isRepeat = attached.size() > before && attached.back().year == entry.year;
                if (!isRepeat && (wanted.year == noYear || wanted.year == entry.year))
                    attached.push_back(
                        {entry.company, entry.year, wanted.year == noYear ? -1 : -2, 0, index, row});
            }
            if (attached.size() == before)
                lineage.unmatchedRows[index].push_back(row);
        }
    }
    entries.insert(entries.end(), attached.begin(), attached.end());
    sortEntries(entries);
}

/// In a project with no figures, documents bring the years of the companies that nothing else names.
void placeRowsOfDocuments(std::vector<Entry>& entries, const std::vector<SourcePtr>& sources,
                          CompanyIndex& companies)
{
    const auto isFigure = [](const SourceColumn& entry) {
        return entry.column.kind == ColumnKind::Item || entry.column.kind == ColumnKind::Indicator;
    };
    if (std::ranges::any_of(
            sources, [&](const SourcePtr& each) { return std::ranges::any_of(each->columns, isFigure); }))
        return;
    const qsizetype named = companies.names().size();
    for (int index = 0; index < int(sources.size()); ++index) {
        const Source& source = *sources[index];
        if (source.kind != SourceKind::Texts)
            continue;
        const std::vector<int> numbers = companies.numbersOf(source.companies, true);
        for (int row = 0; row < int(source.rows.size()); ++row) {
            if (const int company = numbers[source.rows[row].company]; company >= named)
                entries.push_back(
                    {.company = company, .year = source.rows[row].year, .source = index, .row = row});
        }
    }
}

std::vector<Entry> placeRows(const std::vector<SourcePtr>& sources, const std::vector<Correction>& typed,
                             Merged& merged)
{
    CompanyIndex companies;
    std::vector<Entry> entries;
    for (int index = 0; index < int(sources.size()); ++index) {
        const Source& source = *sources[index];
        if (source.kind == SourceKind::Annotations || source.kind == SourceKind::Texts)
            continue;
        const std::vector<int> numbers = companies.numbersOf(source.companies, true);
        for (int row = 0; row < int(source.rows.size()); ++row) {
            const Filing filing = source.filings.empty() ? Filing() : source.filings[row];
            entries.push_back({numbers[source.rows[row].company], source.rows[row].year, filing.yearsLater,
                               filing.date.isValid() ? filing.date.toJulianDay() : LLONG_MAX, index, row});
        }
    }
    alignYears(entries, sources);
    placeRowsOfDocuments(entries, sources, companies);
    for (const Correction& correction : typed) {
        entries.push_back({.company = companies.numbersOf({correction.company}, true).front(),
                           .year = correction.year,
                           .source = typedSource});
    }
    sortEntries(entries);
    attachAnnotations(entries, sources, companies, merged.lineage);
    merged.companies = companies.names();
    return entries;
}

quint8 bitOf(Statement statement)
{
    return quint8(1 << int(statement));
}

/// The statements of `draft` that `newer` gives afresh, which it does by repeating most of their lines.
quint8 replacedStatements(const Source& draft, int draftRow, const Source& newer, int newerRow)
{
    std::array<int, 4> lines{};
    std::array<int, 4> repeated{};
    for (const SourceColumn& entry : draft.columns) {
        if (entry.column.kind != ColumnKind::Item || isMissing(entry.column.values[draftRow]))
            continue;
        const int statement = int(findLineItem(entry.column.id)->statement);
        const SourceColumn* again = newer.find(ColumnKind::Item, entry.column.id);
        ++lines[statement];
        repeated[statement] += again && !isMissing(again->column.values[newerRow]);
    }
    quint8 bits = 0;
    for (const Statement statement : {Statement::Income, Statement::Balance, Statement::CashFlow}) {
        if (repeated[int(statement)] >= 3 && 4 * repeated[int(statement)] >= 3 * lines[int(statement)])
            bits |= bitOf(statement);
    }
    return bits;
}

/// Makes the panel's row for entries of one company-year. The preferred entry sets its period and currency.
void addRow(std::span<const Entry> entries, const std::vector<SourcePtr>& sources, Merged& merged)
{
    CompanyYear row{entries.front().company, entries.front().year};
    QString currency;
    for (const Entry& entry : entries) {
        if (entry.source == typedSource)
            continue;
        const Source& source = *sources[entry.source];
        const CompanyYear& given = source.rows[entry.row];
        const SourceColumn* currencies = entries.size() > 1 ? source.find(ColumnKind::Currency, {}) : nullptr;
        const QString givenCurrency = currencies ? currencies->column.levelAt(entry.row) : QString();
        Contribution contribution{entry.source, entry.row};
        if (!currency.isEmpty() && !givenCurrency.isEmpty() && currency != givenCurrency) {
            contribution.standing = Contribution::Standing::OtherCurrency;
        } else if (row.end.isValid() && given.end.isValid() && !isSamePeriodEnd(row.end, given.end)) {
            contribution.standing = Contribution::Standing::OtherPeriod;
        } else if (source.kind != SourceKind::Annotations) {
            row.end = row.end.isValid() ? row.end : given.end;
            row.months = row.months ? row.months : given.months;
            currency = currency.isEmpty() ? givenCurrency : currency;
        }
        for (const Entry& newer : entries) {
            if (newer.source > entry.source && newer.yearsLater == entry.yearsLater &&
                newer.filed == entry.filed && !source.filings.empty() &&
                !sources[newer.source]->filings.empty())
                contribution.replacedStatements |=
                    replacedStatements(source, entry.row, *sources[newer.source], newer.row);
        }
        merged.lineage.contributions.push_back(contribution);
    }
    merged.rows.push_back(row);
    merged.lineage.starts.push_back(int(merged.lineage.contributions.size()));
}

Revision::Kind revisionKind(const Contribution& other, const Contribution& preferred,
                            const std::vector<SourcePtr>& sources)
{
    if (other.standing == Contribution::Standing::OtherCurrency)
        return Revision::Kind::OtherCurrency;
    if (other.standing == Contribution::Standing::OtherPeriod)
        return Revision::Kind::OtherPeriod;
    const auto filingOf = [&](const Contribution& from) {
        const std::vector<Filing>& filings = sources[from.source]->filings;
        return filings.empty() ? Filing() : filings[from.row];
    };
    const bool isLaterReport = filingOf(other).yearsLater > filingOf(preferred).yearsLater ||
                               filingOf(other).date > filingOf(preferred).date;
    return isLaterReport ? Revision::Kind::Restated : Revision::Kind::Replaced;
}

/// Gathers the sources' texts into `column.levels`. Gives, by source, the new number of each of its levels.
std::vector<std::vector<int>> mergeLevels(Column& column, const std::vector<const Column*>& bySource)
{
    std::vector<std::vector<int>> numbers(bySource.size());
    QHash<QString, int> index;
    for (size_t source = 0; source < bySource.size(); ++source) {
        if (!bySource[source])
            continue;
        if (column.kind == ColumnKind::Label) {
            column.levels = column.levels.isEmpty() ? bySource[source]->levels : column.levels;
            continue;
        }
        for (const QString& level : bySource[source]->levels) {
            if (!index.contains(level)) {
                index.insert(level, int(column.levels.size()));
                column.levels.append(level);
            }
            numbers[source].push_back(index.value(level));
        }
    }
    return numbers;
}

std::vector<Revision> fillColumn(Column& column, const std::vector<const Column*>& bySource,
                                 const std::vector<SourcePtr>& sources, const Lineage& lineage)
{
    const std::vector<std::vector<int>> levels = mergeLevels(column, bySource);
    const LineItem* item = column.kind == ColumnKind::Item ? findLineItem(column.id) : nullptr;
    const bool isFigure = item || column.kind == ColumnKind::Indicator || column.kind == ColumnKind::Label;
    std::vector<Revision> revisions;
    column.values.assign(lineage.starts.size() - 1, missing);
    for (int row = 0; row < int(column.values.size()); ++row) {
        double& value = column.values[row];
        const Contribution* preferred = lineage.of(row).data();
        double previous = missing;
        for (const Contribution& from : lineage.of(row)) {
            const double given = bySource[from.source] ? bySource[from.source]->values[from.row] : missing;
            if (isMissing(given))
                continue;
            if (isMissing(value) && from.supplies(item)) {
                const std::vector<int>& numbers = levels[from.source];
                value = numbers.empty() ? given : numbers[size_t(given)];
                preferred = &from;
            } else if (isFigure && given != previous &&
                       !(std::abs(given - value) <= 1e-12 * std::abs(value))) {
                const Revision::Kind kind = revisionKind(from, *preferred, sources);
                // A later report may only have rounded its comparative more.
                if (kind != Revision::Kind::Restated || !item || item->measure != Measure::Money ||
                    !(std::abs(given - value) <=
                      roundingAllowance(given, given, sources[from.source]->scale)))
                    revisions.push_back({kind, row, column.kind, column.id, value, given, from});
                previous = given;
            }
        }
    }
    for (size_t source = 0; source < sources.size(); ++source) {
        if (column.kind == ColumnKind::Label && bySource[source] && sources[source]->areOthersClean)
            std::ranges::replace_if(column.values, isMissing, 0.0);
    }
    return revisions;
}

void mergeColumns(const std::vector<SourcePtr>& sources, Merged& merged)
{
    std::map<std::pair<ColumnKind, QString>, size_t> index;
    std::vector<std::vector<const Column*>> parts;
    for (size_t source = 0; source < sources.size(); ++source) {
        for (const SourceColumn& entry : sources[source]->columns) {
            const Column& column = entry.column;
            if (column.kind == ColumnKind::Unmatched)
                continue;
            const bool isSingle = column.kind == ColumnKind::Industry || column.kind == ColumnKind::Currency;
            const auto [place, isNew] =
                index.try_emplace({column.kind, isSingle ? QString() : column.id}, parts.size());
            if (isNew) {
                parts.emplace_back(sources.size());
                merged.columns.push_back({.kind = column.kind, .id = column.id});
            }
            parts[place->second][source] = &column;
        }
    }
    std::vector<std::vector<Revision>> revisions(parts.size());
    parallelFor(int(parts.size()), [&](int column) {
        revisions[column] = fillColumn(merged.columns[column], parts[column], sources, merged.lineage);
    });
    for (const std::vector<Revision>& some : revisions)
        merged.revisions.insert(merged.revisions.end(), some.begin(), some.end());
    std::ranges::stable_sort(merged.revisions, {}, &Revision::row);
}

} // namespace

bool Contribution::supplies(const LineItem* item) const
{
    return standing == Standing::Usable && !(item && (replacedStatements & bitOf(item->statement)));
}

QString revisionName(Revision::Kind kind)
{
    return QStringList{tr("Replaced by a newer file"), tr("Restated later"), tr("In another currency"),
                       tr("For another period")}
        .at(int(kind));
}

Merged merge(const std::vector<SourcePtr>& sources, const std::vector<Correction>& typed)
{
    Merged merged;
    const std::vector<Entry> entries = placeRows(sources, typed, merged);
    merged.lineage.starts.push_back(0);
    for (auto first = entries.begin(); first != entries.end();) {
        const auto last =
            std::find_if(first, entries.end(), [&](const Entry& entry) { return !entry.isSameRow(*first); });
        addRow({first, last}, sources, merged);
        first = last;
    }
    mergeColumns(sources, merged);
    return merged;
}

} // namespace tickmark
