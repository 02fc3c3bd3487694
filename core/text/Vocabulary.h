#pragma once

#include "core/text/Corpus.h"
#include "core/text/Sparse.h"

namespace tickmark {

/// The terms that a model knows, commonest first.
class Vocabulary
{
public:
    explicit Vocabulary(QStringList terms = {});
    /// At most `most` of the terms that the given bags hold more than once, less those that are barred.
    [[nodiscard]] static Vocabulary learn(const Corpus& corpus, std::span<const int> bags, int most,
                                          const std::vector<bool>& isBarred = {});

    [[nodiscard]] const QStringList& terms() const { return m_terms; }
    [[nodiscard]] int size() const { return int(m_terms.size()); }
    /// A row for each bag, of any corpus. Unknown terms are left out.
    [[nodiscard]] SparseMatrix counts(const Corpus& corpus, std::span<const int> bags) const;

private:
    QStringList m_terms;
    QHash<QString, int> m_index;
};

/// By term: ln((1 + rows) / (1 + rows that hold the term)) + 1.
[[nodiscard]] std::vector<float> inverseFrequencies(const SparseMatrix& counts);

/// Each count times its term's weight, with each row then scaled to a length of 1.
[[nodiscard]] SparseMatrix tfIdf(SparseMatrix counts, std::span<const float> weights);

} // namespace tickmark
