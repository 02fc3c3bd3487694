#pragma once

#include "core/indicators/Reading.h"
#include "core/statements/Dataset.h"

namespace tickmark {

/// How a number came about, in words ready to show, down to the place in the file.
struct Working
{
    QString name;
    int year = noYear;
    QString value; ///< A dash where there is none.
    QString explanation;
    QString formula;   ///< In words.
    QString filled;    ///< The same, with the figures filled in.
    QStringList notes; ///< The reason for a gap, or what a value is marked for.
    QString origin;    ///< The file and cell of a figure, or the source of a formula.
    std::vector<Working> inputs;
    QString topic; ///< The id under which a finding may be recorded about it, if any.
};

/// The working of an indicator in one of the results' rows. Only the indicator's name, unit, explanation,
/// source and node are read, so it need not be in the catalogue.
[[nodiscard]] Working workingOf(const Indicator& indicator, int position, const FormulaResults& results,
                                const Catalogue& catalogue, const Dataset& data);

} // namespace tickmark
