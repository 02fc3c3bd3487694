#include "core/import/Role.h"

#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

struct Naming
{
    Role::Kind kind;
    QString id;
    QString name;
};

const std::vector<Naming>& namings()
{
    using enum Role::Kind;
    static const std::vector<Naming> all{{Ignore, "ignore", tr("Ignore")},
                                         {Unmatched, "unmatched", tr("Other line (kept, not analysed)")},
                                         {Indicator, "indicator", tr("Indicator")},
                                         {Category, "category", tr("Category")},
                                         {Text, "text", tr("Text")},
                                         {Label, "label", tr("Label")},
                                         {Industry, "industry", tr("Industry")},
                                         {Fold, "fold", tr("Fold")},
                                         {Company, "company", tr("Company")},
                                         {Code, "code", tr("Company code")},
                                         {Year, "year", tr("Fiscal year")},
                                         {PeriodEnd, "period_end", tr("Period end")},
                                         {FirstYear, "first_year", tr("First year of a range")},
                                         {LastYear, "last_year", tr("Last year of a range")},
                                         {Frequency, "frequency", tr("Annual or interim")},
                                         {Basis, "basis", tr("Consolidated or parent")},
                                         {Currency, "currency", tr("Currency")},
                                         {Unit, "unit", tr("Unit")},
                                         {Caption, "caption", tr("Caption (long form)")},
                                         {Value, "value", tr("Value (long form)")},
                                         {StatementName, "statement", tr("Statement (long form)")}};
    return all;
}

} // namespace

std::optional<Role> Role::fromId(const QString& id)
{
    if (const LineItem* named = findLineItem(id))
        return Role{Kind::Item, named};
    const auto found = std::ranges::find(namings(), id, &Naming::id);
    return found == namings().end() ? std::nullopt : std::optional(Role{found->kind});
}

QString Role::id() const
{
    return item ? item->id : std::ranges::find(namings(), kind, &Naming::kind)->id;
}

QString Role::name() const
{
    return item ? item->name : std::ranges::find(namings(), kind, &Naming::kind)->name;
}

std::vector<Role> columnRoles()
{
    std::vector<Role> roles;
    for (const Naming& naming : namings())
        roles.push_back({naming.kind});
    return roles;
}

} // namespace tickmark::importing
