#pragma once

#include "core/support/Progress.h"
#include "core/text/Sparse.h"

namespace tickmark {

/// Latent Dirichlet allocation (Blei, Ng and Jordan 2003), with the most used topic first.
struct TopicModel
{
    Dense chances; ///< A column for each term, and a row for each topic. Rows add up to 1.

    [[nodiscard]] int count() const { return chances.rows(); }
    /// The share of each topic in a text with these word counts.
    [[nodiscard]] std::vector<float> mixtureOf(const SparseRow& counts) const;
    /// By document completion: a random half of each text's words sets its mixture, and the rest are scored.
    /// Lower is better. Missing where no word is scored.
    [[nodiscard]] double perplexity(const SparseMatrix& heldOut, Random random, Progress progress = {}) const;
};

/// `counts` must hold a word. The same seed gives the same topics on any number of threads.
Result<TopicModel> fitTopics(const SparseMatrix& counts, int topicCount, Random random,
                             Progress progress = {});

struct TopicSearch
{
    int best = 0;
    std::vector<double> tried;
    std::vector<double> perplexities;
};

/// Tries more and more topics, from `fewest` to `most`, until the perplexity of held-out rows stops falling.
/// A fifth of the `groups`, which are given by row, are held out whole.
Result<TopicSearch> chooseTopicCount(const SparseMatrix& counts, std::span<const int> groups, int fewest,
                                     int most, Random random, Progress progress = {});

/// The terms that weigh most in one row of a table that has a column for each, such as a topic.
[[nodiscard]] QStringList topTerms(const Dense& table, int row, const QStringList& terms, int count);

} // namespace tickmark
