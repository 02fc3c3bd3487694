#pragma once

#include "core/operations/Project.h"
#include "core/report/Document.h"

namespace tickmark {

/// The work paper of a company for `year`, or else for its latest. Reads the whole panel: call it on a
/// worker.
Result<Document> companyReport(const Project& project, const QString& company, std::optional<int> year = {});

/// The same work paper as the bytes of an XLSX file with live formulas.
Result<QByteArray> companyWorkbook(const Project& project, const QString& company,
                                   std::optional<int> year = {});

} // namespace tickmark
