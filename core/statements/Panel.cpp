#include "core/statements/Panel.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace tickmark {

Panel::Panel(QStringList companies, std::vector<CompanyYear> rows, std::vector<Column> columns)
    : m_companies(std::move(companies)), m_rows(std::move(rows)), m_columns(std::move(columns)),
      m_firstRows(m_companies.size() + 1)
{
    std::set<int> years;
    for (const CompanyYear& row : m_rows) {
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

int Panel::priorRow(int row) const
{
    const bool follows = row > 0 && m_rows[row - 1].company == m_rows[row].company &&
                         m_rows[row - 1].year == m_rows[row].year - 1;
    const bool changesCurrency = follows && m_currencyColumn >= 0 &&
                                 std::islessgreater(m_columns[m_currencyColumn].values[row - 1],
                                                    m_columns[m_currencyColumn].values[row]);
    return follows && !changesCurrency ? row - 1 : -1;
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
