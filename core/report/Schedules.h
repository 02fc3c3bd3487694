#pragma once

#include "core/report/Document.h"
#include "core/review/Assessment.h"
#include "core/review/Wording.h"

namespace tickmark {

/// A table about one company, for the screen and the work paper alike, whose cells open their working.
struct Schedule
{
    struct Line
    {
        QString topic;                           ///< The id of the indicator or analytic, if it is about one.
        std::function<Working(int column)> open; ///< Empty for a heading.
        std::vector<double> trend;               ///< For a sparkline in the last column.
    };

    Table table;
    std::vector<Line> lines; ///< One for each of the table's rows.
    int focusColumn = 1;     ///< The year under review, or else the column that matters most.
    bool isGrid = false;     ///< Its cells are flags, in columns of one width.

    void add(std::vector<Cell> cells, Line line);
    void addHeading(const QString& text);
};

/// The unit in which a company's amounts read best.
struct AmountScale
{
    double divisor = 1;
    QString caption; ///< Such as "USD millions".

    explicit AmountScale(const CompanyReview& review);
    [[nodiscard]] QString format(double value, Unit unit = Unit::Money) const;
};

[[nodiscard]] Tone toneOf(Flag flag);
/// What the dash and the star in a schedule stand for.
[[nodiscard]] QString scheduleKey();

/// Flags by theme and year.
[[nodiscard]] Schedule flagSchedule(const ReviewPtr& review, int years);
/// The lines that the company reports. Amounts also shows those that match no standard line.
[[nodiscard]] Schedule statementSchedule(const ReviewPtr& review, Statement statement, StatementView view,
                                         int years);
/// Indicators by theme and year, with the peers' median and a trend.
[[nodiscard]] Schedule ratioSchedule(const ReviewPtr& review, const QStringList& ids, int years);
/// Return on equity as margin, turnover and leverage, and what each did to its change.
[[nodiscard]] Schedule dupontSchedule(const ReviewPtr& review, int years);
[[nodiscard]] Schedule scoreSchedule(const ReviewPtr& review, int years);
/// A score's terms by year, then their weights and points in the year under review.
[[nodiscard]] Schedule scorePartSchedule(const ReviewPtr& review, const Score& score, int years);
[[nodiscard]] Table zoneTable(const CompanyReview& review, const Score& score);
/// Actual, expected and difference for each analytic in the year under review.
[[nodiscard]] Schedule expectationSchedule(const ReviewPtr& review);
[[nodiscard]] QStringList expectationHeadings(const QString& corner);

/// The company beside its peers' quartiles and its `companies` nearest peers.
[[nodiscard]] Schedule comparisonSchedule(const ReviewPtr& review, const QStringList& ids, int companies);
/// A row for each of the peer group's members, in their order.
[[nodiscard]] Schedule peerSchedule(const ReviewPtr& review);
/// The figures that a later file replaced or restated.
[[nodiscard]] Schedule revisionSchedule(const ReviewPtr& review);
/// Scores, exceptions, ratios and lines as reported and as a what-if leaves them.
[[nodiscard]] Schedule whatIfSchedule(const ReviewPtr& reported, const ReviewPtr& adjusted);

/// A finding as names and values.
[[nodiscard]] Table findingTable(const Finding& finding);

} // namespace tickmark
