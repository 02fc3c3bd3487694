#pragma once

#include "core/import/Numbers.h"
#include "core/import/Role.h"
#include "core/import/words/Periods.h"

#include <map>

namespace tickmark::importing {

/// How bytes become cells. What is left empty is detected.
struct TextOptions
{
    QString encoding;
    char separator = 0;

    bool operator==(const TextOptions&) const = default;
};

enum class Layout { Table, Statements, Facts };

enum class NegativeAssets { Keep, Reverse };

/// Roles by caption or header, in any letter case. "Inventories @cash_flow" applies to one statement only.
using Roles = std::map<QString, Role>;

/// The user's answers and corrections. What is left empty is worked out from the file.
struct ImportOptions
{
    QString company;                   ///< Names the company of a file that holds one.
    bool mayNameAfterFile = true;      ///< False where that could split one company in two, or join two.
    int year = noYear;                 ///< For a file that gives none.
    std::optional<double> scale;       ///< For a file that states no unit.
    std::optional<double> forcedScale; ///< Whatever the file states.
    QString currency;
    QString sheet; ///< The only one to read.
    std::optional<Layout> layout;
    std::optional<NumberFormat> numberFormat;
    std::optional<DateOrder> dateOrder;
    int yearEndMonth = 0; ///< 1 to 12; tells the years from among months and quarters.
    std::optional<NegativeAssets> negativeAssets;
    QStringList positives;
    std::optional<bool> areOthersClean; ///< For a list of positives only.
    QString labelName = "fraud";        ///< For such a list that has no label column.
    Roles roles;
    bool acceptsSuggestions = false;    ///< Takes the first suggestion for each line as the user's choice.
    std::map<QString, QString> periods; ///< By a period's heading: how to read it, or "skip".
};

} // namespace tickmark::importing
