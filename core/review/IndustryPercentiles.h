#pragma once

#include "core/review/ReviewContext.h"

namespace tickmark {

struct Quartiles
{
    double lower = missing;
    double median = missing;
    double upper = missing;
    int count = 0; ///< How many companies had a value.

    /// The quartiles are missing with fewer than `fewest` values.
    [[nodiscard]] static Quartiles of(std::vector<double> values, int fewest);
    /// Whether a value lies outside the middle half, on a side that gives concern.
    [[nodiscard]] bool isOfConcern(double value, Concern concern) const
    {
        return (value > upper && concern != Concern::Low) || (value < lower && concern != Concern::High);
    }
};

/// The quartiles of each ratio among the US filers of one industry, from resources/benchmarks.
struct PublishedIndustry
{
    QString id; ///< The first two digits of its SIC codes, or "all".
    QString name;
    int companies = 0;

    struct Ratio
    {
        Quartiles quartiles;
        QString years; ///< Those that the values come from, such as "2009-2016".
    };
    QHash<QString, Ratio> ratios;
};

/// All non-financial industries together, then each industry.
[[nodiscard]] const std::vector<PublishedIndustry>& publishedIndustries();
/// The industry with this id, or else the one of this SIC code, or else all of them together.
[[nodiscard]] const PublishedIndustry& publishedIndustry(const QString& id, const QString& sic = {});
[[nodiscard]] QString publishedCredit();
/// An industry as the data gives it, with the name of its group where it is a SIC code.
[[nodiscard]] QString industryName(const QString& industry);

/// The CSV that is shipped, computed from a panel whose industries are SIC codes. Each company counts once
/// for a ratio, with its latest value.
Result<QByteArray> computeIndustryPercentiles(const ReviewContext& context);

} // namespace tickmark
