#pragma once

#include "core/support/Result.h"

#include <QDate>
#include <QHash>
#include <QStringList>

#include <climits>
#include <vector>

namespace tickmark::importing {

/// One report to a regulator.
struct Report
{
    QString company;
    QString name; ///< Such as "10-K 0000320193-23-000106". May be empty.
    QDate filed;
    bool isInterim = false;
    int yearEndMonth = 0; ///< Where the report states it.
    QString industry;
    QString code; ///< Such as "cik:320193". May be empty.
};

/// A tagged number about the whole of a company, not a segment of it.
struct Fact
{
    int report = 0;
    int tag = 0;
    int currency = -1; ///< -1 for shares and other counts.
    int days = 0;      ///< 0 for a balance.
    QDate end;
    double value = 0;
    int decimals = INT_MAX; ///< -3 where it is rounded to thousands.
};

/// Distinct texts, numbered in order of first use.
class Names
{
public:
    int numberOf(const QString& name)
    {
        if (const auto known = m_numbers.constFind(name); known != m_numbers.cend())
            return *known;
        m_all.append(name);
        return *m_numbers.insert(name, int(m_all.size()) - 1);
    }
    [[nodiscard]] const QStringList& all() const { return m_all; }

private:
    QStringList m_all;
    QHash<QString, int> m_numbers;
};

/// What XBRL and the SEC's extracts of it have in common.
struct FactSet
{
    std::vector<Report> reports;
    std::vector<Fact> facts;
    Names tags; ///< Concepts, as "us-gaap:Assets".
    Names currencies;
    QStringList emptyFacts; ///< The concepts of line items that were tagged with no number.
};

/// Whether a form, such as 10-K or 20-F/A, reports a whole year.
[[nodiscard]] inline bool isAnnualForm(const QString& form)
{
    return form.startsWith("10-K") || form.startsWith("20-F") || form.startsWith("40-F");
}

/// A company's code from its register and its number there. Empty for a placeholder of zeros.
[[nodiscard]] inline QString codeInRegister(const QString& name, QString number)
{
    while (number.startsWith('0'))
        number.remove(0, 1);
    return number.isEmpty() ? QString() : name + ':' + number;
}

} // namespace tickmark::importing
