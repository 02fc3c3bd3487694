#pragma once

#include "core/indicators/Catalogue.h"
#include "core/indicators/FormulaResults.h"

namespace tickmark {

/// One step of a formula in one of the results' rows.
struct FormulaCell
{
    NodeId node = -1;
    int position = 0;

    auto operator<=>(const FormulaCell&) const = default;
};

enum class GapKind {
    None,
    MissingInput,
    NoPriorYear,
    CurrencyChanged,
    YearEndMoved,
    NoEarlierPart,
    ZeroDenominator,
    NegativeDenominator,
    NotPositive,
    OutOfRange,
    TooFewPeers,
    TooFewFigures,
    Financial,
    NotDollars,
    UnconfirmedUnit,
    NoPriceLevel,
};

/// Why a formula has no value.
struct Gap
{
    GapKind kind = GapKind::None;
    NodeId node = -1; ///< The step to blame.
    int year = noYear;

    auto operator<=>(const Gap&) const = default;
};

/// The gap that the row itself causes at a step, whatever the operands hold.
[[nodiscard]] GapKind gapOfRow(const FormulaResults& results, FormulaCell cell);
[[nodiscard]] Gap findGap(const FormulaResults& results, FormulaCell cell);
/// A sentence; empty for no gap.
[[nodiscard]] QString describeGap(const Gap& gap, const Catalogue& catalogue);

/// A value with what must be said beside it, or the reason that there is none.
struct Reading
{
    double value = missing;
    QString gap;
    QStringList marks; ///< Sentences on an assumption, a negative base or a period that is not a year.
};

[[nodiscard]] Reading readingOf(const FormulaResults& results, const Catalogue& catalogue, FormulaCell cell);

/// The cells that a cell's value is made from. A branch that was not taken is left out.
[[nodiscard]] std::vector<FormulaCell> operandsInUse(const FormulaResults& results, FormulaCell cell);
/// The cell itself or, for `first` and `if`, the alternative that was taken.
[[nodiscard]] FormulaCell branchTaken(const FormulaResults& results, FormulaCell cell);
/// The line items and ready-made columns behind a cell, each once.
[[nodiscard]] std::vector<FormulaCell> figuresBehind(const FormulaResults& results, FormulaCell cell);

} // namespace tickmark
