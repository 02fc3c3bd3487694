#pragma once

#include "core/metrics/Ranking.h"

#include <array>

namespace tickmark {

/// A figure with its 95% interval from resampling companies.
struct Estimate
{
    double value = missing;
    double low = missing;
    double high = missing;
    std::vector<double> draws; ///< The figure in each resample.

    /// This figure less another from the same resamples.
    [[nodiscard]] Estimate minus(const Estimate& other) const;
    [[nodiscard]] bool spans(double point) const { return !(low > point || high < point); }
};

/// Both are means over the folds that hold both classes.
struct Skill
{
    Estimate auc;
    Estimate averagePrecision;
};

/// The labelled rows of each group, such as a fold or a year, in order of group.
[[nodiscard]] std::vector<std::vector<int>> labelledRowsBy(std::span<const int> groups,
                                                           std::span<const ClassLabel> labels);

/// Without intervals.
[[nodiscard]] Skill meanSkill(std::span<const double> scores, std::span<const ClassLabel> labels,
                              std::span<const int> folds);

/// Tested rows, with a fixed Poisson bootstrap of their companies. Scores measured on one such object, or on
/// two with the same rows, can be compared in pairs.
class CompanyResamples
{
public:
    static constexpr int count = 400;

    /// The spans must outlive this object.
    CompanyResamples(std::span<const int> companies, std::span<const ClassLabel> labels,
                     std::span<const int> folds);

    [[nodiscard]] Skill measure(std::span<const double> scores) const;

private:
    std::span<const int> m_companies;
    std::span<const ClassLabel> m_labels;
    std::span<const int> m_folds;
    std::vector<std::array<std::uint8_t, count>> m_weights;
};

} // namespace tickmark
