#pragma once

#include "core/statements/LineItems.h"

#include <optional>

namespace tickmark::importing {

/// The part of a statement that a line stands in.
enum class Section {
    None,
    CurrentAssets,
    NoncurrentAssets,
    Assets, ///< Not classed as current or not.
    CurrentLiabilities,
    NoncurrentLiabilities,
    Liabilities,
    Equity,
    Mezzanine, ///< Between total liabilities and equity.
    Claims,    ///< Liabilities or equity, and nothing says which.
    Trading,   ///< Above gross profit.
    Operations,
    Finance, ///< Between operating income and tax.
    AfterTax,
    OperatingFlows,
    InvestingFlows,
    FinancingFlows,
};

/// By the id that resources/sections.json and the languages' captions use.
[[nodiscard]] std::optional<Section> sectionWithId(const QString& id);
/// Whether a line of the section may be the item.
[[nodiscard]] bool holds(Section section, const LineItem& item);
/// The item for the section's lines that have no better one. Null for None.
[[nodiscard]] const LineItem* otherItemOf(Section section);
/// Whether the section is `side`, or the current or non-current part of it.
[[nodiscard]] bool isWithin(Section section, Section side);

} // namespace tickmark::importing
