#include "core/simulation/Schemes.h"

#include "core/support/Text.h"

namespace tickmark {

const std::vector<Scheme>& schemes()
{
    using enum Account;
    static const std::vector<Scheme> all{
        {"fictitious_sales", tr("Fictitious sales"),
         tr("Invoices for sales that never happened, and so are never paid."), Receivables, Revenue},
        {"capitalised_expenses", tr("Capitalised expenses"),
         tr("Running costs booked as plant, which lifts operating cash flow too."), Plant, Overheads},
        {"inflated_inventory", tr("Inflated inventory"),
         tr("Goods counted or valued too high, which lowers the cost of sales."), Inventory, CostOfSales},
        {"unrecorded_liabilities", tr("Unrecorded liabilities"),
         tr("Suppliers' invoices left out of the books."), Payables, CostOfSales},
        {"slower_depreciation", tr("Slower depreciation"),
         tr("Useful lives stretched to lower the year's charge."), AccumulatedDepreciation, Depreciation},
        {"released_provisions", tr("Released provisions"),
         tr("Accruals written back to profit with no change in the obligation."), AccruedLiabilities,
         Overheads},
        {"fictitious_cash_sales", tr("Fictitious cash sales"),
         tr("Sales and bank balances invented together, so receivables look normal."), Cash, Revenue},
        {"loans_as_sales", tr("Loans booked as sales"),
         tr("Borrowed money shown as revenue and as operating cash flow."), LongTermDebt, Revenue},
    };
    return all;
}

} // namespace tickmark
