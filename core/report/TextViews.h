#pragma once

#include "core/report/Document.h"
#include "core/statements/Documents.h"
#include "core/support/Progress.h"
#include "core/text/Tokenizer.h"

// What one company's documents say. None of it needs a label.
namespace tickmark {

struct ToneView
{
    std::vector<Chart> shares; ///< By kind of word.
    Chart volume;
    Table table; ///< A row for each kind of word, in the year of the row.
};

/// The company's word shares and volume over its years, against the companies numbered `peers`.
Result<ToneView> toneView(const Panel& panel, int row, Channel channel, std::span<const int> peers,
                          Progress progress = {});

struct TopicView
{
    Table table;                    ///< A row for each topic, with its share in each recent year.
    std::vector<QStringList> terms; ///< By topic.
    QString note;
};

/// Topics of the company's own passages or posts.
Result<TopicView> topicView(const Panel& panel, int row, Channel channel, Progress progress = {});

struct MarkedText
{
    struct Mark
    {
        Stretch span;
        Tone tone = Tone::Accent;
        bool isRemoved = false;
    };

    QString text;            ///< Plain.
    std::vector<Mark> marks; ///< In order, with no overlap.
    QString note;
};

/// The row's filing, with what changed since the year before. With no pair to compare, only a note.
Result<MarkedText> changesView(const Panel& panel, int row, Progress progress = {});

/// Which words to look for: those of one list, of all lists, or some terms such as a topic's.
struct WordSignal
{
    int kind = -1; ///< -1 for all lists.
    QStringList terms;

    [[nodiscard]] bool isEverything() const { return kind < 0 && terms.isEmpty(); }
};

[[nodiscard]] MarkedText markedDocument(const Documents& documents, int index, const WordSignal& signal);

/// Those of the documents that hold a word of the signal.
Result<std::vector<int>> documentsWith(const Documents& documents, std::vector<int> indexes,
                                       const WordSignal& signal, Progress progress = {});

/// A company's documents: the row's own filings, then its posts, then the rest, newest first.
[[nodiscard]] std::vector<int> readingOrder(const Panel& panel, int row);

} // namespace tickmark
