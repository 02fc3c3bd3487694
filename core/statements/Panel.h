#pragma once

#include "core/statements/Column.h"

#include <QHash>
#include <QSet>

#include <memory>
#include <ranges>

namespace tickmark {

class Documents;

/// The figures in use, as columns over company-years. Immutable, so any thread may read it.
class Panel
{
public:
    Panel() = default;
    /// `rows` must be ordered by company and then year, with no repeat. Parts of years go by end and length.
    Panel(QStringList companies, std::vector<CompanyPeriod> rows, std::vector<Column> columns,
          QHash<QString, QString> presentNames = {});

    [[nodiscard]] int rowCount() const { return int(m_rows.size()); }
    [[nodiscard]] const std::vector<CompanyPeriod>& rows() const { return m_rows; }
    [[nodiscard]] const CompanyPeriod& row(int index) const { return m_rows[index]; }
    [[nodiscard]] const QStringList& companies() const { return m_companies; }
    [[nodiscard]] const QString& companyOf(int row) const { return m_companies[m_rows[row].company]; }

    /// A company's rows, oldest first.
    [[nodiscard]] std::ranges::iota_view<int, int> rowsOf(int company) const;
    /// The same company's row for the same period a year earlier, or -1. A missing year, a moved year end or
    /// a new currency is never bridged.
    [[nodiscard]] int priorRow(int row) const;
    /// The row for the period of the same length that ends as this one starts, or -1. For a year, priorRow().
    [[nodiscard]] int previousRow(int row) const;
    /// The row of a part of a year, or -1. `months` may be 0 for any length.
    [[nodiscard]] int findPart(int company, int lastMonth, int months) const;
    /// By its exact name, or one that it had before. -1 where there is none.
    [[nodiscard]] int findCompany(const QString& name) const;
    /// By the names that companies had before.
    [[nodiscard]] const QHash<QString, QString>& presentNames() const { return m_presentNames; }
    /// Whether two rows state different currencies.
    [[nodiscard]] bool differInCurrency(int first, int second) const;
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

    /// Whether an item is a cash flow that was worked out for want of a cash flow statement.
    [[nodiscard]] bool isDerivedCashFlow(int row, const QString& item) const
    {
        return m_derivedCashFlows.contains({row, item});
    }
    [[nodiscard]] const Documents& documents() const;
    /// Part of making a panel, before it is shared.
    void attach(std::shared_ptr<const Documents> documents) { m_documents = std::move(documents); }

    void markDerivedCashFlow(int row, const QString& item) { m_derivedCashFlows.insert({row, item}); }

private:
    std::shared_ptr<const Documents> m_documents;
    QStringList m_companies;
    QHash<QString, QString> m_presentNames;
    std::vector<CompanyPeriod> m_rows;
    std::vector<Column> m_columns;
    std::vector<int> m_firstRows; ///< By company, with the row count last.
    std::vector<int> m_years;
    QSet<std::pair<int, QString>> m_derivedCashFlows;
    QHash<std::pair<int, QString>, int> m_columnIndex;
    int m_currencyColumn = -1;
};

} // namespace tickmark
