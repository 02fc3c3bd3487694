#include "core/import/Summary.h"

#include "core/import/words/Units.h"
#include "core/statements/TextDocument.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

QString counted(qsizetype count, const QString& one, const QString& many)
{
    if (count == 0)
        return {};
    return count == 1 ? one : many.arg(formatNumber(double(count)));
}

/// What there is beside the actual figures of whole years.
QStringList otherPeriodsIn(const Source& source)
{
    std::set<std::pair<QDate, int>> parts;
    QStringList bases;
    for (const CompanyPeriod& row : source.rows) {
        if (row.isPartYear)
            parts.emplace(row.end, row.months);
        if (row.basis != Basis::Actual && !bases.contains(basisName(row.basis)))
            bases << basisName(row.basis);
    }
    // Balances at the end of a month or a quarter are no period of their own.
    std::erase_if(parts, [&](const auto& part) {
        return part.second == 0 && parts.upper_bound(part) != parts.end() &&
               parts.upper_bound(part)->first == part.first;
    });
    return QStringList{counted(std::ssize(parts), tr("1 part of a year"), tr("%1 parts of years"))} + bases;
}

QString summarise(const Source& source, const ImportLog& log)
{
    std::set<int> years;
    for (const CompanyPeriod& row : source.rows) {
        if (!row.isPartYear && row.basis <= Basis::Draft)
            years.insert(row.year);
    }
    years.erase(noYear);
    const auto count = [&](ColumnKind kind) {
        return std::ranges::count(source.columns, kind,
                                  [](const SourceColumn& each) { return each.column.kind; });
    };
    QStringList parts{counted(source.companies.size(), source.companies.value(0), tr("%1 companies"))};
    if (!years.empty())
        parts += years.size() == 1 ? QString::number(*years.begin())
                                   : QString("%1–%2").arg(*years.begin()).arg(*years.rbegin());
    if (source.companies.size() > 1 && source.filings.empty() && !source.texts && !years.empty())
        parts += tr("%1 rows").arg(formatNumber(double(source.rows.size())));
    parts += otherPeriodsIn(source);
    if (source.texts)
        parts += counted(std::ssize(source.texts->documents), tr("1 document"), tr("%1 documents"));
    parts += counted(count(ColumnKind::Item), tr("1 line item"), tr("%1 line items"));
    parts += counted(std::ranges::count(source.clientLines, nullptr, &ClientLine::item), tr("1 other line"),
                     tr("%1 other lines"));
    parts += counted(count(ColumnKind::Indicator), tr("1 indicator"), tr("%1 indicators"));
    parts += counted(count(ColumnKind::Category), tr("1 category"), tr("%1 categories"));
    for (const SourceColumn& entry : source.columns) {
        const Column& column = entry.column;
        if (column.kind == ColumnKind::Label)
            parts += tr("%1 = %2 in %3 of the rows")
                         .arg(column.id, column.levels[1],
                              formatNumber(double(std::ranges::count(column.values, 1.0))));
        if (column.kind == ColumnKind::Currency)
            parts += column.levels.mid(0, 5).join('/');
    }
    if (source.isScaleConfirmed && source.scale != 1)
        parts +=
            log.statedScales.size() > 1 ? tr("in several units") : tr("in %1").arg(scaleName(source.scale));
    parts.removeAll(QString());
    return parts.join(", ");
}

} // namespace

QString summarise(const ImportPlan& plan)
{
    QStringList parts;
    for (const SourcePtr& source : plan.sources)
        parts += summarise(*source, plan.log);
    parts += counted(plan.log.skipCount, tr("1 row skipped"), tr("%1 rows skipped"));
    parts.removeAll(QString());
    return parts.join("; ") + '.';
}

std::vector<Warning> warningsOf(const ImportPlan& plan)
{
    ImportLog log{.warnings = plan.log.warnings};
    if (!std::ranges::all_of(plan.sources, &Source::isScaleConfirmed))
        log.warn(tr("No unit is stated, so amounts are taken as they stand until one is given."), {},
                 Setting::Scale);
    return log.warnings;
}

QString certaintyName(Certainty certainty)
{
    return QStringList{QString(), tr("Likely"), tr("Certain"), tr("Your choice")}.at(int(certainty));
}

QString periodText(const Period& period)
{
    if (!period.end.isValid())
        return period.isKnown() ? QString::number(period.year) : QString();
    const QString end = period.end.toString(Qt::ISODate);
    return period.isInterim() ? QString("%1 months to %2").arg(period.months).arg(end) : end;
}

QString noteOn(const Mapping& mapping)
{
    QStringList parts{mapping.note};
    for (const Suggestion& suggestion : mapping.suggestions)
        parts << tr("Perhaps %1: %2").arg(suggestion.item->name, suggestion.reason);
    parts.removeAll(QString());
    return parts.join("; ");
}

} // namespace tickmark::importing
