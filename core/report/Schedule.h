#pragma once

#include "core/report/Document.h"
#include "core/review/CompanyReview.h"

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

/// Greyed where the figure is missing.
[[nodiscard]] Cell figureCell(const QString& text, double value);
/// An indicator's value, starred where it is marked, and for a score tinted by its zone.
[[nodiscard]] Cell readingCell(const CompanyReview& review, const Indicator& indicator, int position,
                               const AmountScale& scale);
/// In any of the company's years.
[[nodiscard]] bool hasValues(const CompanyReview& review, const Indicator& indicator);
/// An id that names nothing is passed over.
[[nodiscard]] std::vector<const Indicator*> indicatorsOf(const CompanyReview& review, const QStringList& ids);

} // namespace tickmark
