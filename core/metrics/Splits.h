#pragma once

#include "core/metrics/Ranking.h"
#include "core/statements/Panel.h"
#include "core/support/Random.h"
#include "core/support/Result.h"

namespace tickmark {

/// How rows are divided into those that train and those that test.
struct Split
{
    enum class Kind {
        Companies, ///< Stratified random folds that keep each company whole.
        AfterYear, ///< Trains up to `year`, and tests the years after it.
        Rolling,   ///< Tests each of the last `folds` years, training on the years before it less `gap`.
        Column,    ///< Tests each value of the fold column in turn; -1 is only trained on.
        HoldOut,   ///< Trains on another project, and tests every row of this one.
    };

    Kind kind = Kind::Companies;
    int folds = 5;
    int year = 0;
    int gap = 0;
    int rounds = 1; ///< How often company folds are dealt afresh.

    /// Reads "companies[:FOLDS[:ROUNDS]]", "after:YEAR", "rolling[:YEARS[:GAP]]", "column" or "holdout".
    static Result<Split> parse(const QString& text);
    /// What parse() reads.
    [[nodiscard]] QString code() const;
    [[nodiscard]] QString description() const;
};

struct Fold
{
    int id = 0;             ///< As predictions show it.
    std::vector<int> train; ///< Labelled rows only, in order.
    std::vector<int> test;  ///< In order. Rows of unknown label are among them, to be scored.
};

/// Companies that share an identical row stay in one fold. Fails where a fold could not be trained, or
/// nothing could be measured.
Result<std::vector<Fold>> makeFolds(const Panel& panel, std::span<const ClassLabel> labels,
                                    const Split& split, Random random);

/// For each row, the first row with the same figures. Rows too plain for a repeat to mean a copy stand alone.
[[nodiscard]] std::vector<int> originalRows(const Panel& panel);

/// Deals whole companies into `count` folds, with as even a number of positive rows as can be.
[[nodiscard]] std::vector<Fold> companyFolds(std::span<const int> companies,
                                             std::span<const ClassLabel> labels, int count, Random random);

/// How many companies have a row of each class; the smaller of the two.
[[nodiscard]] int companiesInRarerClass(std::span<const int> companies, std::span<const ClassLabel> labels);

/// The elements of `values` at `rows`.
template <typename Range>
[[nodiscard]] auto gather(const Range& values, std::span<const int> rows)
{
    std::vector<std::ranges::range_value_t<Range>> picked(rows.size());
    for (size_t index = 0; index < rows.size(); ++index)
        picked[index] = values[rows[index]];
    return picked;
}

} // namespace tickmark
