#include "core/import/choice/Signs.h"

#include "core/import/choice/Sections.h"

namespace tickmark::importing {
namespace {

int usualSignOf(const ReadLine& line, const LineItem& item)
{
    // A figure marked as a debit or a credit says its own side.
    std::vector<double> values;
    for (const CellValue& figure : line.printed.figures)
        values.push_back(figure.amount(1, &item));
    return usualSign(values, item, line.match.item == &item ? line.match : CaptionMatch());
}

bool holdsEquity(const LineItem& item)
{
    return item.id == "equity" || item.id == "total_equity";
}

int sideOf(const LineItem& item)
{
    return item.isCredit ? 1 : -1;
}

/// The sign with which revenue adds to a profit, as both are printed; 0 where it is not among its terms. A
/// ledger prints credits as negatives, and some statements print losses as positives.
int signByRevenue(const ReadStatement& reading, int profit)
{
    const int revenue = reading.find("revenue");
    if (!reading.isBelow(revenue, profit) || reading.lines[revenue].sum() == 0)
        return 0;
    int sign = reading.lines[revenue].sum() > 0 ? 1 : -1;
    for (int at = revenue; at != profit; at = reading.lines[at].node.parent)
        sign *= reading.lines[at].node.sign;
    return sign;
}

} // namespace

int usualSign(std::span<const double> values, const LineItem& item, const CaptionMatch& match)
{
    const auto negatives = std::ranges::count_if(values, [](double value) { return value < 0; });
    const auto positives = std::ranges::count_if(values, [](double value) { return value > 0; });
    if (match.isNegated)
        return negatives == 0 || item.id == "other_income" || match.isCode ? -1 : 1;
    // Tax, and the net finance cost of Chinese statements, are often truly credits.
    const bool isSigned = item.id == "income_tax" || (item.id == "interest_expense" && match.isChinese);
    const bool isOwed =
        item.statement == Statement::Balance && item.isCredit && &item <= findLineItem("total_liabilities");
    return (item.isCost || isOwed) && !isSigned && negatives > positives ? -1 : 1;
}

void findCreditSigns(ReadStatement& reading)
{
    for (const int index : reading.topDown()) {
        ReadLine& line = reading.lines[index];
        const LineItem* item = line.match.item;
        const bool isTerm = line.node.parent >= 0 &&
                            std::ranges::count(reading.lines[line.node.parent].node.terms, index) > 0;
        const bool hasSides = std::ranges::any_of(line.printed.figures, &CellValue::hasSide);
        line.creditSign =
            isTerm && !hasSides ? line.node.sign * reading.lines[line.node.parent].creditSign : 0;
        // A subtotal speaks for itself, since a list of overlapping figures has sums that run either way.
        const bool isOwnSide =
            line.isSubtotal() && !(reading.statement == Statement::Balance && holdsEquity(*item));
        if (!item || hasSides || !(isOwnSide || (line.isTotal() && line.creditSign == 0)))
            continue;
        const int byRevenue = line.isSubtotal() && !item->isCost ? signByRevenue(reading, index) : 0;
        line.creditSign = byRevenue != 0
                              ? byRevenue
                              : usualSignOf(line, *item) * (isNetAssets(reading, index) ? -1 : sideOf(*item));
    }
}

void findItemSigns(ReadStatement& reading)
{
    for (int index = 0; index < reading.count(); ++index) {
        ReadLine& line = reading.lines[index];
        if (!line.item)
            continue;
        const bool isSignedByTree = line.creditSign != 0 && line.item->statement == reading.statement &&
                                    !(line.item->isSubtotal && reading.statement == Statement::Balance);
        line.itemSign = isSignedByTree ? line.creditSign * sideOf(*line.item) : usualSignOf(line, *line.item);
        // The minority's share is taken from the profit, and is still the minority's income.
        if (isSignedByTree && line.item->id == "minority_income")
            line.itemSign *= -1;
    }
}

} // namespace tickmark::importing
