// The part of Dataset that says where each figure came from.
#include "core/statements/Dataset.h"
#include "core/support/Text.h"

namespace tickmark {
namespace {

QString describeDerivation(const Identity& rule)
{
    if (rule.isSection)
        return tr("Derived: nil, as %1 add up without it").arg(rule.item->name.toLower());
    if (rule.isCashFlow)
        return tr("Derived from two balance sheets, as there is no cash flow statement: %1")
            .arg(rule.describeTerms());
    if (rule.unless)
        return tr("Derived: %1, with no %2 reported").arg(rule.describeTerms(), rule.unless->name.toLower());
    return tr("Derived: %1").arg(rule.describeTerms());
}

} // namespace

quint8 Dataset::markOf(int row, const Column& column) const
{
    const auto marks = column.kind == ColumnKind::Item ? m_derived.constFind(column.id) : m_derived.cend();
    return marks == m_derived.cend() ? 0 : (*marks)[row];
}

Origin Dataset::originOf(int row, const Column& column) const
{
    if (!m_typed.empty() && m_typed.contains({row, column.kind, column.id}))
        return Origin::Typed;
    if (isMissing(column.values[row]))
        return Origin::None;
    if (markOf(row, column) == addedUp)
        return Origin::AddedUp;
    return derivationOf(row, column) ? Origin::Derived : Origin::Imported;
}

const Identity* Dataset::derivationOf(int row, const Column& column) const
{
    const quint8 mark = markOf(row, column);
    return mark == 0 || mark >= addedUp ? nullptr : &derivations()[mark - 1];
}

const Contribution* Dataset::contributorOf(int row, const Column& column) const
{
    const LineItem* item = column.kind == ColumnKind::Item ? findLineItem(column.id) : nullptr;
    const Contribution* preferred = nullptr;
    for (const Contribution& from : m_lineage.of(row)) {
        const SourceColumn* given = m_sources[from.source]->find(column.kind, column.id);
        if (!given || !from.bearsOn(column.kind, item) || isMissing(given->column.values[from.row]))
            continue;
        if (!preferred && from.supplies(item ? item->statement : Statement::Other))
            preferred = &from;
        // A finer figure may have been taken in place of the preferred one.
        if (preferred && (!item || given->column.values[from.row] == column.values[row]))
            return &from;
    }
    return preferred;
}

QString Dataset::describeOrigin(int row, const Column& column) const
{
    QString text;
    switch (originOf(row, column)) {
    case Origin::None:
        return {};
    case Origin::Derived:
        text = describeDerivation(*derivationOf(row, column));
        break;
    case Origin::AddedUp: {
        const std::span<const int> summands = summandsOf(row);
        const int months =
            m_panel.row(row).annualisedFrom > 0 ? m_panel.row(row).annualisedFrom : m_panel.row(row).months;
        const Source& source = *m_sources[m_lineage.of(row).back().source];
        text = tr("Added up from %1 periods over %2 months, in %3")
                   .arg(summands.size())
                   .arg(months)
                   .arg(source.name);
        break;
    }
    case Origin::Typed: {
        const Correction& typed = m_typed.at({row, column.kind, column.id});
        text = tr("Typed on %1").arg(typed.madeAt.toLocalTime().date().toString(Qt::ISODate));
        return typed.reason.isEmpty() ? text : text + ": " + typed.reason;
    }
    case Origin::Imported:
        if (const Contribution* from = contributorOf(row, column)) {
            const Source& source = *m_sources[from->source];
            text = source.describe(*source.find(column.kind, column.id), from->row);
        } else if (const auto list = std::ranges::find_if(m_sources,
                                                          [&](const SourcePtr& each) {
                                                              return each->areOthersClean &&
                                                                     each->find(column.kind, column.id);
                                                          });
                   list != m_sources.end()) {
            text = tr("Not listed in %1").arg((*list)->name);
        }
    }
    const int months = m_panel.row(row).annualisedFrom;
    const bool isAnnualised =
        months > 0 && column.kind == ColumnKind::Item && findLineItem(column.id)->isFlow;
    return isAnnualised ? tr("%1; annualised from %2 months").arg(text, QString::number(months)) : text;
}

QString Dataset::describeOther(const Revision& revision) const
{
    const Source& source = *m_sources[revision.otherFrom.source];
    return source.describe(*source.find(revision.columnKind, revision.id), revision.otherFrom.row);
}

} // namespace tickmark
