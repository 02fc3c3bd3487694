#pragma once

#include "core/statements/Source.h"
#include "core/support/Progress.h"

namespace tickmark {

struct MarketSettings
{
    static constexpr int yearLimit = 50;
    static constexpr qint64 companyYearLimit = 2'000'000;

    int companies = 600;
    int years = 10;
    int lastYear = 2024;
    quint64 seed = 1;
    double schemeRate = 0.016; ///< The yearly chance that an average company starts a scheme.
};

/// Invented companies in several industries, whose statements tie because they are kept by double entry.
/// The label `fraud` marks each year in which a scheme was booked, and `failure` a failed company's last
/// year. The same settings give the same market on any number of threads.
Result<Source> simulateMarket(const MarketSettings& settings, Progress progress = {});

} // namespace tickmark
