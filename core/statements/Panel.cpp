#include "core/statements/Panel.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace tickmark {

Panel::Panel(QStringList companies, std::vector<CompanyPeriod> rows, std::vector<Column> columns,
             QHash<QString, QString> presentNames)
    : m_companies(std::move(companies)), m_presentNames(std::move(presentNames)), m_rows(std::move(rows)),
      m_columns(std::move(columns)), m_firstRows(m_companies.size() + 1)
{
    std::set<int> years;
    for (const CompanyPeriod& row : m_rows) {
        ++m_firstRows[row.company + 1];
        if (row.year != noYear)
            years.insert(row.year);
    }
    std::partial_sum(m_firstRows.begin(), m_firstRows.end(), m_firstRows.begin());
    m_years.assign(years.begin(), years.end());
    for (int index = 0; const Column& column : m_columns)
        m_columnIndex.insert({int(column.kind), column.id}, index++);
    if (const Column* currencies = first(ColumnKind::Currency))
        m_currencyColumn = int(currencies - m_columns.data());
}

std::ranges::iota_view<int, int> Panel::rowsOf(int company) const
{
    return {m_firstRows[company], m_firstRows[company + 1]};
}

bool Panel::differInCurrency(int first, int second) const
{
    return m_currencyColumn >= 0 && std::islessgreater(m_columns[m_currencyColumn].values[first],
                                                       m_columns[m_currencyColumn].values[second]);
}

int Panel::priorRow(int row) const
{
    const CompanyPeriod& own = m_rows[row];
    if (own.isPartYear) {
        const int prior = findPart(own.company, monthNumberOf(own.end) - monthsInYear, own.months);
        return prior < 0 || differInCurrency(prior, row) ? -1 : prior;
    }
    if (row == 0 || m_rows[row - 1].company != own.company || m_rows[row - 1].year != own.year - 1)
        return -1;
    // A period that does not state its length is a year only if it ends a year after the last.
    constexpr int daysInYear = 365;
    constexpr int daysOfLeeway = 45;
    const QDate before = m_rows[row - 1].end;
    const bool hasMoved = own.months == 0 && own.end.isValid() && before.isValid() &&
                          std::abs(before.daysTo(own.end) - daysInYear) > daysOfLeeway;
    return hasMoved || differInCurrency(row - 1, row) ? -1 : row - 1;
}

int Panel::previousRow(int row) const
{
    const CompanyPeriod& own = m_rows[row];
    if (!own.isPartYear)
        return priorRow(row);
    const int previous =
        own.months > 0 ? findPart(own.company, monthNumberOf(own.end) - own.months, own.months) : -1;
    return previous < 0 || differInCurrency(previous, row) ? -1 : previous;
}

int Panel::findPart(int company, int lastMonth, int months) const
{
    const auto rows = rowsOf(company);
    for (const int row : std::ranges::equal_range(
             rows, lastMonth, {}, [&](int each) { return monthNumberOf(m_rows[each].end); })) {
        if (months == 0 || m_rows[row].months == months)
            return row;
    }
    return -1;
}

int Panel::findCompany(const QString& name) const
{
    return int(m_companies.indexOf(m_presentNames.value(name, name)));
}

int Panel::findRow(int company, int year) const
{
    for (const int row : rowsOf(company)) {
        if (m_rows[row].year == year)
            return row;
    }
    return -1;
}

std::vector<const Column*> Panel::columns(ColumnKind kind) const
{
    std::vector<const Column*> found;
    for (const Column& column : m_columns) {
        if (column.kind == kind)
            found.push_back(&column);
    }
    return found;
}

const Column* Panel::find(ColumnKind kind, const QString& id) const
{
    const int index = m_columnIndex.value({int(kind), id}, -1);
    return index < 0 ? nullptr : &m_columns[index];
}

const Column* Panel::first(ColumnKind kind) const
{
    const auto found = std::ranges::find(m_columns, kind, &Column::kind);
    return found == m_columns.end() ? nullptr : &*found;
}

} // namespace tickmark
