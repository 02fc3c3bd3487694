#pragma once

#include "core/import/Input.h"
#include "core/import/tables/PrintedTable.h"

namespace tickmark::importing {

/// The name in a cover sheet's list of facts, or else in the first statement's title.
[[nodiscard]] QString statedCompany(const Input& input, const std::vector<PrintedTable>& tables);

/// The one title of the first statement that is no statement's name, period or unit, as accounting packages
/// print a company's name. Otherwise empty.
[[nodiscard]] QString unexplainedTitle(const std::vector<PrintedTable>& tables);

/// Names each table's company where the file holds several; otherwise leaves them all unnamed.
void nameCompanies(std::vector<PrintedTable>& tables);

} // namespace tickmark::importing
