#include "core/import/choice/ReadStatement.h"

#include "core/import/RoleChoices.h"
#include "core/import/choice/Details.h"
#include "core/import/choice/Sections.h"
#include "core/import/choice/Signs.h"
#include "core/import/choice/Totals.h"
#include "core/support/Text.h"

#include <numeric>

namespace tickmark::importing {
namespace {

CaptionMatch matchUnderHeading(const ReadStatement& reading, const PrintedLine& line)
{
    const CaptionContext context{reading.statement};
    if (says("leads_on", line.heading)) {
        const CaptionMatch joined = matchCaption(line.heading + ' ' + line.caption, context);
        if (joined.item || says("comprehensive", line.heading) ||
            (says("per_share", line.heading) && !line.isAmount))
            return joined;
    }
    CaptionMatch match = matchCaption(line.caption, context);
    // A short list of key figures may mix the statements.
    if (!match.item && !reading.isTitled && reading.statement != Statement::CashFlow)
        match = matchCaption(line.caption);
    return match.item && match.item->measure == Measure::Money && !line.isAmount ? CaptionMatch() : match;
}

TreeLine hintsOf(const ReadLine& line, Statement statement)
{
    const PrintedLine& printed = line.printed;
    const LineItem* item = line.match.item;
    TreeLine hints{.looksTotal = printed.caption.isEmpty() || says("total", printed.caption) ||
                                 (item && (item->isTotal || item->isSubtotal)),
                   .isResult = item
                                   ? item->isSubtotal && item->statement == Statement::Income && !item->isCost
                                   : statement == Statement::Income && says("result", printed.caption),
                   .isDeducted = says("less", printed.caption),
                   .isBreakdown = says("of_which", printed.caption),
                   .opensGroup = !printed.headings.isEmpty()};
    if (item && statement != Statement::CashFlow)
        hints.side = item->isCredit ? TreeLine::Side::Credit : TreeLine::Side::Debit;
    static const QStringList stages{"gross_profit", "operating_income",  "pretax_income",
                                    "income_tax",   "continuing_income", "net_income"};
    hints.stage = item ? int(stages.indexOf(item->id)) + 1 : 0;
    hints.isDetail = item && !item->isSubtotal;
    for (const CellValue& figure : printed.figures)
        hints.values.push_back(figure.value);
    return hints;
}

/// A blank in a column that adds up without it is nil.
void fillBlanks(ReadStatement& reading)
{
    for (const ReadLine& total : reading.lines) {
        for (size_t column = 0; column < total.node.agrees.size(); ++column) {
            if (!total.node.agrees[column] || !(std::abs(total.printed.figures[column].value) > 0))
                continue;
            for (const int term : total.node.terms) {
                if (CellValue& figure = reading.lines[term].printed.figures[column];
                    figure.kind == CellValue::Kind::Blank)
                    figure = {CellValue::Kind::Nil, 0};
            }
        }
    }
}

void growLineTree(ReadStatement& reading)
{
    std::vector<int> indexes;
    std::vector<TreeLine> amounts;
    for (int line = 0; line < reading.count(); ++line) {
        if (reading.lines[line].printed.isAmount) {
            indexes.push_back(line);
            amounts.push_back(hintsOf(reading.lines[line], reading.statement));
        }
    }
    for (size_t at = 0; LineNode & node : findTree(amounts)) {
        node.parent = node.parent < 0 ? -1 : indexes[node.parent];
        for (int& term : node.terms)
            term = indexes[term];
        reading.lines[indexes[at++]].node = std::move(node);
    }
    fillBlanks(reading);
}

void applyChoices(ReadStatement& reading, const Roles& roles)
{
    QHash<QString, int> uses;
    for (ReadLine& line : reading.lines) {
        const QString caption = line.printed.caption.isEmpty() ? tr("(no caption)") : line.printed.caption;
        const int use = ++uses[caption];
        line.name = use == 1 ? caption : QString("%1 (%2)").arg(caption).arg(use);
        if (const std::optional<Role> role = chosenRole(roles, line.name, reading.statement)) {
            line.isChosen = true;
            line.isIgnored = role->kind == Role::Kind::Ignore;
            line.match = role->item == line.match.item ? line.match : CaptionMatch{.item = role->item};
        }
    }
}

} // namespace

double ReadLine::sum() const
{
    double total = 0;
    for (const CellValue& figure : printed.figures)
        total += isMissing(figure.value) ? 0 : figure.value;
    return total;
}

int ReadStatement::find(const char* id) const
{
    const auto found = std::ranges::find_if(lines, [&](const ReadLine& line) { return line.match.is(id); });
    return found == lines.end() ? -1 : int(found - lines.begin());
}

bool ReadStatement::isBelow(int line, int ancestor) const
{
    int at = line < 0 ? -1 : lines[line].node.parent;
    while (at >= 0 && at != ancestor)
        at = lines[at].node.parent;
    return at >= 0;
}

bool ReadStatement::holdsBelow(int ancestor, const char* id) const
{
    return std::ranges::any_of(lines[ancestor].node.terms,
                               [&](int term) { return lines[term].match.is(id) || holdsBelow(term, id); });
}

int ReadStatement::rootOf(int line) const
{
    while (lines[line].node.parent >= 0)
        line = lines[line].node.parent;
    return line;
}

std::vector<int> ReadStatement::topDown() const
{
    std::vector<int> depths(lines.size());
    for (int line = 0; line < count(); ++line) {
        for (int at = lines[line].node.parent; at >= 0; at = lines[at].node.parent)
            ++depths[line];
    }
    std::vector<int> order(lines.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int line) { return depths[line]; });
    return order;
}

ReadStatement readRun(LineRun run, const Roles& roles)
{
    ReadStatement reading{run.statement, run.isTitled};
    for (PrintedLine& printed : run.lines) {
        CaptionMatch match = matchUnderHeading(reading, printed);
        reading.lines.push_back({.printed = std::move(printed), .match = std::move(match)});
    }
    // Some vendors print an income statement from the bottom up.
    if (const int profit = reading.find("net_income");
        profit >= 0 && profit < reading.find("pretax_income") &&
        reading.find("pretax_income") < reading.find("revenue"))
        std::ranges::reverse(reading.lines);
    // Some accounting packages call revenue "Operating income", and print it above the cost of sales.
    if (const int income = reading.find("operating_income");
        income >= 0 && income < reading.find("cost_of_sales") &&
        reading.find("cost_of_sales") < reading.find("gross_profit"))
        reading.lines[income].match = {.item = findLineItem("revenue"), .certainty = Certainty::Likely};
    growLineTree(reading);
    nameTotals(reading);
    applyChoices(reading, roles);
    chooseTotals(reading);
    findSections(reading);
    findCreditSigns(reading);
    chooseDetails(reading);
    findItemSigns(reading);
    return reading;
}

} // namespace tickmark::importing
