#include "core/text/Vocabulary.h"

#include "core/support/Parallel.h"

#include <algorithm>

namespace tickmark {

Vocabulary::Vocabulary(QStringList terms) : m_terms(std::move(terms))
{
    for (int index = 0; index < size(); ++index)
        m_index.insert(m_terms.at(index), index);
}

Vocabulary Vocabulary::learn(const Corpus& corpus, std::span<const int> bags, int most,
                             const std::vector<bool>& isBarred)
{
    std::vector<qint64> totals(corpus.terms.size());
    for (const int bag : bags) {
        for (const FormCount& entry : corpus.bag(bag))
            totals[corpus.termOf[entry.form]] += entry.count;
    }
    std::vector<int> order = firstIndexes(int(totals.size()));
    std::erase_if(order, [&](int term) { return totals[term] < 2 || (!isBarred.empty() && isBarred[term]); });
    std::ranges::sort(order, [&](int a, int b) {
        return totals[a] != totals[b] ? totals[a] > totals[b] : corpus.terms[a] < corpus.terms[b];
    });
    order.resize(std::min<size_t>(order.size(), most));
    const std::vector<QString> terms = gather(corpus.terms, order);
    return Vocabulary({terms.begin(), terms.end()});
}

SparseMatrix Vocabulary::counts(const Corpus& corpus, std::span<const int> bags) const
{
    constexpr int unasked = -2;
    std::vector<int> indexOfForm(corpus.words.size(), unasked);
    for (const int bag : bags) {
        for (const FormCount& entry : corpus.bag(bag)) {
            if (indexOfForm[entry.form] == unasked)
                indexOfForm[entry.form] = m_index.value(corpus.terms[corpus.termOf[entry.form]], -1);
        }
    }
    SparseMatrix matrix{size(), std::vector<SparseRow>(bags.size())};
    parallelBlocks(matrix.rowCount(), 32, [&](int begin, int end) {
        std::vector<int> tally(size());
        for (int row = begin; row < end; ++row) {
            SparseRow& entries = matrix.rows[row];
            for (const FormCount& entry : corpus.bag(bags[row])) {
                const int index = indexOfForm[entry.form];
                if (index >= 0 && std::exchange(tally[index], tally[index] + entry.count) == 0)
                    entries.push_back({index});
            }
            std::ranges::sort(entries, {}, &SparseEntry::index);
            for (SparseEntry& entry : entries)
                entry.value = float(std::exchange(tally[entry.index], 0));
        }
    });
    return matrix;
}

std::vector<float> inverseFrequencies(const SparseMatrix& counts)
{
    std::vector<float> weights(counts.width);
    for (const SparseRow& row : counts.rows) {
        for (const SparseEntry& entry : row)
            ++weights[entry.index];
    }
    for (float& weight : weights)
        weight = float(std::log((1.0 + counts.rowCount()) / (1.0 + weight)) + 1);
    return weights;
}

SparseMatrix tfIdf(SparseMatrix counts, std::span<const float> weights)
{
    for (SparseRow& row : counts.rows) {
        double squares = 0;
        for (SparseEntry& entry : row) {
            entry.value *= weights[entry.index];
            squares += double(entry.value) * entry.value;
        }
        for (SparseEntry& entry : row)
            entry.value /= float(std::sqrt(squares));
    }
    return counts;
}

} // namespace tickmark
