#include "core/indicators/Reading.h"

#include "core/indicators/PeerStatistics.h"
#include "core/statements/LineItems.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

bool lacksValue(const FormulaResults& results, FormulaCell cell)
{
    return isMissing(results.value(cell.node, cell.position));
}

/// What to call the step that a gap blames, or nothing where it has no name.
QString nameOf(NodeId id, const Catalogue& catalogue)
{
    const Node& node = catalogue.graph()[id];
    if (looksBack(node.op) || node.op == Op::Annual || node.op == Op::Positive || node.op == Op::Average)
        return nameOf(node.operands[0], catalogue);
    if (node.op == Op::ReadyMade)
        return node.name;
    return node.name.isEmpty() ? QString() : catalogue.at(node.name).name;
}

void collectMarks(const FormulaResults& results, const Catalogue& catalogue, FormulaCell cell,
                  QStringList& marks)
{
    const Node& node = results.graph()[cell.node];
    const int months = results.facts().months(results.rows()[cell.position]);
    if (node.op == Op::Item && findLineItem(node.name)->isFlow) {
        const CompanyPeriod& period = results.panel().row(results.rows()[cell.position]);
        if (period.annualisedFrom > 0)
            marks << tr("The %1 figures are annualised from %2 months.")
                         .arg(period.year)
                         .arg(period.annualisedFrom);
        else if (months != monthsInYear)
            marks << tr("The %1 period is %2 months long.").arg(period.year).arg(months);
        if (results.panel().isDerivedCashFlow(results.rows()[cell.position], node.name))
            marks << tr("The cash flows of %1 are derived from two balance sheets.").arg(period.year);
    }
    if (node.op == Op::Growth && results.value(node.operands[1], cell.position) < 0)
        marks << tr("Growth is measured from a negative figure.");
    if (node.op == Op::Named && catalogue.at(node.name).kind == IndicatorKind::Size &&
        !results.facts().isUnitConfirmed(results.rows()[cell.position]))
        marks << describeGap({GapKind::UnconfirmedUnit, cell.node}, catalogue);
    if (node.op == Op::PriceLevel && results.year(cell.position) - 1 > lastPricedYear())
        marks << tr("The US price level of %1 is carried forward to %2.")
                     .arg(lastPricedYear())
                     .arg(results.year(cell.position) - 1);
    if (node.op == Op::Assumed)
        marks << tr("A value of %1 is assumed.")
                     .arg(formatValue(results.value(cell.node, cell.position), Unit::Whole));

    for (const FormulaCell operand : operandsInUse(results, cell)) {
        collectMarks(results, catalogue, operand, marks);
        if (node.op == Op::First && results.graph()[operand.node].op != Op::First &&
            operand.node != node.operands[0] &&
            results.graph()[branchTaken(results, operand).node].op == Op::Assumed)
            marks.last().prepend(describeGap(findGap(results, {node.operands[0], cell.position}), catalogue) +
                                 ' ');
    }
}

} // namespace

GapKind gapOfRow(const FormulaResults& results, FormulaCell cell)
{
    const int row = results.rows()[cell.position];
    switch (results.graph()[cell.node].op) {
    case Op::Prior:
    case Op::Previous: {
        if (results.earlier(results.graph()[cell.node].op, cell.position) >= 0)
            return GapKind::None;
        const CompanyPeriod& own = results.panel().row(row);
        if (own.isPartYear)
            return GapKind::NoEarlierPart;
        const int before = results.panel().findRow(own.company, own.year - 1);
        if (before < 0)
            return GapKind::NoPriorYear;
        return results.panel().differInCurrency(before, row) ? GapKind::CurrencyChanged
                                                             : GapKind::YearEndMoved;
    }
    case Op::NonFinancial:
        return results.facts().isFinancial(row) ? GapKind::Financial : GapKind::None;
    case Op::Dollars:
        if (results.facts().currency(row) != u"USD")
            return GapKind::NotDollars;
        return results.facts().isUnitConfirmed(row) ? GapKind::None : GapKind::UnconfirmedUnit;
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

FormulaCell branchTaken(const FormulaResults& results, FormulaCell cell)
{
    const Node& node = results.graph()[cell.node];
    const bool isDecided = node.op == Op::First ||
                           (node.op == Op::If && !lacksValue(results, {node.operands[0], cell.position}));
    return isDecided ? branchTaken(results, operandsInUse(results, cell).back()) : cell;
}

std::vector<FormulaCell> operandsInUse(const FormulaResults& results, FormulaCell cell)
{
    const Node& node = results.graph()[cell.node];
    const int position = looksBack(node.op) ? results.earlier(node.op, cell.position) : cell.position;
    std::vector<FormulaCell> operands;
    if (isPeerStatistic(node.op) || position < 0)
        return operands;
    operands.reserve(node.operands.size());
    for (const NodeId operand : node.operands)
        operands.push_back({operand, position});

    if (node.op == Op::First)
        return {operands[lacksValue(results, operands[0]) && !lacksValue(results, operands[1]) ? 1 : 0]};
    if (node.op == Op::If) {
        if (lacksValue(results, operands[0]))
            return {operands[0]};
        return {operands[0], operands[results.value(node.operands[0], cell.position) != 0 ? 1 : 2]};
    }
    if (node.op == Op::Trend && lacksValue(results, operands.back()))
        operands.pop_back();
    return operands;
}

Gap findGap(const FormulaResults& results, FormulaCell cell)
{
    if (!lacksValue(results, cell))
        return {};
    const int year = results.year(cell.position);
    if (const GapKind kind = gapOfRow(results, cell); kind != GapKind::None)
        return {kind, cell.node, year};
    for (const FormulaCell operand : operandsInUse(results, cell)) {
        if (lacksValue(results, operand))
            return findGap(results, operand);
    }
    const Node& node = results.graph()[cell.node];
    const NodeId last = node.operands.empty() ? cell.node : node.operands.back();
    const double value = results.value(last, cell.position);
    const int yearOfLast = results.graph()[last].op == Op::Prior ? year - 1 : year;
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
    case GapKind::YearEndMoved:
        return tr("The periods of %1 and %2 do not end a year apart, and the later one does not state its "
                  "length.")
            .arg(gap.year - 1)
            .arg(gap.year);
    case GapKind::NoEarlierPart:
        return tr("Needs an earlier period of the same length.");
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

Reading readingOf(const FormulaResults& results, const Catalogue& catalogue, FormulaCell cell)
{
    if (lacksValue(results, cell))
        return {.gap = describeGap(findGap(results, cell), catalogue)};
    Reading reading{.value = results.value(cell.node, cell.position)};
    collectMarks(results, catalogue, cell, reading.marks);
    reading.marks.removeDuplicates();
    return reading;
}

std::vector<FormulaCell> figuresBehind(const FormulaResults& results, FormulaCell cell)
{
    std::vector<FormulaCell> figures;
    for (std::vector<FormulaCell> pending{cell}; !pending.empty();) {
        const FormulaCell next = pending.back();
        pending.pop_back();
        const Op op = results.graph()[next.node].op;
        if ((op == Op::Item || op == Op::ReadyMade) && std::ranges::count(figures, next) == 0)
            figures.push_back(next);
        const std::vector<FormulaCell> operands = operandsInUse(results, next);
        pending.insert(pending.end(), operands.rbegin(), operands.rend());
    }
    return figures;
}

} // namespace tickmark
