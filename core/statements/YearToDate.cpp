// The part of Dataset that lets an unfinished year be reviewed like a whole one.
#include "core/statements/Dataset.h"
#include "core/statements/Documents.h"

namespace tickmark {
namespace {

bool hasAny(const Panel& panel, int row, std::initializer_list<const char*> items)
{
    return row >= 0 && std::ranges::any_of(items, [&](const char* id) {
               return panel.item(id) && !isMissing(panel.item(id)->values[row]);
           });
}

bool hasIncome(const Panel& panel, int row)
{
    return hasAny(panel, row, {"revenue", "net_income", "pretax_income", "operating_income"});
}

bool hasBalanceSheet(const Panel& panel, int row)
{
    return hasAny(panel, row, {"total_assets", "current_assets", "total_equity"});
}

int rowOfYear(const Panel& panel, const QString& company, int year)
{
    const int number = panel.findCompany(company);
    return number < 0 ? -1 : panel.findRow(number, year);
}

/// The longest period to the latest date of a year that has income, or else its latest balances. -1 for none.
int latestPart(const Panel& parts, int company, int year)
{
    int latest = -1;
    for (const int row : parts.rowsOf(company)) {
        if (parts.row(row).year == year && (hasIncome(parts, row) || !hasIncome(parts, latest)))
            latest = row;
    }
    return latest;
}

} // namespace

std::vector<int> Dataset::unfinishedYears(const QString& company) const
{
    std::vector<int> years;
    const int number = m_partYears ? m_partYears->panel().findCompany(company) : -1;
    if (number < 0)
        return years;
    const Panel& parts = m_partYears->panel();
    for (const int row : parts.rowsOf(number)) {
        const int year = parts.row(row).year;
        const int whole = rowOfYear(m_panel, company, year);
        const bool isFinished =
            hasIncome(m_panel, whole) || (hasBalanceSheet(m_panel, whole) && !hasIncome(parts, row));
        if (!isFinished && (hasIncome(parts, row) || hasBalanceSheet(parts, row)) &&
            (years.empty() || years.back() != year))
            years.push_back(year);
    }
    return years;
}

DatasetPtr Dataset::yearToDate(const QString& company, int year) const
{
    const Panel& parts = m_partYears->panel();
    const int inParts = parts.findCompany(company);
    const int latest = latestPart(parts, inParts, year);
    const int months = parts.row(latest).months;
    const auto samePartIn = [&](int other) {
        const int row = parts.findPart(
            inParts, monthNumberOf(parts.row(latest).end) - (year - other) * monthsInYear, months);
        return hasIncome(parts, row) ? row : -1;
    };
    const bool isLikeForLike = samePartIn(year - 1) >= 0;

    RowPlan plan;
    const auto addRow = [&](const Dataset& from, int row) {
        CompanyPeriod& period = plan.rows.emplace_back(from.panel().row(row));
        period.company = m_register->find(company);
        period.isPartYear = false;
        std::ranges::copy(from.lineage().of(row), std::back_inserter(plan.lineage.contributions));
        if (const std::span<const int> summands = from.summandsOf(row); !summands.empty())
            plan.summands[int(plan.rows.size()) - 1].assign(summands.begin(), summands.end());
    };
    const int firstYear = parts.row(parts.rowsOf(inParts).front()).year; // the parts hold every year's end
    for (int each = firstYear; each <= year; ++each) {
        const int whole = rowOfYear(m_panel, company, each);
        const int part = each == year ? latest : samePartIn(each);
        if (each == year || (isLikeForLike && part >= 0)) {
            addRow(*m_partYears, part);
            // A quarterly report gives no balance sheet for the same date last year, only the opening one.
            for (Contribution from : each < year && whole >= 0 && !hasBalanceSheet(parts, part)
                                         ? m_lineage.of(whole)
                                         : std::span<const Contribution>()) {
                from.share = Contribution::Share::Balances;
                plan.lineage.contributions.push_back(from);
            }
        } else if (!isLikeForLike && whole >= 0) {
            addRow(*this, whole);
        } else {
            continue;
        }
        plan.lineage.starts.push_back(int(plan.lineage.contributions.size()));
    }
    if (!isLikeForLike && months > 0) {
        plan.rows.back().annualisedFrom = quint8(months);
        plan.rows.back().months = monthsInYear;
    }

    // A figure typed for a whole year does not hold for a part of it, but a fact about the company does.
    std::vector<Correction> typed = standingCorrections(m_corrections, m_panel.presentNames());
    std::erase_if(typed, [&](const Correction& each) {
        const bool isFact =
            each.kind == ColumnKind::Item && findLineItem(each.id)->statement == Statement::Other;
        return m_register->find(each.company) != m_register->find(company) ||
               std::ranges::count(plan.rows, each.year, &CompanyPeriod::year) == 0 ||
               (!isFact && (isLikeForLike || each.year == year));
    });
    const std::shared_ptr<Dataset> made = sibling();
    made->m_corrections = m_corrections;
    made->m_partYears = m_partYears;
    made->m_budget = m_budget;
    made->fill(std::move(plan), typed, &m_panel);
    made->m_panel.attach(std::make_shared<Documents>(m_sources, made->m_panel));
    return made;
}

} // namespace tickmark
