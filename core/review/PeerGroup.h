#pragma once

#include "core/indicators/FormulaResults.h"
#include "core/review/Engagement.h"
#include "core/review/IndustryPercentiles.h"

namespace tickmark {

/// The companies that one company is set against, chosen in one year and followed through the others. It
/// never holds the company itself. The context must outlive it.
class PeerGroup
{
public:
    struct Member
    {
        int row = 0;                 ///< In the year of choice.
        double similarity = missing; ///< The cosine, where peers are chosen by it.
    };

    PeerGroup(const ReviewContext& context, int row, const PeerChoice& choice);

    /// Never Automatic.
    [[nodiscard]] PeerRule rule() const { return m_rule; }
    /// Who the peers are and how many, such as "12 companies in Retail".
    [[nodiscard]] const QString& description() const { return m_description; }
    /// Nearest first. Empty for published percentiles.
    [[nodiscard]] const std::vector<Member>& members() const { return m_members; }
    /// Null unless the peers are published percentiles.
    [[nodiscard]] const PublishedIndustry* published() const { return m_published; }

    /// Holds every year of each member.
    [[nodiscard]] const FormulaResults& results() const { return m_results; }
    /// The results' positions in a year, nearest member first. For an amount, only those in the company's
    /// currency.
    [[nodiscard]] std::vector<int> positions(const Indicator& indicator, int year) const;
    /// Missing with fewer than three values. Published percentiles are the same for every year.
    [[nodiscard]] Quartiles quartiles(const Indicator& indicator, int year) const;

private:
    void choose(const ReviewContext& context, const PeerChoice& choice);

    int m_row;
    PeerRule m_rule;
    QString m_description;
    std::vector<Member> m_members;
    const PublishedIndustry* m_published = nullptr;
    FormulaResults m_results;
    std::map<int, std::vector<int>> m_positions; ///< By year.
};

} // namespace tickmark
