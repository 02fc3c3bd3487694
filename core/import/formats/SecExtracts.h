#pragma once

#include "core/import/formats/Facts.h"
#include "core/support/Progress.h"

namespace tickmark::importing {

/// Reads the SEC's company-facts JSON. Periods come from each fact's dates, never from `fy`.
Result<FactSet> readCompanyFacts(const QByteArray& json, Progress progress);

/// Reads sub.txt and num.txt of the SEC's Financial Statement Data Sets.
Result<FactSet> readDataSet(const QByteArray& submissions, const QByteArray& numbers, Progress progress);

} // namespace tickmark::importing
