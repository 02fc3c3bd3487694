#include "core/statements/Merge.h"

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

Revision::Kind revisionKind(const Contribution& other, const Contribution& preferred,
                            const std::vector<SourcePtr>& sources)
{
    if (other.standing == Contribution::Standing::OtherCurrency)
        return Revision::Kind::OtherCurrency;
    if (other.standing == Contribution::Standing::OtherPeriod)
        return Revision::Kind::OtherPeriod;
    if (other.standing == Contribution::Standing::UnknownUnit)
        return Revision::Kind::UnknownUnit;
    const auto filingOf = [&](const Contribution& from) {
        const std::vector<Filing>& filings = sources[from.source]->filings;
        return filings.empty() ? Filing() : filings[from.row];
    };
    const bool isLaterReport = filingOf(other).yearsLater > filingOf(preferred).yearsLater ||
                               filingOf(other).date > filingOf(preferred).date;
    const bool isDraft = sources[other.source]->rows[other.row].basis == Basis::Draft;
    return isLaterReport && !isDraft ? Revision::Kind::Restated : Revision::Kind::Replaced;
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

/// The unit of the last digit that a source prints in a row: 1,000 where every amount is whole thousands.
double precisionOf(const Source& source, int row)
{
    constexpr int fewestToTell = 3; // one round amount may be exact
    constexpr double coarsest = 1e9;
    double precision = coarsest;
    int count = 0;
    for (const SourceColumn& entry : source.columns) {
        const double value = entry.column.values[row];
        if (entry.column.kind != ColumnKind::Item || !(std::abs(value) > 0) ||
            findLineItem(entry.column.id)->measure != Measure::Money)
            continue;
        ++count;
        while (precision >= 1 && std::fmod(value, precision) != 0)
            precision /= 10;
    }
    return count >= fewestToTell ? precision : std::min(precision, source.scale);
}

/// Fills one column, a row at a time.
class ColumnMerger
{
public:
    ColumnMerger(Column& column, const std::vector<const Column*>& bySource,
                 const std::vector<SourcePtr>& sources)
        : m_column(column), m_bySource(bySource), m_sources(sources), m_levels(mergeLevels(column, bySource)),
          m_item(column.kind == ColumnKind::Item ? findLineItem(column.id) : nullptr)
    {
    }

    std::vector<Revision> fill(const Lineage& lineage)
    {
        const bool isFigure =
            m_item || m_column.kind == ColumnKind::Indicator || m_column.kind == ColumnKind::Label;
        m_column.values.assign(lineage.starts.size() - 1, missing);
        for (int row = 0; row < std::ssize(m_column.values); ++row) {
            const std::span<const Contribution> contributions = lineage.of(row);
            const Contribution* used = choose(contributions);
            if (used) {
                const std::vector<int>& numbers = m_levels[used->source];
                m_column.values[row] = numbers.empty() ? given(*used) : numbers[size_t(given(*used))];
            }
            if (isFigure && (contributions.size() > 1 || (!used && !contributions.empty())))
                noteOthers(row, contributions, used ? *used : contributions.front());
        }
        for (size_t source = 0; source < m_sources.size(); ++source) {
            if (m_column.kind == ColumnKind::Label && m_bySource[source] && m_sources[source]->areOthersClean)
                std::ranges::replace_if(m_column.values, isMissing, 0.0);
        }
        return std::move(m_revisions);
    }

private:
    [[nodiscard]] double given(const Contribution& from) const
    {
        const bool isGiven = m_bySource[from.source] && (from.share == Contribution::Share::Whole ||
                                                         from.bearsOn(m_column.kind, m_item));
        return isGiven ? m_bySource[from.source]->values[from.row] : missing;
    }

    /// Whether one figure is only the other, rounded more.
    [[nodiscard]] bool isRoundingOf(const Contribution& rounder, const Contribution& finer) const
    {
        if (!m_item || m_item->measure != Measure::Money ||
            rounder.standing != Contribution::Standing::Usable ||
            finer.standing != Contribution::Standing::Usable)
            return false;
        const double precision = precisionOf(*m_sources[rounder.source], rounder.row);
        return std::abs(given(rounder) - given(finer)) <= precision / 2 &&
               precisionOf(*m_sources[finer.source], finer.row) < precision;
    }

    [[nodiscard]] const Contribution* choose(std::span<const Contribution> contributions) const
    {
        const Contribution* used = nullptr;
        for (const Contribution& from : contributions) {
            if (isMissing(given(from)))
                continue;
            if (used ? given(from) != given(*used) && isRoundingOf(*used, from)
                     : from.supplies(m_item ? m_item->statement : Statement::Other))
                used = &from;
        }
        return used;
    }

    void noteOthers(int row, std::span<const Contribution> contributions, const Contribution& used)
    {
        constexpr double binaryNoise = 1e-12;
        const double value = m_column.values[row];
        double previous = missing;
        for (const Contribution& from : contributions) {
            const double other = given(from);
            if (isMissing(other) || std::exchange(previous, other) == other ||
                std::abs(other - value) <= binaryNoise * std::abs(value) || isRoundingOf(from, used))
                continue;
            m_revisions.push_back(
                {revisionKind(from, used, m_sources), row, m_column.kind, m_column.id, value, other, from});
        }
    }

    Column& m_column;
    const std::vector<const Column*>& m_bySource;
    const std::vector<SourcePtr>& m_sources;
    std::vector<std::vector<int>> m_levels;
    const LineItem* m_item;
    std::vector<Revision> m_revisions;
};

} // namespace

QString revisionName(Revision::Kind kind)
{
    return QStringList{tr("Replaced by a newer file"), tr("Restated later"), tr("In another currency"),
                       tr("For another period"), tr("Unit to be confirmed")}
        .at(int(kind));
}

Merged merge(const std::vector<SourcePtr>& sources, const Lineage& lineage)
{
    std::vector<bool> isUsed(sources.size());
    for (const Contribution& from : lineage.contributions)
        isUsed[from.source] = true;
    Merged merged;
    std::map<std::pair<ColumnKind, QString>, size_t> index;
    std::vector<std::vector<const Column*>> parts;
    for (size_t source = 0; source < sources.size(); ++source) {
        // A list of positives that matches no row still says that the rest are clean.
        if (!isUsed[source] && sources[source]->kind != SourceKind::Annotations)
            continue;
        for (const SourceColumn& entry : sources[source]->columns) {
            const Column& column = entry.column;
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
        revisions[column] = ColumnMerger(merged.columns[column], parts[column], sources).fill(lineage);
    });
    for (const std::vector<Revision>& some : revisions)
        merged.revisions.insert(merged.revisions.end(), some.begin(), some.end());
    std::ranges::stable_sort(merged.revisions, {}, &Revision::row);
    return merged;
}

} // namespace tickmark
