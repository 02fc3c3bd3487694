#pragma once

#include "core/simulation/Ledger.h"

namespace tickmark {

/// A journal entry that misstates the books. The simulated market and the what-if both book these.
struct Scheme
{
    QString id;
    QString name;
    QString description;
    Account debit;
    Account credit;
};

/// The first four are those of the simulated market.
enum class SchemeKind { FictitiousSales, CapitalisedExpenses, InflatedInventory, UnrecordedLiabilities };
inline constexpr int simulatedSchemeCount = 4;

/// In the order of SchemeKind, and then some more.
[[nodiscard]] const std::vector<Scheme>& schemes();

} // namespace tickmark
