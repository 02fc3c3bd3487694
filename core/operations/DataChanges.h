#pragma once

#include "core/operations/Project.h"

namespace tickmark {

/// Adds sources after those that the project has, and merges them.
[[nodiscard]] Change addSources(std::vector<SourcePtr> sources);

/// Makes these the project's sources: how one is removed or rescaled, and how an import is undone.
[[nodiscard]] Change setSources(std::vector<SourcePtr> sources);

/// Adds entries to the log of typed figures, stamped with the time and with the figure that each replaces.
[[nodiscard]] Change addCorrections(std::vector<Correction> corrections);

/// The entries that would take `corrections` back. `data` is the state before they are added.
[[nodiscard]] std::vector<Correction> reversalOf(std::vector<Correction> corrections, const Dataset& data);

/// Makes these the user's word on which companies are which.
[[nodiscard]] Change setCompanyLinks(std::vector<CompanyLink> links);

} // namespace tickmark
