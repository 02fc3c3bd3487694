#pragma once

#include "core/simulation/Schemes.h"
#include "core/statements/Source.h"
#include "core/support/Progress.h"

namespace tickmark {

struct MarketSettings
{
    static constexpr int yearLimit = 50;
    static constexpr qint64 companyYearLimit = 2'000'000;
    /// Fifteen digits: too many to try one by one, and few enough to type.
    static constexpr qint64 seedLimit = 999'999'999'999'999;

    int companies = 600;
    int years = 10;
    int lastYear = 2024;
    quint64 seed = 1;
    double schemeRate = 0.016; ///< The yearly chance that an average company starts a scheme.
    /// Whether a scheme is found out, and written off, in the year after it stops.
    bool areSchemesFound = true;
    std::vector<SchemeKind> schemes{SchemeKind::FictitiousSales, SchemeKind::CapitalisedExpenses,
                                    SchemeKind::InflatedInventory, SchemeKind::UnrecordedLiabilities};
};

/// A year in which a scheme was booked.
struct Booking
{
    int row = 0;
    SchemeKind scheme = SchemeKind::FictitiousSales;
    double amount = 0; ///< All that the scheme has left in the balance sheet by then.
};

/// Invented companies in several industries, whose statements tie because they are kept by double entry.
/// The label `fraud` marks each year in which a scheme was booked, and `failure` a failed company's last
/// year. The same settings give the same market on any number of threads.
Result<Source> simulateMarket(const MarketSettings& settings, Progress progress = {},
                              std::vector<Booking>* bookings = nullptr);

} // namespace tickmark
