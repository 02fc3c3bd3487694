#pragma once

#include "core/import/ImportLog.h"
#include "core/import/words/Units.h"
#include "core/statements/Source.h"

#include <functional>
#include <span>

// The rules for units and currencies that every layout follows.
namespace tickmark::importing {

/// What bare amounts are multiplied by.
[[nodiscard]] double moneyScale(const StatedUnit& unit, const ImportOptions& options);
/// Figures per share and head counts keep their own unit; shares follow the amounts unless they have their
/// own.
[[nodiscard]] double scaleFor(const LineItem& item, const StatedUnit& unit, const ImportOptions& options);

/// Records the unit that amounts were read in, and whether anything confirms it.
void noteUnit(const StatedUnit& unit, const ImportOptions& options, Source& source, ImportLog& log);

/// Gives an item's figure by row, which is missing where the source has no such item.
[[nodiscard]] inline auto figuresOf(const Source& source, const QString& id)
{
    return [found = source.find(ColumnKind::Item, id)](size_t row) {
        return found ? found->column.values[row] : missing;
    };
}

/// The sum of two parts of an item; missing only where both are.
[[nodiscard]] double addParts(double first, double second);

/// Adds the column of currencies, unless none is known.
void setCurrencies(Source& source, const ImportOptions& options, const std::function<QString(size_t)>& ofRow);

[[nodiscard]] QString balancesOnlyWarning();

} // namespace tickmark::importing
