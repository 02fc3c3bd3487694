#pragma once

#include "core/indicators/Reading.h"

namespace tickmark {

/// The spreadsheet cell that holds a line item or a named formula in one year, or nothing where none does.
/// Such a cell holds a number, or text where the figure is unknown.
using CellFinder = std::function<QString(FormulaCell)>;

/// A spreadsheet expression for a step of a formula, which gives an error wherever we give a gap. What no
/// spreadsheet can redo from one company's figures, such as a peer statistic, stands in it as a number.
/// Empty where it would be too long for a spreadsheet.
[[nodiscard]] QString liveFormula(const FormulaResults& sheet, FormulaCell cell, const CellFinder& find);

} // namespace tickmark
