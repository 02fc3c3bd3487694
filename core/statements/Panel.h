#pragma once

#include "core/statements/Column.h"

#include <QHash>

#include <memory>
#include <ranges>

namespace tickmark {

class Documents;

/// The figures in use, as columns over company-years. Immutable, so any thread may read it.
class Panel
{
public:
    Panel() = default;
    /// `rows` must be ordered by company and then year, with no repeat.
    Panel(QStringList companies, std::vector<CompanyYear> rows, std::vector<Column> columns);

    [[nodiscard]] int rowCount() const { return int(m_rows.size()); }
    [[nodiscard]] const std::vector<CompanyYear>& rows() const { return m_rows; }
    [[nodiscard]] const CompanyYear& row(int index) const { return m_rows[index]; }
    [[nodiscard]] const QStringList& companies() const { return m_companies; }
    [[nodiscard]] const QString& companyOf(int row) const { return m_companies[m_rows[row].company]; }

    /// A company's rows, oldest first.
    [[nodiscard]] std::ranges::iota_view<int, int> rowsOf(int company) const;
    /// The same company's row for the year before, or -1. A missing year or a new currency is never bridged.
    [[nodiscard]] int priorRow(int row) const;
    /// -1 where there is none.
    [[nodiscard]] int findRow(int company, int year) const;
    /// The years that occur, in order.
    [[nodiscard]] const std::vector<int>& years() const { return m_years; }

    [[nodiscard]] const std::vector<Column>& columns() const { return m_columns; }
    [[nodiscard]] std::vector<const Column*> columns(ColumnKind kind) const;
    /// Null where there is none.
    [[nodiscard]] const Column* find(ColumnKind kind, const QString& id) const;
    [[nodiscard]] const Column* first(ColumnKind kind) const;
    [[nodiscard]] const Column* item(const QString& id) const { return find(ColumnKind::Item, id); }

    [[nodiscard]] const Documents& documents() const;
    /// Part of making a panel, before it is shared.
    void attach(std::shared_ptr<const Documents> documents) { m_documents = std::move(documents); }

private:
    std::shared_ptr<const Documents> m_documents;
    QStringList m_companies;
    std::vector<CompanyYear> m_rows;
    std::vector<Column> m_columns;
    std::vector<int> m_firstRows; ///< By company, with the row count last.
    std::vector<int> m_years;
    QHash<std::pair<int, QString>, int> m_columnIndex;
    int m_currencyColumn = -1;
};

} // namespace tickmark
