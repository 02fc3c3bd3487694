#include "core/statements/Dataset.h"

#include "core/statements/Documents.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

/// The entries of a log that still count, oldest first.
std::vector<Correction> standingCorrections(const std::vector<Correction>& log)
{
    const auto keyOf = [](const Correction& entry) {
        return std::tuple(entry.company, entry.year, entry.kind, entry.id);
    };
    std::map<decltype(keyOf({})), const Correction*> latest;
    for (const Correction& entry : log)
        latest[keyOf(entry)] = &entry;
    std::vector<Correction> standing;
    for (const Correction& entry : log) {
        if (latest[keyOf(entry)] == &entry && !entry.isWithdrawal)
            standing.push_back(entry);
    }
    return standing;
}

int rowNamedBy(const Correction& correction, const Merged& merged)
{
    qsizetype company = merged.companies.indexOf(correction.company);
    if (company < 0) {
        const auto near = std::ranges::find(merged.companies, companyKey(correction.company), companyKey);
        company = near - merged.companies.begin();
    }
    const auto row =
        std::ranges::lower_bound(merged.rows, std::pair(int(company), correction.year), {},
                                 [](const CompanyYear& each) { return std::pair(each.company, each.year); });
    return int(row - merged.rows.begin());
}

/// Line items come first, in the order of the statements; other columns keep the order of their files.
void orderColumns(std::vector<Column>& columns)
{
    std::ranges::stable_sort(columns, {}, [](const Column& column) {
        return column.kind == ColumnKind::Item ? findLineItem(column.id) - lineItems().data()
                                               : std::ssize(lineItems());
    });
}

QString describeDerivation(const Identity& rule)
{
    if (rule.isSection)
        return tr("Derived: nil, as %1 add up without it").arg(rule.item->name.toLower());
    if (rule.unless)
        return tr("Derived: %1, with no %2 reported").arg(rule.describeTerms(), rule.unless->name.toLower());
    return tr("Derived: %1").arg(rule.describeTerms());
}

} // namespace

bool Correction::isConsistent() const
{
    const bool isItem = kind == ColumnKind::Item && findLineItem(id) && !std::isinf(value);
    const bool isLabel =
        kind == ColumnKind::Label && !id.isEmpty() && (isMissing(value) || value == 0 || value == 1);
    return !company.isEmpty() && year >= 0 && year <= 9999 && (isItem || isLabel);
}

Dataset::Dataset(std::vector<SourcePtr> sources, std::vector<Correction> corrections)
    : m_sources(std::move(sources)), m_corrections(std::move(corrections))
{
    const std::vector<Correction> standing = standingCorrections(m_corrections);
    Merged merged = merge(m_sources, standing);
    applyCorrections(standing, merged);
    derive(merged.columns, m_derived);
    orderColumns(merged.columns);
    m_lineage = std::move(merged.lineage);
    m_revisions = std::move(merged.revisions);
    for (int row = 0; row < std::ssize(merged.rows); ++row) {
        merged.rows[row].isScaleConfirmed =
            std::ranges::all_of(m_lineage.of(row), [&](const Contribution& from) {
                return m_sources[from.source]->isScaleConfirmed;
            });
    }
    m_panel = Panel(std::move(merged.companies), std::move(merged.rows), std::move(merged.columns));
    m_panel.attach(std::make_shared<Documents>(m_sources, m_panel));
}

void Dataset::applyCorrections(const std::vector<Correction>& standing, Merged& merged)
{
    for (const Correction& correction : standing) {
        auto column = std::ranges::find_if(merged.columns, [&](const Column& each) {
            return each.kind == correction.kind && each.id == correction.id;
        });
        if (column == merged.columns.end()) {
            const QStringList levels =
                correction.kind == ColumnKind::Label ? QStringList{"0", "1"} : QStringList();
            column = merged.columns.insert(
                column, {correction.kind, correction.id, std::vector(merged.rows.size(), missing), levels});
        }
        const int row = rowNamedBy(correction, merged);
        column->values.at(row) = correction.value;
        m_typed[{row, correction.kind, correction.id}] = correction;
        if (correction.kind == ColumnKind::Item && isMissing(correction.value)) {
            m_derived[correction.id].resize(merged.rows.size());
            m_derived[correction.id][row] = neverDerived;
        }
    }
}

bool Dataset::isSimulated() const
{
    return std::ranges::count(m_sources, SourceKind::Simulated, &Source::kind) > 0;
}

bool Dataset::hasMixedCurrencies() const
{
    const Column* currencies = m_panel.first(ColumnKind::Currency);
    if (!currencies)
        return false;
    const auto first = std::ranges::find_if_not(currencies->values, isMissing);
    return std::any_of(first, currencies->values.end(),
                       [&](double currency) { return !isMissing(currency) && currency != *first; });
}

Origin Dataset::originOf(int row, const Column& column) const
{
    if (!m_typed.empty() && m_typed.contains({row, column.kind, column.id}))
        return Origin::Typed;
    if (isMissing(column.values[row]))
        return Origin::None;
    return derivationOf(row, column) ? Origin::Derived : Origin::Imported;
}

const Identity* Dataset::derivationOf(int row, const Column& column) const
{
    const auto marks = column.kind == ColumnKind::Item ? m_derived.constFind(column.id) : m_derived.cend();
    const quint8 mark = marks == m_derived.cend() ? 0 : (*marks)[row];
    return mark == 0 || mark == neverDerived ? nullptr : &derivations()[mark - 1];
}

QString Dataset::describeOrigin(int row, const Column& column) const
{
    switch (originOf(row, column)) {
    case Origin::None:
        return {};
    case Origin::Derived:
        return describeDerivation(*derivationOf(row, column));
    case Origin::Typed: {
        const Correction& typed = m_typed.at({row, column.kind, column.id});
        const QString text = tr("Typed on %1").arg(typed.madeAt.toLocalTime().date().toString(Qt::ISODate));
        return typed.reason.isEmpty() ? text : text + ": " + typed.reason;
    }
    case Origin::Imported:
        break;
    }
    const LineItem* item = column.kind == ColumnKind::Item ? findLineItem(column.id) : nullptr;
    for (const Contribution& from : m_lineage.of(row)) {
        const SourceColumn* given = m_sources[from.source]->find(column.kind, column.id);
        if (given && from.supplies(item) && !isMissing(given->column.values[from.row]))
            return m_sources[from.source]->describe(*given, from.row);
    }
    for (const SourcePtr& source : m_sources) {
        if (source->areOthersClean && source->find(column.kind, column.id))
            return tr("Not listed in %1").arg(source->name);
    }
    return {};
}

QString Dataset::describeOther(const Revision& revision) const
{
    const Source& source = *m_sources[revision.otherFrom.source];
    return source.describe(*source.find(revision.columnKind, revision.id), revision.otherFrom.row);
}

std::vector<OtherLine> Dataset::otherLines(int company) const
{
    const auto rows = m_panel.rowsOf(company);
    std::vector<OtherLine> lines;
    std::map<std::pair<Statement, QString>, size_t> index;
    for (const int row : rows) {
        for (const Contribution& from : m_lineage.of(row)) {
            for (const SourceColumn& given : m_sources[from.source]->columns) {
                const LineItem stand{.statement = given.statement};
                const double value = given.column.values[from.row];
                if (given.column.kind != ColumnKind::Unmatched || isMissing(value) || !from.supplies(&stand))
                    continue;
                const auto [place, isNew] =
                    index.try_emplace({given.statement, given.column.id}, lines.size());
                if (isNew)
                    lines.push_back({given.column.id, given.statement, std::vector(rows.size(), missing),
                                     QStringList(qsizetype(rows.size()))});
                OtherLine& line = lines[place->second];
                if (const int at = row - rows.front(); isMissing(line.values[at])) {
                    line.values[at] = value;
                    line.origins[at] = m_sources[from.source]->describe(given, from.row);
                }
            }
        }
    }
    return lines;
}

} // namespace tickmark
