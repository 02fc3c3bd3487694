#pragma once

#include "core/indicators/Catalogue.h"
#include "core/indicators/PeerStatistics.h"
#include "core/statements/Dataset.h"

namespace tickmark {

/// An expected amount is a rate, taken from last year, the trend or peers, times this year's driver.
struct ExpectationModel
{
    QString rate; ///< An indicator's id.
    QString rateWords;
    NodeId driver = -1;
};

/// An analytical procedure from resources/review/analytics.json. It sets an amount against an expectation, or
/// else raises a flag where a condition holds.
struct Analytic
{
    QString id;
    QString theme;
    QString name;
    QString sentence; ///< With %1 for the amount and what it is set against.
    QString assertion;
    QString response;
    QString scheme; ///< The id of the entry that would most simply cause an exception.
    NodeId actual = -1;

    Concern concern = Concern::Either;
    ExpectationModel own;
    ExpectationModel peers;
    NodeId fromLastYear = -1;
    NodeId fromTrend = -1;

    NodeId condition = -1;
    Flag conditionFlag = Flag::Watch;

    [[nodiscard]] bool hasExpectation() const { return condition < 0; }
};

enum class StatementView { Amounts, CommonSize, Movement, Growth };

/// What the review of any company in a project needs, made once for its data and formulas. Immutable.
class ReviewContext
{
public:
    /// Reads the whole panel, so call it on a worker. Incomplete if cancelled.
    ReviewContext(DatasetPtr data, const Catalogue& catalogue, Progress progress = {});

    [[nodiscard]] const Dataset& data() const { return *m_data; }
    [[nodiscard]] const Panel& panel() const { return m_data->panel(); }
    /// The context for one company's unfinished year. See Dataset::yearToDate().
    [[nodiscard]] std::shared_ptr<const ReviewContext> yearToDate(const QString& company, int year) const;
    [[nodiscard]] const Catalogue& catalogue() const { return m_catalogue; }
    [[nodiscard]] const PeerStatistics& peerStatistics() const { return *m_peerStatistics; }
    [[nodiscard]] const std::vector<Analytic>& analytics() const { return m_analytics; }
    /// The panel's ready-made columns. Their ids are their headings in square brackets.
    [[nodiscard]] const std::vector<Indicator>& imported() const { return m_imported; }
    /// Every formula that a review may show.
    [[nodiscard]] const std::vector<NodeId>& nodes() const { return m_nodes; }

    /// These give null where there is none.
    [[nodiscard]] const Analytic* findAnalytic(const QString& id) const;
    [[nodiscard]] const Indicator* findIndicator(const QString& id) const;
    /// A line as a view of the statements shows it; null for a share of revenue or assets that makes no
    /// sense.
    [[nodiscard]] const Indicator* statementLine(const QString& item, StatementView view) const;

private:
    NodeId compile(const QString& formula);
    void addAnalytic(const QJsonObject& entry);
    void addStatementLines(const LineItem& item);

    DatasetPtr m_data;
    Catalogue m_catalogue;
    std::vector<Analytic> m_analytics;
    std::vector<Indicator> m_imported;
    std::map<std::pair<QString, StatementView>, Indicator> m_lines;
    std::vector<NodeId> m_nodes;
    std::optional<PeerStatistics> m_peerStatistics;
};

using ReviewContextPtr = std::shared_ptr<const ReviewContext>;

/// The sets that a review can list: the catalogue's, and the imported columns. The most telling comes first.
[[nodiscard]] std::vector<IndicatorSet> setsToShow(const ReviewContext& context);
/// The ids of the ratios and imported indicators whose name or id holds `text`.
[[nodiscard]] QStringList searchIndicators(const ReviewContext& context, const QString& text);

} // namespace tickmark
