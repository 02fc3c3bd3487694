#pragma once

#include <QString>

#include <vector>

namespace tickmark {

enum class Account {
    Cash,
    Receivables,
    Inventory,
    OtherCurrentAssets,
    Plant,
    AccumulatedDepreciation,
    Goodwill,
    OtherLongTermAssets,
    Payables,
    AccruedLiabilities,
    DeferredRevenue,
    TaxPayable,
    ShortTermDebt,
    LongTermDebt,
    ShareCapital,
    Dividends,
    Revenue,
    CostOfSales,
    Overheads,
    Depreciation,
    Impairment,
    InterestIncome,
    InterestExpense,
    IncomeTax,
};

inline constexpr int accountCount = int(Account::IncomeTax) + 1;

[[nodiscard]] QString accountName(Account account);
/// The id of the line item that holds an account's balance.
[[nodiscard]] QString itemOf(Account account);

/// One debit and one credit of the same amount, so it cannot unbalance the books. A negative amount undoes
/// the posting of that size.
struct Posting
{
    Account debit = Account::Cash;
    Account credit = Account::Cash;
    double amount = 0;
};

/// The line items of the three statements, totals included, as double entry moves them from zero.
class Ledger
{
public:
    Ledger();

    void post(const Posting& posting);
    /// Starts a new year: income and cash flows return to zero, and balances carry on.
    void closeYear();

    /// An account's balance on its usual side; for income and expenses, that of the current year.
    [[nodiscard]] double balance(Account account) const;
    /// A line item that the ledger keeps.
    [[nodiscard]] double figure(const QString& item) const;
    /// A value for each of lineItems(); zero for those that no account moves.
    [[nodiscard]] const std::vector<double>& figures() const { return m_figures; }
    /// Whether any account moves the line item at this place in lineItems().
    [[nodiscard]] static bool keeps(int item);

private:
    std::vector<double> m_figures;
};

} // namespace tickmark
