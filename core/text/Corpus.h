#pragma once

#include "core/statements/Documents.h"
#include "core/support/Progress.h"

namespace tickmark {

struct FormCount
{
    int form = 0;
    int count = 0;
};

/// Word counts of several bags of text. The numbering of forms and terms means nothing, and nothing that is
/// learned may depend on it.
struct Corpus
{
    QStringList words;       ///< By form.
    std::vector<int> termOf; ///< By form.
    QStringList terms;
    std::vector<std::vector<FormCount>> bags;

    /// The words of a bag that are not stop words. A negative bag is empty.
    [[nodiscard]] std::span<const FormCount> bag(int index) const;
    [[nodiscard]] int lengthOf(int index) const;
};

using CorpusPtr = std::shared_ptr<const Corpus>;

/// Counts the words of each list of texts.
Result<Corpus> countWords(const std::vector<QStringList>& bags, Progress progress = {});

/// The counts of a panel's documents, made once and then shared. Safe on any thread.
Result<CorpusPtr> corpusOf(const Panel& panel, Progress progress = {});

/// The bag of that corpus which holds a row's posts or filings; negative for a negative row.
[[nodiscard]] inline int bagOf(int row, Channel channel)
{
    return 2 * row + int(channel);
}

} // namespace tickmark
