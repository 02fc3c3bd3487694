#include "core/indicators/Reading.h"

#include "core/indicators/PeerStatistics.h"
#include "core/statements/LineItems.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

bool lacksValue(const Sheet& sheet, SheetCell cell)
{
    return isMissing(sheet.value(cell.node, cell.position));
}

/// What to call the step that a gap blames, or nothing where it has no name.
QString nameOf(NodeId id, const Catalogue& catalogue)
{
    const Node& node = catalogue.graph()[id];
    if (node.op == Op::Prior || node.op == Op::Annual || node.op == Op::Positive || node.op == Op::Average)
        return nameOf(node.operands[0], catalogue);
    if (node.op == Op::ReadyMade)
        return node.name;
    return node.name.isEmpty() ? QString() : catalogue.at(node.name).name;
}

void collectMarks(const Sheet& sheet, const Catalogue& catalogue, SheetCell cell, QStringList& marks)
{
    const Node& node = sheet.graph()[cell.node];
    const int months = sheet.facts().months(sheet.rows()[cell.position]);
    if (node.op == Op::Item && months != 12) {
        const Statement statement = findLineItem(node.name)->statement;
        if (statement == Statement::Income || statement == Statement::CashFlow)
            marks << tr("The %1 period is %2 months long.").arg(sheet.year(cell.position)).arg(months);
    }
    if (node.op == Op::Growth && sheet.value(node.operands[1], cell.position) < 0)
        marks << tr("Growth is measured from a negative figure.");
    if (node.op == Op::Named && catalogue.at(node.name).kind == IndicatorKind::Size &&
        !sheet.facts().isUnitConfirmed(sheet.rows()[cell.position]))
        marks << describeGap({GapKind::UnconfirmedUnit, cell.node}, catalogue);
    if (node.op == Op::PriceLevel && sheet.year(cell.position) - 1 > lastPricedYear())
        marks << tr("The US price level of %1 is carried forward to %2.")
                     .arg(lastPricedYear())
                     .arg(sheet.year(cell.position) - 1);
    if (node.op == Op::Assumed)
        marks << tr("A value of %1 is assumed.")
                     .arg(formatValue(sheet.value(cell.node, cell.position), Unit::Whole));

    for (const SheetCell operand : operandsInUse(sheet, cell)) {
        collectMarks(sheet, catalogue, operand, marks);
        if (node.op == Op::First && sheet.graph()[operand.node].op != Op::First &&
            operand.node != node.operands[0] &&
            sheet.graph()[branchTaken(sheet, operand).node].op == Op::Assumed)
            marks.last().prepend(describeGap(findGap(sheet, {node.operands[0], cell.position}), catalogue) +
                                 ' ');
    }
}

} // namespace

GapKind gapOfRow(const Sheet& sheet, SheetCell cell)
{
    const int row = sheet.rows()[cell.position];
    switch (sheet.graph()[cell.node].op) {
    case Op::Prior: {
        if (sheet.previous(cell.position) >= 0)
            return GapKind::None;
        const CompanyYear& own = sheet.panel().row(row);
        return sheet.panel().findRow(own.company, own.year - 1) >= 0 ? GapKind::CurrencyChanged
                                                                     : GapKind::NoPriorYear;
    }
    case Op::NonFinancial:
        return sheet.facts().isFinancial(row) ? GapKind::Financial : GapKind::None;
    case Op::Dollars:
        if (sheet.facts().currency(row) != u"USD")
            return GapKind::NotDollars;
        return sheet.facts().isUnitConfirmed(row) ? GapKind::None : GapKind::UnconfirmedUnit;
    case Op::Item:
    case Op::ReadyMade:
        return GapKind::MissingInput;
    case Op::PriceLevel:
        return GapKind::NoPriceLevel;
    case Op::DigitDeviation:
        return GapKind::TooFewFigures;
    case Op::TopTotal:
    case Op::ClosestTotal:
    case Op::PeerMedian:
    case Op::PeerMean:
    case Op::PeerSlope:
        return GapKind::TooFewPeers;
    default:
        return GapKind::None;
    }
}

SheetCell branchTaken(const Sheet& sheet, SheetCell cell)
{
    const Node& node = sheet.graph()[cell.node];
    const bool isDecided =
        node.op == Op::First || (node.op == Op::If && !lacksValue(sheet, {node.operands[0], cell.position}));
    return isDecided ? branchTaken(sheet, operandsInUse(sheet, cell).back()) : cell;
}

std::vector<SheetCell> operandsInUse(const Sheet& sheet, SheetCell cell)
{
    const Node& node = sheet.graph()[cell.node];
    const int previous = sheet.previous(cell.position);
    std::vector<SheetCell> operands;
    if (isPeerStatistic(node.op) || (node.op == Op::Prior && previous < 0))
        return operands;
    operands.reserve(node.operands.size());
    for (const NodeId operand : node.operands)
        operands.push_back({operand, node.op == Op::Prior ? previous : cell.position});

    if (node.op == Op::First)
        return {operands[lacksValue(sheet, operands[0]) && !lacksValue(sheet, operands[1]) ? 1 : 0]};
    if (node.op == Op::If) {
        if (lacksValue(sheet, operands[0]))
            return {operands[0]};
        return {operands[0], operands[sheet.value(node.operands[0], cell.position) != 0 ? 1 : 2]};
    }
    if (node.op == Op::Trend && lacksValue(sheet, operands.back()))
        operands.pop_back();
    return operands;
}

Gap findGap(const Sheet& sheet, SheetCell cell)
{
    if (!lacksValue(sheet, cell))
        return {};
    const int year = sheet.year(cell.position);
    if (const GapKind kind = gapOfRow(sheet, cell); kind != GapKind::None)
        return {kind, cell.node, year};
    for (const SheetCell operand : operandsInUse(sheet, cell)) {
        if (lacksValue(sheet, operand))
            return findGap(sheet, operand);
    }
    const Node& node = sheet.graph()[cell.node];
    const NodeId last = node.operands.empty() ? cell.node : node.operands.back();
    const double value = sheet.value(last, cell.position);
    const int yearOfLast = sheet.graph()[last].op == Op::Prior ? year - 1 : year;
    if ((node.op == Op::Divide || node.op == Op::Growth) && value <= 0)
        return {value == 0 ? GapKind::ZeroDenominator : GapKind::NegativeDenominator, last, yearOfLast};
    if (node.op == Op::Positive || node.op == Op::Ln || node.op == Op::Sqrt)
        return {GapKind::NotPositive, last, yearOfLast};
    return {GapKind::OutOfRange, cell.node, year};
}

QString describeGap(const Gap& gap, const Catalogue& catalogue)
{
    if (gap.kind == GapKind::None)
        return {};
    const QString name = nameOf(gap.node, catalogue);
    const auto subject = [&](const QString& unnamed) {
        const QString text = name.isEmpty() ? unnamed : name;
        return gap.year == noYear ? text : tr("%1 for %2").arg(text, QString::number(gap.year));
    };
    switch (gap.kind) {
    case GapKind::MissingInput:
        return tr("%1: not reported.").arg(subject({}));
    case GapKind::NoPriorYear:
        return gap.year == noYear ? tr("Needs last year's figures, and the data has no years.")
                                  : tr("Too few years: needs the statements of %1.").arg(gap.year - 1);
    case GapKind::CurrencyChanged:
        return tr("%1 and %2 are in different currencies.").arg(gap.year - 1).arg(gap.year);
    case GapKind::ZeroDenominator:
        return tr("%1: zero, so nothing can be divided by it.").arg(subject(tr("The denominator")));
    case GapKind::NegativeDenominator:
        return tr("%1: negative, so a ratio to it would mislead.").arg(subject(tr("The denominator")));
    case GapKind::NotPositive:
        return tr("%1: not above zero.").arg(subject(tr("A figure that must be positive")));
    case GapKind::TooFewPeers:
        return tr("Too few peers of the same industry and year report the figures needed.");
    case GapKind::TooFewFigures:
        return tr("The statements hold fewer than %1 different amounts.").arg(fewestDigits);
    case GapKind::Financial:
        return tr("Does not apply to a bank, an insurer or another financial company.");
    case GapKind::NotDollars:
        return tr("Depends on the unit, and the figures are not stated to be in US dollars.");
    case GapKind::UnconfirmedUnit:
        return tr("Depends on the unit, which the file does not state. Confirm it on the Data page.");
    case GapKind::NoPriceLevel:
        return tr("No US price level is built in for %1. Type it on the Data page.").arg(gap.year - 1);
    default:
        return tr("The result is out of range.");
    }
}

Reading readingOf(const Sheet& sheet, const Catalogue& catalogue, SheetCell cell)
{
    if (lacksValue(sheet, cell))
        return {.gap = describeGap(findGap(sheet, cell), catalogue)};
    Reading reading{.value = sheet.value(cell.node, cell.position)};
    collectMarks(sheet, catalogue, cell, reading.marks);
    reading.marks.removeDuplicates();
    return reading;
}

std::vector<SheetCell> figuresBehind(const Sheet& sheet, SheetCell cell)
{
    std::vector<SheetCell> figures;
    for (std::vector<SheetCell> pending{cell}; !pending.empty();) {
        const SheetCell next = pending.back();
        pending.pop_back();
        const Op op = sheet.graph()[next.node].op;
        if ((op == Op::Item || op == Op::ReadyMade) && std::ranges::count(figures, next) == 0)
            figures.push_back(next);
        const std::vector<SheetCell> operands = operandsInUse(sheet, next);
        pending.insert(pending.end(), operands.rbegin(), operands.rend());
    }
    return figures;
}

} // namespace tickmark
