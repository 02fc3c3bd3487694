#pragma once

#include "core/indicators/Working.h"
#include "core/review/PeerGroup.h"

namespace tickmark {

struct Materiality
{
    double overall = missing;
    double performance = missing;
    double trivial = missing;
    QString basis;          ///< Such as "5% of income before tax", or why there is no figure.
    double share = missing; ///< Of the basis item.
    QString basisItem;      ///< The indicator that it is a share of, if any.
};

/// A value for each year from a company's first to its last, so that a missing year is a gap.
struct History
{
    std::vector<double> years;
    std::vector<double> values;
};

/// One company with all its years, seen from one of them under the auditor's planning. Immutable.
class CompanyReview
{
public:
    CompanyReview(ReviewContextPtr context, int row, Engagement engagement);

    /// The review of the same company from the year at `position`.
    [[nodiscard]] CompanyReview seenFrom(int position) const;
    /// The same review on other figures. Materiality and peers stay as they are.
    [[nodiscard]] CompanyReview withFigures(const Overrides& figures) const;

    [[nodiscard]] const ReviewContext& context() const { return *m_context; }
    [[nodiscard]] const Catalogue& catalogue() const { return m_context->catalogue(); }
    [[nodiscard]] const Engagement& engagement() const { return m_engagement; }
    [[nodiscard]] const Planning& planning() const { return m_engagement.planning; }
    [[nodiscard]] const PeerGroup& peers() const { return *m_peers; }
    /// The company's years, oldest first.
    [[nodiscard]] const FormulaResults& results() const { return m_results; }

    /// The year under review.
    [[nodiscard]] int row() const { return m_row; }
    [[nodiscard]] const CompanyPeriod& period() const { return m_context->panel().row(m_row); }
    /// The company's row for that year in another panel, or else its latest there. -1 where it has none.
    [[nodiscard]] int rowIn(const Panel& panel) const;
    [[nodiscard]] int position() const { return m_row - m_results.rows().front(); }
    [[nodiscard]] int year() const { return m_results.year(position()); }
    [[nodiscard]] const QString& company() const { return m_context->panel().companyOf(m_row); }
    [[nodiscard]] bool isUnitConfirmed() const { return m_results.facts().isUnitConfirmed(m_row); }

    /// -1 where the company has no such year.
    [[nodiscard]] int positionOf(int year) const;
    /// At most `count` positions in a row, which end at the year under review where they can.
    [[nodiscard]] std::vector<int> positionsInView(int count) const;
    [[nodiscard]] const Materiality& materiality(int position) const { return m_materiality[position]; }
    [[nodiscard]] Materiality materialityUnder(const MaterialityPolicy& policy, int position) const;
    /// Such as "$60m", in the currency of that year.
    [[nodiscard]] QString money(double amount, int position) const;

    [[nodiscard]] double value(const QString& id, int position) const;
    [[nodiscard]] History history(NodeId node) const;
    [[nodiscard]] Reading read(NodeId node, int position) const;
    [[nodiscard]] Working working(const Indicator& indicator, int position) const;
    [[nodiscard]] Working materialityWorking(int position) const;
    /// The peers' median, opening on each peer's own figure.
    [[nodiscard]] Working peerWorking(const Indicator& indicator, int position) const;
    /// For a row of any company; no finding can be recorded from it.
    [[nodiscard]] Working workingElsewhere(const Indicator& indicator, const FormulaResults& results,
                                           int position) const;

private:
    ReviewContextPtr m_context;
    int m_row;
    Engagement m_engagement;
    std::shared_ptr<const PeerGroup> m_peers;
    FormulaResults m_results;
    std::vector<Materiality> m_materiality;
};

using ReviewPtr = std::shared_ptr<const CompanyReview>;

/// The fiscal years of a company, oldest first, with those that are unfinished.
[[nodiscard]] std::vector<int> reviewableYears(const Dataset& data, const QString& company);
/// The review of one of those years.
[[nodiscard]] ReviewPtr reviewOf(const ReviewContextPtr& context, const QString& company, int year,
                                 Engagement engagement);

/// The working with nothing in it offered as the topic of a finding.
[[nodiscard]] Working withoutTopics(Working working);

} // namespace tickmark
