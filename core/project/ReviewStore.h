#pragma once

#include "core/indicators/Catalogue.h"
#include "core/project/Database.h"
#include "core/review/Engagement.h"

namespace tickmark {

/// The built-in catalogue with the project's own formulas.
Result<CataloguePtr> readCatalogue(Database& database);
Result<void> writeFormulas(Database& database, const std::vector<Indicator>& formulas);

Result<std::shared_ptr<const Engagements>> readEngagements(Database& database);
/// Refuses an engagement that could not be read back.
Result<void> writeEngagement(Database& database, const QString& key, const Engagement& engagement);

} // namespace tickmark
