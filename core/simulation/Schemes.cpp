#include "core/simulation/Schemes.h"

#include "core/support/Text.h"

namespace tickmark {

const std::vector<Scheme>& schemes()
{
    using enum Account;
    static const std::vector<Scheme> all{
        {tr("Fictitious sales"), tr("Invoices for sales that never happened, and so are never paid."),
         Receivables, Revenue},
        {tr("Capitalised expenses"),
         tr("Running costs booked as plant, which lifts operating cash flow too."), Plant, Overheads},
        {tr("Inflated inventory"), tr("Goods counted or valued too high, which lowers the cost of sales."),
         Inventory, CostOfSales},
        {tr("Unrecorded liabilities"), tr("Suppliers' invoices left out of the books."), Payables,
         CostOfSales},
        {tr("Slower depreciation"), tr("Useful lives stretched to lower the year's charge."),
         AccumulatedDepreciation, Depreciation},
        {tr("Released provisions"), tr("Accruals written back to profit with no change in the obligation."),
         AccruedLiabilities, Overheads},
        {tr("Fictitious cash sales"),
         tr("Sales and bank balances invented together, so receivables look normal."), Cash, Revenue},
        {tr("Loans booked as sales"), tr("Borrowed money shown as revenue and as operating cash flow."),
         LongTermDebt, Revenue},
    };
    return all;
}

} // namespace tickmark
