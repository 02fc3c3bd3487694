#pragma once

#include "core/statements/LineItems.h"

#include <optional>

namespace tickmark::importing {

/// What a column, or a line of a statement, is read as.
struct Role
{
    enum class Kind {
        Item,
        Indicator,
        Category,
        Text,
        Label,
        Industry,
        Fold,
        Company,
        Code, ///< A registry or stock code: names the company where nothing else does, and tells namesakes
              ///< apart.
        Year,
        PeriodEnd,
        FirstYear, ///< With LastYear, the range of years that a label covers.
        LastYear,
        Frequency, ///< Tells annual rows from interim ones.
        Basis,     ///< Tells consolidated rows from parent-only ones.
        Currency,
        Unit,
        Caption, ///< With Value, the two columns of the long form.
        Value,
        StatementName, ///< In the long form, the statement that a caption stands in.
        Unmatched,
        Ignore,
    };

    Kind kind = Kind::Ignore;
    const LineItem* item = nullptr; ///< Set for Kind::Item.

    /// The item's role or, for null, Unmatched.
    [[nodiscard]] static Role of(const LineItem* item) { return {item ? Kind::Item : Kind::Unmatched, item}; }
    /// From the id that --role takes and that projects store.
    [[nodiscard]] static std::optional<Role> fromId(const QString& id);
    [[nodiscard]] QString id() const;
    [[nodiscard]] QString name() const;

    bool operator==(const Role&) const = default;
};

/// Every role but the line items.
[[nodiscard]] std::vector<Role> columnRoles();

} // namespace tickmark::importing
